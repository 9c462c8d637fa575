// Vectors, lists and queues. A sequence is three pointers into storage that grows in place, unless
// it is certain that a real vector would move.

#include "Frontend/Stdlib/ModelBody.h"

using namespace clang;

namespace memspace::frontend {

using ir::Intrinsic;
using ir::Operator;

namespace {

constexpr int64_t First = 0, Last = WordSize, Capacity = 2 * WordSize,
                  AllocatorState = 3 * WordSize;

bool isVector(StringRef Name) {
  return Name == "vector" || Name == "vector_base" || Name == "device_vector" ||
         Name == "host_vector";
}

class Sequence {
public:
  explicit Sequence(ModelBody &Body)
      : Body(Body), Lowering(Body.Lowering), Code(Body.Code), Element(typeArgument(Body.Class, 0)),
        Stride(Lowering.size(Element)), Contiguous(isVector(Body.Class->getName())) {}

  bool lower() {
    if (Stride == 0 || Element->isBooleanType() || !chooseAllocator())
      return false;
    HasLiveElements = Space == ir::Tag::Host &&
                      (holdsPointers(Element) || !Element.isTrivialType(Lowering.Context));
    Self = Body.self();
    if (Body.isConstructor())
      return construct();
    if (Body.isDestructor()) {
      release();
      return true;
    }
    return access() || modify();
  }

private:
  bool chooseAllocator() {
    QualType Type = typeArgument(Body.Class, 1);
    StringRef Name = className(Type);
    if (!Contiguous || Name == "allocator")
      return true;
    if (Name == "device_allocator" || Name == "device_malloc_allocator") {
      Space = ir::Tag::Device;
      return true;
    }
    const CXXRecordDecl *Class = Type.isNull() ? nullptr : Type->getAsCXXRecordDecl();
    Allocator = Type;
    Allocate = findMethod(Class, &Lowering.Context.Idents.get("allocate"), 1);
    Deallocate = findMethod(Class, &Lowering.Context.Idents.get("deallocate"), 2);
    return Allocate && Deallocate && Allocate->getReturnType()->isPointerType() &&
           Lowering.size(Type) != 0;
  }

  Operand begin() { return Code.loadWord(Self, First); }
  Operand end() { return Code.loadWord(Self, Last); }
  Operand bytes(Operand Count) {
    return Code.binary(Operator::Multiply, Count, {Operand::ByteCount, Stride});
  }
  Operand length() { return Code.distance(begin(), end(), Stride); }
  bool allocatorHasState() const { return Allocate && !Allocator->getAsCXXRecordDecl()->isEmpty(); }
  int64_t sizeWithAllocator() const {
    return AllocatorState + (allocatorHasState() ? Lowering.size(Allocator) : 0);
  }

  Operand callAllocator(const CXXMethodDecl *Method, SmallVector<Operand, 3> Arguments) {
    if (!Method->isStatic())
      Arguments.insert(Arguments.begin(),
                       allocatorHasState() ? Code.field(Self, AllocatorState) : unknown());
    return Lowering.callDirect(Method, Arguments);
  }

  void allocate(Operand Count) {
    Operand Storage =
        Allocate ? callAllocator(Allocate, {Count})
                 : Lowering.intrinsic(Intrinsic::Storage,
                                      {bytes(Count), constant(static_cast<int64_t>(Space))});
    Code.storeWord(Self, First, Storage);
    Code.storeWord(Self, Last, Storage);
    Code.storeWord(Self, Capacity, Code.index(Storage, Count, Stride));
    if (Space == ir::Tag::Device)
      waitForDefaultStream(Body);
  }

  void deallocate(Operand Storage, Operand Limit) {
    // As cudaFree does.
    if (Space == ir::Tag::Device)
      Code.call(ir::Opcode::Call, Lowering.Builder.namedFunction("cudaDeviceSynchronize", 0),
                unknown(), {}, {});
    if (Deallocate)
      callAllocator(Deallocate, {Storage, Code.distance(Storage, Limit, Stride)});
    else
      Lowering.intrinsic(Intrinsic::Discard, Storage);
  }

