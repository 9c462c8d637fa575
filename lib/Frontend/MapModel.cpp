// Maps and sets, as an array of their entries in the order of insertion, and the iterators of all
// containers that are really made of nodes.

#include "Frontend/ModelBody.h"

using namespace clang;

namespace memspace::frontend {

using ir::Intrinsic;
using ir::Operator;

namespace {

constexpr int64_t FirstEntry = 0, EndOfEntries = WordSize;

class Map {
public:
  explicit Map(ModelBody &Body)
      : Body(Body), Lowering(Body.Lowering), Code(Body.Code), Key(typeArgument(Body.Class, 0)),
        IsSet(Body.Class->getName().ends_with("set")),
        Mapped(IsSet ? QualType() : typeArgument(Body.Class, 1)) {}

  bool lower() {
    if (!layOut() || cast<CXXMethodDecl>(Body.Function)->isStatic())
      return false;
    Self = Body.self();
    if (Body.isConstructor()) {
      Operand Storage = Lowering.intrinsic(
          Intrinsic::Storage, {unknown(), constant(static_cast<int64_t>(ir::Tag::Host))});
      Code.storeWord(Self, FirstEntry, Storage);
      Code.storeWord(Self, EndOfEntries, Storage);
      return Body.count() == 0;
    }
    if (Body.isDestructor() || Body.is("clear")) {
      Code.forEach(begin(), end(), Stride, [&](Operand Entry) { destroyEntry(Entry); });
      if (Body.isDestructor())
        Lowering.intrinsic(Intrinsic::Discard, begin());
      Code.storeWord(Self, EndOfEntries, begin());
      return true;
    }
    return Body.count() == 0 ? describe() : lookUp() || insert() || erase();
  }

private:
  /// False for a container that can hold no memory of interest.
  bool layOut() {
    KeySize = Lowering.size(Key);
    if (KeySize == 0 || (!IsSet && Lowering.size(Mapped) == 0))
      return false;
    Stride = KeySize;
    if (IsSet)
      return Key->isPointerType();
    auto AlignmentOf = [&](QualType Type) {
      return Lowering.Context.getTypeAlignInChars(Type).getQuantity();
    };
    MappedOffset = llvm::alignTo(KeySize, AlignmentOf(Mapped));
    Stride = llvm::alignTo(MappedOffset + Lowering.size(Mapped),
                           std::max(AlignmentOf(Key), AlignmentOf(Mapped)));
    return Key->isPointerType() || (holdsPointers(Mapped) && !isString(Mapped));
  }

  Operand begin() { return Code.loadWord(Self, FirstEntry); }
  Operand end() { return Code.loadWord(Self, EndOfEntries); }
  Operand someEntry() { return Code.index(begin(), Lowering.intrinsic(Intrinsic::Doubt), Stride); }

  void destroyEntry(Operand Entry) {
    if (!IsSet)
      Lowering.destroy(Code.field(Entry, MappedOffset), Mapped);
  }

  Operand keyOf(Stored Given) {
    if (isString(Key))
      return textKey(Body, Given);
    if (!isAggregate(Key) && !isAggregate(Given.Type))
      return Lowering.loadScalar(Given.Address, Given.Type);
    return Lowering.intrinsic(Intrinsic::Doubt);
  }

  /// Runs one of three actions, of which the first gets the entry.
  void search(Operand Wanted, llvm::function_ref<void(Operand)> Found,
              llvm::function_ref<void()> Absent, llvm::function_ref<void()> Undecided) {
    Operand Index =
        Lowering.intrinsic(Intrinsic::FindKey, {begin(), end(), constant(Stride), Wanted,
                                                constant(std::min(KeySize, WordSize))});
    Code.ifThen(
        Code.binary(Operator::GreaterEqual, Index, constant(0)),
        [&] { Found(Code.index(begin(), Index, Stride)); },
        [&] {
          Code.ifThen(Code.binary(Operator::Equal, Index, constant(ir::KeyIsAbsent)), Absent,
                      Undecided);
        });
  }

