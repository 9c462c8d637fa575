// Maps and sets, as an array of their entries in the order of insertion.

#include "Frontend/Stdlib/ModelBody.h"

using namespace clang;

namespace memspace::frontend {

using ir::Intrinsic;
using ir::Operator;

namespace {

constexpr int64_t FirstEntry = 0, EndOfEntries = WordSize;
/// Not zero while the order of insertion is known to be the real one.
constexpr int64_t IsSorted = 2 * WordSize;
constexpr int64_t MapSize = 3 * WordSize;

class Map {
public:
  explicit Map(ModelBody &Body)
      : Body(Body), Lowering(Body.Lowering), Code(Body.Code), Key(typeArgument(Body.Class, 0)),
        IsSet(Body.Class->getName().ends_with("set")),
        Mapped(IsSet ? QualType() : typeArgument(Body.Class, 1)) {}

  bool lower() {
    if (!layOut())
      return false;
    Self = Body.self();
    if (Body.isConstructor())
      return construct();
    if (Body.isDestructor() || Body.is("clear")) {
      clear();
      if (Body.isDestructor())
        Lowering.intrinsic(Intrinsic::Discard, begin());
      return true;
    }
    if (Body.takesOwnClass())
      return takeOver();
    return Body.count() == 0 ? describe() : lookUp() || findBound() || insert() || erase();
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

  Operand isEmpty() { return Code.binary(Operator::Equal, begin(), end()); }
  Operand keyAt(Operand Entry) { return Lowering.loadScalar(Entry, Key); }
  bool hasAscendingKeys() const {
    return Key->isIntegralOrEnumerationType() && className(typeArgument(Body.Class, 2)) == "less";
  }

  void destroyEntry(Operand Entry) {
    if (!IsSet)
      Lowering.destroy(Code.field(Entry, MappedOffset), Mapped);
  }

  void clear() {
    Code.forEach(begin(), end(), Stride, [&](Operand Entry) { destroyEntry(Entry); });
    Code.storeWord(Self, EndOfEntries, begin());
  }

  bool construct() {
    Operand Storage = Body.hostStorage();
    Code.storeWord(Self, FirstEntry, Storage);
    Code.storeWord(Self, EndOfEntries, Storage);
    Code.storeWord(Self, IsSorted, constant(1));
    if (Body.count() == 0)
      return true;
    if (Body.takesOwnClass())
      return takeOver();
    if (className(Body.type(0)) != "initializer_list")
      return false;
    Operand List = Body.argument(0).Address, First = Code.loadWord(List);
    copyEntries(First, Code.index(First, Code.loadWord(List, WordSize), Stride));
    return true;
  }

  void copyEntries(Operand First, Operand End) {
    Code.forEach(First, End, Stride, [&](Operand Given) {
      auto Construct = [&](Operand Place) {
        Body.constructCopy({Place, Mapped}, Code.field(Given, MappedOffset), /*Move=*/false);
      };
      addIfNew(keyOf({Given, Key}), Construct, [](Operand, bool) {});
    });
  }

  /// A swap with another map, or a copy or a move of it.
  bool takeOver() {
    if (!Body.is("swap") && !Body.is(OO_Equal) && !Body.isConstructor())
      return false;
    Operand Other = Body.argument(0).Address;
    if (Body.is(OO_Equal))
      clear();
    if (Body.is("swap") || Body.isMoved(0))
      Body.swapBytes(Self, Other, MapSize);
    else
      copyEntries(Code.loadWord(Other, FirstEntry), Code.loadWord(Other, EndOfEntries));
    return Body.returnWord(Self);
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
    Body.ifCertain(
        isEmpty(), [&] { Code.storeWord(Self, IsSorted, constant(1)); },
        [&] {
          Operand Follows =
              AtEnd && hasAscendingKeys()
                  ? Code.binary(Operator::LessEqual, keyAt(Code.field(Entry, -Stride)), NewKey)
                  : constant(0);
          Body.ifUncertain(Follows, [&] { Code.storeWord(Self, IsSorted, constant(0)); });
        });
    Code.storeWord(Self, EndOfEntries, AtEnd ? Code.field(Entry, Stride) : someEntry());
    Code.store(Entry, NewKey, std::min(KeySize, WordSize), ir::Instruction::Pointer);
    return Entry;
  }

  /// A key that may be there already is taken to be new, as it nearly always is.
  void addIfNew(Operand NewKey, llvm::function_ref<void(Operand)> ConstructValue,
                llvm::function_ref<void(Operand, bool)> Then) {
    auto Add = [&] {
      Operand Entry = addEntry(NewKey, /*AtEnd=*/true);
      if (!IsSet)
        ConstructValue(Code.field(Entry, MappedOffset));
      Then(Entry, true);
    };
    if (Body.Class->getName().contains("multi"))
      Add();
    else
      search(NewKey, [&](Operand Entry) { Then(Entry, false); }, Add, Add);
  }

  bool describe() {
    if (Body.is("begin") || Body.is("cbegin"))
      return Body.returnWord(begin());
    if (Body.is("end") || Body.is("cend"))
      return Body.returnWord(end());
    if (Body.is("empty"))
      return Body.returnWord(isEmpty());
    return Body.is("size") && Body.returnWord(Code.distance(begin(), end(), Stride));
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

  /// A cache of blocks finds the smallest that is large enough in this way.
  bool findBound() {
    if (!Body.is("lower_bound") || !hasAscendingKeys())
      return false;
    Operand Wanted = keyOf(Body.argument(0));
    Body.ifCertain(Code.loadWord(Self, IsSorted), [&] {
      Code.forEach(begin(), end(), Stride, [&](Operand Entry) {
        Operand Held = keyAt(Entry);
        Body.ifCertain(Code.binary(Operator::GreaterEqual, Held, Wanted),
                       [&] { Body.returnWord(Entry); });
        Body.ifUncertain(Code.binary(Operator::Less, Held, Wanted),
                         [&] { Body.returnWord(someEntry()); });
      });
      Body.returnWord(end());
    });
    return Body.returnWord(someEntry());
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

  bool insertWith(Stored NewKey, llvm::function_ref<void(Operand)> Construct) {
    if (isAggregate(NewKey.Type) && !isAggregate(Key))
      return false;
    addIfNew(keyOf(NewKey), Construct, [&](Operand Entry, bool IsNew) {
      if (!IsNew && Body.is("insert_or_assign")) {
        destroyEntry(Entry);
        Construct(Code.field(Entry, MappedOffset));
      }
      if (Lowering.size(Body.Function->getReturnType()) > WordSize)
        Code.store(Code.field({Operand::ResultAddress}, WordSize), constant(IsNew), 1, 0);
      Body.returnWord(Entry);
    });
    return true;
  }

  bool insert() {
    bool Emplaces = Body.is("emplace") || Body.is("try_emplace");
    if (!Emplaces && !Body.is("insert") && !Body.is("insert_or_assign"))
      return false;
    if (std::optional<std::pair<Stored, Stored>> Parts = insertedParts()) {
      Stored Value = Parts->second;
      if (IsSet || Lowering.Context.hasSameUnqualifiedType(Value.Type, Mapped))
        return insertWith(Parts->first, [&](Operand Place) {
          Body.constructCopy({Place, Mapped}, Value.Address, Body.isMoved(Body.count() - 1));
        });
      if (!isAggregate(Mapped) && !isAggregate(Value.Type) && !Value.Type->isReferenceType() &&
          !Value.Type->isFunctionType())
        return insertWith(Parts->first, [&](Operand Place) {
          Lowering.storeScalar(Place, Lowering.loadScalar(Value.Address, Value.Type), Mapped);
        });
    }
    if (IsSet || !Emplaces || Body.count() < 2 ||
        className(Body.type(0)) == "piecewise_construct_t")
      return false;
    const CXXConstructorDecl *Constructor = ModelBody::soleConstructor(Mapped, Body.count() - 1);
    return Constructor && insertWith(Body.argument(0),
                                     [&](Operand Place) { Body.construct(Place, Constructor, 1); });
  }

  void removeEntry(Operand Entry) {
    destroyEntry(Entry);
    Operand Start = Code.field(Self, FirstEntry);
    Body.ifUncertain(unlinkingKeepsOrder(Body, Start, Entry, Stride),
                     [&] { Code.storeWord(Self, IsSorted, constant(0)); });
    unlinkElement(Body, Start, Entry, Stride);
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
          Code.fill(Self, unknown(), MapSize);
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

void pickFirstEntry(FunctionLowering &Lowering, Operand Map, Stored Iterator) {
  QualType Entry = typeArgument(Iterator.Type->getAsCXXRecordDecl(), 0);
  if (Lowering.size(Entry) == 0 || !holdsPointers(Entry))
    return;
  Emitter &Code = Lowering.Code;
  Code.ifThen(
      Lowering.intrinsic(Intrinsic::Certain, Code.loadWord(Map, IsSorted)), [] {},
      [&] {
        Code.storeWord(Iterator.Address, 0,
                       Code.index(Code.loadWord(Iterator.Address),
                                  Lowering.intrinsic(Intrinsic::Doubt), Lowering.size(Entry)));
      });
}

} // namespace memspace::frontend