  /// Whether a copy of an element shares what its destructor releases.
  bool isCopiedShallowly() const {
    const CXXRecordDecl *Class = Element->getAsCXXRecordDecl();
    return Contiguous && hasLayout(Class) && Class->hasUserDeclaredDestructor() &&
           Class->hasTrivialCopyConstructor() && !Class->hasMoveConstructor();
  }

  void grow(Operand Count) {
    Operand Storage = begin(), Needed = Code.index(Storage, Count, Stride);
    Operand Limit = Code.loadWord(Self, Capacity);
    auto InPlace = [&] {
      Lowering.intrinsic(Intrinsic::Resize, {Storage, unknown()});
      Code.storeWord(Self, Capacity, Lowering.intrinsic(Intrinsic::Doubt));
    };
    auto Relocate = [&] {
      if (HasLiveElements) {
        if (isCopiedShallowly())
          destroyElements(Storage, end());
        return InPlace();
      }
      Operand Size = Code.distance(Storage, end(), Stride);
      allocate(Lowering.intrinsic(Intrinsic::Doubt));
      Code.storeWord(Self, Last, Code.index(begin(), Size, Stride));
      deallocate(Storage, Limit);
    };
    if (!Contiguous)
      return InPlace();
    Body.ifCertain(Code.binary(Operator::Less, Limit, Needed), Relocate, [&] {
      Body.ifUncertain(Code.binary(Operator::LessEqual, Needed, Limit), InPlace);
    });
  }

  /// Makes room for Count elements, which may be unknown.
  void reserve(Operand Count) {
    Code.ifThen(begin(), [&] { grow(Count); }, [&] { allocate(Count); });
  }

  /// Storage for new contents. An assignment keeps what it has if that is large enough.
  void provide(Operand Count) { Body.isConstructor() ? allocate(Count) : reserve(Count); }

  void destroyElements(Operand From, Operand To) {
    if (HasLiveElements && Element.isDestructedType())
      Code.forEach(From, To, Stride, [&](Operand Slot) { Lowering.destroy(Slot, Element); });
  }

  void clear() {
    Operand Start = begin();
    destroyElements(Start, end());
    Code.storeWord(Self, Last, Start);
  }

  void release() {
    Operand Storage = begin();
    Code.ifThen(Storage, [&] {
      destroyElements(Storage, end());
      deallocate(Storage, Code.loadWord(Self, Capacity));
    });
    Code.fill(Self, constant(0), AllocatorState);
  }

  /// Sets the size, and makes the new elements: copies of Value, or else default ones.
  void extend(Operand Count, std::optional<Operand> Value) {
    Operand OldEnd = end(), NewEnd = Code.index(begin(), Count, Stride);
    Code.storeWord(Self, Last, NewEnd);
    if (HasLiveElements)
      Code.forEach(OldEnd, NewEnd, Stride, [&](Operand Slot) {
        Value ? Body.constructCopy({Slot, Element}, *Value, false)
              : Body.constructDefault({Slot, Element});
      });
  }

  void copyRange(Operand From, Operand Count, QualType Source, bool OnHost) {
    provide(Count);
    Operand Start = begin(), Finish = Code.index(Start, Count, Stride);
    Code.storeWord(Self, Last, Finish);
    if (!OnHost)
      return;
    if (HasLiveElements && Lowering.Context.hasSameUnqualifiedType(Source, Element))
      Code.forEach(Start, Finish, Stride, [&](Operand Slot) {
        Operand Offset = Code.binary(Operator::Subtract, Slot, Start);
        Body.constructCopy({Slot, Element}, Code.index(From, Offset, 1), false);
      });
    else if (holdsPointers(Source))
      Lowering.intrinsic(Intrinsic::Scramble, From);
    else if (Space == ir::Tag::Host)
      Code.load(From, Lowering.size(Source), ir::Instruction::Untracked);
  }