  /// Makes an entry with this key, at the end or at a place that is not known.
  Operand addEntry(Operand NewKey, bool AtEnd) {
    Operand Entry = AtEnd ? end() : someEntry();
    Code.storeWord(Self, EndOfEntries, AtEnd ? Code.field(Entry, Stride) : someEntry());
    Code.store(Entry, NewKey, std::min(KeySize, WordSize), ir::Instruction::Pointer);
    return Entry;
  }

  bool describe() {
    if (Body.is("begin") || Body.is("cbegin"))
      return Body.returnWord(begin());
    if (Body.is("end") || Body.is("cend"))
      return Body.returnWord(end());
    if (Body.is("empty"))
      return Body.returnWord(Code.binary(Operator::Equal, begin(), end()));
    return Body.is("size") && Body.returnWord(Code.binary(
                                  Operator::Divide, Code.binary(Operator::Subtract, end(), begin()),
                                  {Operand::ByteCount, Stride}));
  }

  bool lookUp() {
    bool Counts = Body.is("count") || Body.is("contains"), Finds = Body.is("find");
    if (!Counts && !Finds && !Body.is("at") && !Body.is(OO_Subscript))
      return false;
    Operand Wanted = keyOf(Body.argument(0));
    auto Give = [&](Operand Entry) {
      Body.returnWord(Finds ? Entry : Code.field(Entry, MappedOffset));
    };
    if (Counts)
      search(
          Wanted, [&](Operand) { Code.ret(constant(1)); }, [&] { Code.ret(constant(0)); },
          [&] { Code.ret(Lowering.intrinsic(Intrinsic::Doubt)); });
    else if (!Body.is(OO_Subscript))
      search(
          Wanted, Give, [&] { Finds ? Give(end()) : Code.unreachable(); },
          [&] { Give(someEntry()); });
    else
      search(
          Wanted, Give,
          [&] {
            Operand Entry = addEntry(Wanted, /*AtEnd=*/true);
            Body.constructDefault({Code.field(Entry, MappedOffset), Mapped});
            Give(Entry);
          },
          [&] { Give(addEntry(Wanted, /*AtEnd=*/false)); });
    return true;
  }

  /// The key and the value that an insertion is given, as two arguments or as a pair.
  std::optional<std::pair<Stored, Stored>> insertedParts() {
    if (IsSet ? Body.count() == 1 : Body.count() == 2)
      return std::pair(Body.argument(0), Body.argument(Body.count() - 1));
    const CXXRecordDecl *Pair = Body.type(0)->getAsCXXRecordDecl();
    if (Body.count() != 1 || className(Body.type(0)) != "pair" || !hasLayout(Pair))
      return std::nullopt;
    SmallVector<Stored, 2> Parts;
    for (const FieldDecl *Member : Pair->fields())
      Parts.push_back(
          {Code.field(Body.argument(0).Address, offsetOf(Member).value_or(0)), Member->getType()});
    return std::pair(Parts.front(), Parts.back());
  }

  bool insert() {
    if (!Body.is("insert") && !Body.is("emplace") && !Body.is("try_emplace"))
      return false;
    std::optional<std::pair<Stored, Stored>> Parts = insertedParts();
    if (!Parts || (isAggregate(Parts->first.Type) && !isString(Key) && !isAggregate(Key)))
      return false;
    Stored Value = Parts->second;
    bool Converts = !IsSet && !isAggregate(Mapped) && !isAggregate(Value.Type) &&
                    !Value.Type->isReferenceType() && !Value.Type->isFunctionType();
    if (!IsSet && !Converts && !Lowering.Context.hasSameUnqualifiedType(Value.Type, Mapped))
      return false;
    Operand NewKey = keyOf(Parts->first);
    auto Give = [&](Operand Entry, Operand IsNew) {
      if (Lowering.size(Body.Function->getReturnType()) > WordSize)
        Code.store(Code.field({Operand::ResultAddress}, WordSize), IsNew, 1, 0);
      Body.returnWord(Entry);
    };
    // A key that may be there already is taken to be new, as it nearly always is.
    auto Add = [&] {
      Operand Entry = addEntry(NewKey, /*AtEnd=*/true), Place = Code.field(Entry, MappedOffset);
      if (Converts)
        Lowering.storeScalar(Place, Lowering.loadScalar(Value.Address, Value.Type), Mapped);
      else if (!IsSet)
        Body.constructCopy({Place, Mapped}, Value.Address, Body.isMoved(Body.count() - 1));
      Give(Entry, constant(1));
    };
    if (Body.Class->getName().contains("multi"))
      Add();
    else
      search(NewKey, [&](Operand Entry) { Give(Entry, constant(0)); }, Add, Add);
    return true;
  }