  /// The parameters that say what the contents are: all but a trailing allocator.
  unsigned contentParameters() const {
    unsigned Count = Body.count();
    QualType Type = typeArgument(Body.Class, 1);
    bool EndsInAllocator = Count != 0 && !Type.isNull() &&
                           Lowering.Context.hasSameUnqualifiedType(Body.type(Count - 1), Type);
    return EndsInAllocator && Contiguous ? Count - 1 : Count;
  }

  std::optional<Operand> fillValue() {
    if (contentParameters() > 1 && Lowering.Context.hasSameUnqualifiedType(Body.type(1), Element))
      return Body.argument(1).Address;
    return std::nullopt;
  }

  /// Fills an empty sequence from the parameters of a constructor, assign or operator=.
  bool takeContents() {
    if (contentParameters() == 0)
      return true;
    QualType Type = Body.type(0);
    if (Type->isIntegerType()) {
      provide(Body.scalar(0));
      extend(Body.scalar(0), fillValue());
      return true;
    }
    Operand Other = Body.argument(0).Address;
    const CXXRecordDecl *Class = Type->getAsCXXRecordDecl();
    if (Body.takesOwnClass() && Body.isMoved(0)) {
      Code.copy(Self, Other, sizeWithAllocator());
      Code.fill(Other, constant(0), AllocatorState);
      return true;
    }
    QualType Source = Type->isPointerType() ? Type->getPointeeType() : typeArgument(Class, 0);
    if (isVectorIterator(Type) && Source->isPointerType())
      Source = Source->getPointeeType();
    int64_t Size = Lowering.size(Source);
    Operand From = Size != 0 ? Code.loadWord(Other) : unknown();
    if (Size != 0 && className(Type) == "initializer_list") {
      copyRange(From, Code.loadWord(Other, WordSize), Source, true);
    } else if (Size != 0 && (isVector(className(Type)) || Body.takesOwnClass())) {
      bool FromDevice = className(typeArgument(Class, 1)).starts_with("device_");
      if (FromDevice)
        waitForDefaultStream(Body);
      copyRange(From, Code.distance(From, Code.loadWord(Other, Last), Size), Source, !FromDevice);
    } else if (Size != 0 && Body.count() > 1 && (Type->isPointerType() || isVectorIterator(Type))) {
      copyRange(From, Code.distance(From, Code.loadWord(Body.argument(1).Address), Size), Source,
                true);
    } else if (!HasLiveElements) {
      copyRange(From, Lowering.intrinsic(Intrinsic::Doubt), Source, false);
    } else {
      return false;
    }
    return true;
  }

  bool construct() {
    Code.fill(Self, constant(0), AllocatorState);
    if (allocatorHasState()) {
      Stored State{Code.field(Self, AllocatorState), Allocator};
      if (contentParameters() != Body.count())
        Body.constructCopy(State, Body.argument(Body.count() - 1).Address, false);
      else if (Body.count() == 1 && Body.takesOwnClass())
        Body.constructCopy(State, Code.field(Body.argument(0).Address, AllocatorState), false);
      else
        Body.constructDefault(State);
    }
    return takeContents();
  }

  bool access() {
    if (Body.is("size"))
      return Body.returnWord(length());
    if (Body.is("empty"))
      return Body.returnWord(Code.binary(Operator::Equal, begin(), end()));
    if (Body.is("capacity"))
      return Body.returnWord(Lowering.intrinsic(Intrinsic::Doubt));
    if (Body.is(OO_Subscript) || Body.is("at"))
      return Body.returnWord(Code.index(begin(), Body.scalar(0), Stride));
    if (Body.is("back") || Body.is("top"))
      return Body.returnWord(Code.field(end(), -Stride));
    if (Body.is("front") || Body.is("data") || Body.is("begin") || Body.is("cbegin") ||
        Body.is("rend"))
      return Body.returnWord(begin());
    if (Body.is("end") || Body.is("cend") || Body.is("rbegin"))
      return Body.returnWord(end());
    return false;
  }

  /// Adds an element at the end, and returns its address.
  Operand makeRoom() {
    Code.ifThen(
        begin(), [&] { grow(Code.binary(Operator::Add, length(), constant(1))); },
        [&] {
          allocate(isCopiedShallowly() ? constant(1) : Lowering.intrinsic(Intrinsic::Doubt));
        });
    Operand Slot = end();
    Lowering.intrinsic(Intrinsic::Resize, {Slot, unknown()});
    Code.storeWord(Self, Last, Code.field(Slot, Stride));
    return Slot;
  }

  void append() {
    Operand Slot = makeRoom();
    if (Space == ir::Tag::Host)
      Body.constructFromParameters({Slot, Element});
    Code.ret(Slot);
  }

  void prepend() {
    reserve(Lowering.intrinsic(Intrinsic::Doubt));
    Operand Slot = Code.field(begin(), -Stride);
    Lowering.intrinsic(Intrinsic::Resize, {Slot, unknown()});
    Code.storeWord(Self, First, Slot);
    Body.constructFromParameters({Slot, Element});
    Code.ret(Slot);
  }

  void remove(int64_t Member) {
    Operand Edge = Code.loadWord(Self, Member);
    Operand Moved = Code.field(Edge, Member == First ? Stride : -Stride);
    Code.storeWord(Self, Member, Moved);
    if (Space == ir::Tag::Host)
      Lowering.destroy(Member == First ? Edge : Moved, Element);
  }

  void loseTrack() {
    Lowering.intrinsic(Intrinsic::Scramble, begin());
    Code.fill(Self, unknown(), AllocatorState);
    Body.returnWord(Lowering.intrinsic(Intrinsic::Doubt));
  }

  /// Numbers that are inserted or erased leave the storage what it was.
  bool loseNumbers() {
    reserve(Lowering.intrinsic(Intrinsic::Doubt));
    auto Somewhere = [&] {
      return Code.index(begin(), Lowering.intrinsic(Intrinsic::Doubt), Stride);
    };
    Lowering.intrinsic(Intrinsic::Resize, {begin(), unknown()});
    Code.fill(begin(), unknown(), RestOfBlock);
    Code.storeWord(Self, Last, Somewhere());
    return Body.returnWord(Somewhere());
  }

  bool holdsNumbers() const { return !holdsPointers(Element) && !Element.isDestructedType(); }
  Operand iterator(unsigned Index) { return Code.loadWord(Body.argument(Index).Address); }

  bool insert() {
    if (Space != ir::Tag::Host || Body.count() < 2)
      return false;
    QualType Range = Body.count() == 3 ? Body.type(1) : QualType();
    if (isVectorIterator(Range))
      Range = wrappedPointer(Lowering.Context, Range);
    bool IsRange = !Range.isNull() && Range->isPointerType();
    if (holdsNumbers()) {
      if (IsRange)
        Code.load(iterator(1), Stride, ir::Instruction::Untracked);
      return loseNumbers();
    }
    if ((!IsRange && Body.count() != 2) ||
        !Lowering.Context.hasSameUnqualifiedType(IsRange ? Range->getPointeeType() : Body.type(1),
                                                 Element))
      return false;
    Operand AtEnd =
        Lowering.intrinsic(Intrinsic::Certain, Code.binary(Operator::Equal, iterator(0), end()));
    Operand Before = length();
    if (IsRange)
      Code.forEach(iterator(1), iterator(2), Stride, [&](Operand Given) {
        Body.constructCopy({makeRoom(), Element}, Given, /*Move=*/false);
      });
    else
      Body.constructCopy({makeRoom(), Element}, Body.argument(1).Address, Body.isMoved(1));
    Code.ifThen(
        AtEnd, [&] { Body.returnWord(Code.index(begin(), Before, Stride)); }, [&] { loseTrack(); });
    return true;
  }