  /// The first entry fills the gap, so that a loop over the rest goes on undisturbed.
  void removeEntry(Operand Entry) {
    destroyEntry(Entry);
    Operand First = begin();
    Body.ifCertain(
        Code.binary(Operator::Equal, Entry, First), [] {},
        [&] { Code.copy(Entry, First, Stride); });
    Code.fill(First, unknown(), Stride);
    Code.storeWord(Self, FirstEntry, Code.field(First, Stride));
  }

  bool erase() {
    if (!Body.is("erase") || Body.count() != 1)
      return false;
    if (isAggregate(Body.Function->getReturnType())) {
      Operand Entry = Code.loadWord(Body.argument(0).Address);
      removeEntry(Entry);
      return Body.returnWord(Code.field(Entry, Stride));
    }
    auto Remove = [&](Operand Entry) {
      removeEntry(Entry);
      Code.ret(constant(1));
    };
    search(
        keyOf(Body.argument(0)), Remove, [&] { Code.ret(constant(0)); },
        [&] {
          Lowering.intrinsic(Intrinsic::Scramble, begin());
          Code.fill(Self, unknown(), 2 * WordSize);
          Code.ret(Lowering.intrinsic(Intrinsic::Doubt));
        });
    return true;
  }

  ModelBody &Body;
  FunctionLowering &Lowering;
  Emitter &Code;
  const QualType Key;
  const bool IsSet;
  const QualType Mapped;
  int64_t KeySize = 0, MappedOffset = 0, Stride = 0;
  Operand Self;
};

} // namespace

bool lowerMap(ModelBody &Body) { return Map(Body).lower(); }

/// An iterator's first word points to its element.
bool lowerIterator(ModelBody &Body) {
  Emitter &Code = Body.Code;
  if (Body.is(OO_EqualEqual) || Body.is(OO_ExclaimEqual))
    return Body.returnWord(
        Code.binary(Body.is(OO_EqualEqual) ? Operator::Equal : Operator::NotEqual,
                    Code.loadWord(Body.Class ? Body.self() : Body.argument(0).Address),
                    Code.loadWord(Body.argument(Body.count() - 1).Address)));
  int64_t Stride = Body.Lowering.size(typeArgument(Body.Class, 0));
  if (Stride == 0 || cast<CXXMethodDecl>(Body.Function)->isStatic())
    return false;
  Operand Self = Body.self();
  if ((Body.isConstructor() || Body.is(OO_Equal)) && Body.count() == 1 &&
      isAggregate(Body.type(0))) {
    Code.storeWord(Self, 0, Code.loadWord(Body.argument(0).Address));
    Code.ret(Self);
    return true;
  }
  Operand Element = Code.loadWord(Self);
  if (Body.is(OO_Star) || Body.is(OO_Arrow))
    return Body.returnWord(Element);
  if (!Body.is(OO_PlusPlus) && !Body.is(OO_MinusMinus))
    return false;
  Code.storeWord(Self, 0, Code.field(Element, Body.is(OO_PlusPlus) ? Stride : -Stride));
  return Body.returnWord(Body.count() == 0 ? Self : Element);
}

} // namespace memspace::frontend