  bool eraseNode() {
    Operand Position = iterator(0), Start = Code.field(Self, First);
    Lowering.destroy(Position, Element);
    Body.ifUncertain(unlinkingKeepsOrder(Body, Start, Position, Stride), [&] { loseTrack(); });
    unlinkElement(Body, Start, Position, Stride);
    return Body.returnWord(Code.field(Position, Stride));
  }

  bool erase() {
    if (Space != ir::Tag::Host)
      return false;
    if (holdsNumbers())
      return loseNumbers();
    if (!Contiguous)
      return Body.count() == 1 && eraseNode();
    Operand From = iterator(0), To = Body.count() == 1 ? Code.field(From, Stride) : iterator(1);
    Body.ifUncertain(Code.binary(Operator::LessEqual, From, To), [&] { loseTrack(); });
    Body.ifUncertain(Code.binary(Operator::LessEqual, To, end()), [&] { loseTrack(); });
    Operand Gap = Code.binary(Operator::Subtract, To, From);
    Operand NewEnd = Code.index(end(), Gap, -1);
    destroyElements(From, To);
    Code.forEach(From, NewEnd, Stride,
                 [&](Operand Slot) { Code.copy(Slot, Code.index(Slot, Gap, 1), Stride); });
    Code.fill(NewEnd, unknown(), RestOfBlock);
    Code.storeWord(Self, Last, NewEnd);
    return Body.returnWord(From);
  }

  void resize() {
    Operand Count = Body.scalar(0);
    reserve(Count);
    Operand OldEnd = end(), NewEnd = Code.index(begin(), Count, Stride);
    auto Grow = [&] { extend(Count, fillValue()); };
    if (!HasLiveElements)
      return Grow();
    Code.ifThen(Code.binary(Operator::Equal, begin(), OldEnd), Grow, [&] {
      Code.ifThen(Code.binary(Operator::Less, OldEnd, NewEnd), Grow, [&] {
        destroyElements(NewEnd, OldEnd);
        Code.storeWord(Self, Last, NewEnd);
      });
    });
  }

  bool modify() {
    if (Body.is("insert") || Body.is("erase"))
      return Body.is("insert") ? insert() : erase();
    bool IsQueue = Body.Class->getName() == "queue";
    if (Body.is("push_back") || Body.is("emplace_back") || Body.is("push") ||
        (Body.is("emplace") && (IsQueue || Body.Class->getName() == "stack"))) {
      append();
    } else if (Body.is("push_front") || Body.is("emplace_front")) {
      prepend();
    } else if (Body.is("pop_front") || Body.is("pop_back") || Body.is("pop")) {
      remove(Body.is("pop_front") || IsQueue ? First : Last);
    } else if (Body.is("clear")) {
      clear();
    } else if (Body.is("resize")) {
      resize();
    } else if (Body.is("reserve")) {
      reserve(Body.scalar(0));
    } else if (Body.is("swap")) {
      Body.swapBytes(Self, Body.argument(0).Address, sizeWithAllocator());
    } else if (Body.is("assign") || Body.is(OO_Equal)) {
      if (HasLiveElements || (Body.count() == 1 && Body.isMoved(0) && Body.takesOwnClass()))
        release();
      else
        clear();
      bool Known = takeContents();
      Code.ret(Self);
      return Known;
    } else {
      return Body.is("shrink_to_fit");
    }
    return true;
  }

  ModelBody &Body;
  FunctionLowering &Lowering;
  Emitter &Code;
  const QualType Element;
  const int64_t Stride;
  const bool Contiguous;
  bool HasLiveElements = false; ///< Numbers need no constructing, copying or destroying.
  ir::Tag Space = ir::Tag::Host;
  QualType Allocator;
  const CXXMethodDecl *Allocate = nullptr, *Deallocate = nullptr;
  Operand Self;
};

} // namespace

bool lowerSequence(ModelBody &Body) { return Sequence(Body).lower(); }

} // namespace memspace::frontend
