// Objects that own memory, share it and lend it.

#include "Engine/Gpu/ObjectCalls.h"

namespace memspace::engine {

using ir::Argument;
using model::Slot;
using model::Verb;

static Value somewhereIn(Value Word) { return Word.isPointer() ? Word.with(Value::Weak) : Word; }

static bool isForBothSides(const Object &Block) {
  return Block.Kind == Space::Managed || Block.has(Object::Mapped);
}

bool ObjectCall::isReconfigured() const {
  return E.ByDefault && Api.Machine.Linked.Facts.Reconfigured.count(E.Family) != 0;
}

bool ObjectCall::returnsReference() const {
  return !isUndeclared() && Call.second(S).Kind == Value::Unknown &&
         Call.Callee->has(ir::Function::ReturnsPointers);
}

Value ObjectCall::unknown() { return Store.unknownNumber(Origin::Doubtful, ++Unknowns); }

Value ObjectCall::word(int64_t Index) {
  Value Word = Call.argument(S, Index);
  if (const Argument *Passed = Call.description(Index);
      Passed && (Passed->has(Argument::Reference) || Passed->has(Argument::Aggregate))) {
    const Value Address = Store.asPointer(Word);
    int64_t Size = sizeof(uint64_t);
    if (Passed->PointeeSize != 0)
      Size = std::min<int64_t>(Size, Passed->PointeeSize);
    // A location is narrower than the class that holds it.
    if (Address.isPointer() && Address.Symbol == 0)
      for (const Cell &Each : Store.get(S, Address.Target).Cells)
        if (Each.Offset == Address.Constant && !Each.IsRun)
          Size = Each.Size;
    Word = Store.load(S, Address, Size);
  }
  return Word.Kind == Value::Integer || Word.isPointer() ? Store.Numbers.simplify(S.Known, Word)
                                                         : unknown();
}

void ObjectCall::setWord(Value Word, int64_t DeclaredSize) {
  const int64_t Size = isUndeclared() ? int64_t{sizeof(uint64_t)} : DeclaredSize;
  if (E.To.Kind == Slot::Pointee) {
    const Value Object = Call.argument(S, E.To.Number);
    Store.store(S, Store.asPointer(Object), Size, Word);
    // An assignment returns its object.
    if (!isUndeclared())
      Call.result(S) = Object;
  } else if (const Value Built = Store.asPointer(Call.second(S)); Built.isPointer()) {
    Store.store(S, Built, Size, Word);
  } else {
    Call.result(S) = Word;
  }
}

Value ObjectCall::newBlock(Space Kind, uint32_t Flags) {
  const ObjectId Id = Api.created([&] {
    ObjectInfo Info;
    Info.HasOwners = true;
    Info.Allocator = E.Family;
    Info.Family = ContainerFamily;
    Info.Allocated = Api.Machine.Stack.here();
    return Store.create(std::move(Info), Kind, Value::filler(Store.Numbers.fresh(Origin::Input)));
  });
  Object &Block = Store.edit(S, Id);
  Block.Status = Life::Live;
  Block.Flags |= Flags;
  Block.placeIn(Kind);
  return Value::pointer(Id).with(Value::Owning);
}

/// Unknown memory that is in some space on this path. Other paths may think otherwise, so each
/// space has an object of its own.
Value ObjectCall::placed(Value Foreign, Space Kind) {
  if (Kind == Space::Unknown || Store.get(S, Foreign.Target).Kind != Space::Unknown)
    return Foreign;
  const bool IsOnDevice = Kind == Space::Device;
  const SymbolId Address = Store.Numbers.derived(Store.info(Foreign.Target).Address, INT32_MAX,
                                                 Value::integer(IsOnDevice ? OnDevice : OnHost));
  const Value Pointer = Store.asPointer(Value::symbol(Address));
  ObjectInfo &Info = Store.editInfo(Pointer.Target);
  Info.Allocator = E.Family;
  Info.Initial->Kind = IsOnDevice ? Space::Device : Space::Host;
  Info.Initial->Flags |= IsOnDevice ? 0U : Object::MaybeRegistered;
  return Pointer.withOffset(Foreign.offset()).with(Foreign.Flags);
}

void ObjectCall::own() {
  const Value Target = isReconfigured() ? unknown() : location();
  if (E.From)
    return setWord(moved(word(E.From.Number), Target));
  if (const std::optional<Value> Raw = E.Pointer ? rawPointer() : std::nullopt)
    return setWord(wrapped(*Raw, Target));
  Space Kind = E.Space == Space::Mapped ? E.Space : spaceAt(Target);
  if (E.ByDefault && Kind != E.Space)
    Kind = Space::Unknown;
  if (E.Contents)
    return setWord(Kind == Space::Device ? newBlock(Kind, Object::Escaped) : unknown());
  // An unknown object would be taken to be where its class usually is.
  if (Kind == Space::Unknown && !E.ByDefault)
    return setWord(Store.unknownNumber(Origin::Input));
  setWord(newBlock(Kind, Target.is(MaybePageLocked) ? Object::MaybeRegistered : 0U));
}

Value ObjectCall::moved(Value Source, Value Target) {
  const Space To = spaceAt(Target), From = spaceAt(locationOf(Source));
  const Object *Block = Source.isPointer() ? &Store.get(S, Source.Target) : nullptr;
  if (saysNothing(Target) || (To == From && To != Space::Unknown) ||
      (Block && (isForBothSides(*Block) || (To == Space::Pinned && Block->isPageLocked()))))
    return somewhereIn(Source);
  if (To != Space::Unknown && From != Space::Unknown)
    return newBlock(To, To == Space::Pinned && !Block ? Object::Escaped : 0U);
  // The result may be the source itself.
  Store.escape(S, Source);
  if (To == Space::Unknown)
    return unknown();
  return newBlock(To,
                  Object::Escaped | (Target.is(MaybePageLocked) ? Object::MaybeRegistered : 0U));
}

/// The memory that a constructor is given, which is unknown if it may be given some. Empty if it
/// allocates.
std::optional<Value> ObjectCall::rawPointer() {
  if (E.Pointer.Number == 0)
    return Call.argument(S, 0);
  // `Mat(other, region)`
  bool MayBeGiven = Call.description(1) && Call.description(1)->has(Argument::HoldsPointers);
  for (Wrapped = E.Pointer.Number; static_cast<size_t>(Wrapped) < Call.Count; ++Wrapped) {
    const Argument *Passed = Call.description(Wrapped);
    const Value Given = Store.Numbers.simplify(S.Known, Call.argument(S, Wrapped));
    if (!Passed || Passed->has(Argument::StandIn)) {
      if (Given.isPointer() && !Given.has(Value::Owning))
        return Given;
      MayBeGiven |= !Given.isConstant();
    } else if (Passed->has(Argument::Address) && !Passed->has(Argument::Reference)) {
      // A pointer to a class may be an allocator, and one without text is a braced list.
      const bool IsOnHost = Given.isPointer() && Store.get(S, Given.Target).Kind == Space::Host;
      const std::vector<ir::Parameter> &Declared = Call.Callee->Code->Parameters;
      if (isUndeclared() && IsOnHost &&
          (Passed->has(Argument::PointsToRecord) || Passed->Text == 0))
        MayBeGiven = true;
      else if (isUndeclared() || static_cast<size_t>(Wrapped) >= Declared.size() ||
               (Declared[Wrapped].Flags & Argument::PointsToRecord) == 0)
        return Given;
    }
  }
  if (!MayBeGiven)
    return std::nullopt;
  Store.escape(S, word(1));
  return unknown();
}

Value ObjectCall::wrapped(Value Raw, Value Target) {
  const Space Claimed = spaceAt(Target);
  if (!Raw.has(Value::Owning) && Claimed != Space::Unknown && !E.Optional) {
    model::Effect Demand;
    Demand.Side = Claimed == Space::Device ? model::Side::Device : model::Side::Cpu;
    Demand.Optional = true;
    const Subject Given = Api.Machine.Events.subject(S, Raw, Call.text(Wrapped));
    Api.announce(Demand, S, Given, Demand.Side, /*Writes=*/false, {});
  }
  // The object may be given a function that releases it.
  Store.escape(S, Raw);
  const Value Pointer = Store.asPointer(Raw);
  if (!Pointer.isPointer())
    return unknown();
  if (Store.isForeign(Pointer) && Store.get(S, Pointer.Target).Kind == Space::Unknown)
    return Claimed == Space::Unknown || E.Optional ? Raw
                                                   : placed(Pointer, Claimed).with(Value::Owning);
  const Object &Block = Store.get(S, Pointer.Target);
  const bool Fits =
      E.Optional || isForBothSides(Block) ||
      (Claimed != Space::Unknown && (Claimed == Space::Device) == (Block.Kind == Space::Device));
  return Fits ? Pointer.with(Value::Owning) : newBlock(Space::Unknown, Object::Escaped);
}

void ObjectCall::share() {
  if (E.From.Kind != Slot::Argument)
    return setWord(Api.read(S, E.From));
  if (E.To.Kind == Slot::Result && returnsReference()) {
    Call.result(S) = Call.argument(S, E.From.Number);
    return;
  }
  const Value Source = word(E.From.Number);
  if (E.Space != Space::Unknown && Source.isPointer())
    if (const Object &Block = Store.get(S, Source.Target);
        !Source.has(Value::Owning) ||
        (!isForBothSides(Block) && (Block.Kind == Space::Device) != (E.Space == Space::Device))) {
      Store.escape(S, Source);
      return setWord(unknown());
    }
  setWord(E.Somewhere ? somewhereIn(Source) : Source);
}

void ObjectCall::keep(int64_t Index) {
  const Value Word = word(Index), Given = Call.argument(S, Index);
  const Argument *Passed = Call.description(Index);
  Store.escape(S, Word);
  Store.escape(S, Given);
  if (Word.has(Value::Owning))
    Store.forget(S, Word, 0, Origin::Input, /*KeepPointers=*/true);
  else if (Passed && Passed->has(Argument::Address) && !Passed->has(Argument::ReadOnly))
    Store.forget(S, Store.asPointer(Given), Passed->PointeeSize, Origin::Doubtful);
}

void ObjectCall::borrow() {
  const Value Word = word(E.From.Number);
  Value Pointer = Word;
  if (const Value Outside = Store.asPointer(Word); Store.isForeign(Outside)) {
    const Space Kind = E.Space == Space::Unknown ? spaceAt(locationOf(Word))
                       : isReconfigured()        ? Space::Unknown
                                                 : E.Space;
    if (!E.Family.empty())
      Pointer = placed(Outside, Kind);
  }
  Pointer.Flags &= ~Value::Owning;
  if (E.Somewhere) {
    const Value Offset = Value::symbol(Store.Numbers.fresh(Origin::Doubtful, {0, INT32_MAX}));
    Pointer = Store.asPointer(Pointer);
    Pointer = Pointer.isPointer() ? Pointer.withOffset(Offset) : unknown();
  }
  if (E.To)
    setWord(Pointer);
  else if (static_cast<size_t>(E.From.Number) < Call.Count)
    argument(E.From.Number) = Pointer;
}

/// A declared operator returns the element's address, or the next dimension.
void ObjectCall::useElement() {
  const Value Word = word(E.From.Number);
  if (!Word.isPointer() || Word.has(Value::Owning) || Store.info(Word.Target).Inferred)
    return Store.escape(S, Word);
  const Value Element = Word.withOffset(Store.unknownNumber(Origin::Doubtful));
  if (isUndeclared()) {
    Api.Machine.Events.hostAccess(S, Element, 0, /*Writes=*/false, Call.text(E.From.Number), 0);
    Store.forget(S, Element, 0, Origin::Doubtful, /*KeepPointers=*/true);
  } else {
    setWord(Element);
  }
}

void ObjectCall::apply() {
  switch (E.Action) {
  case Verb::Own:
    return own();
  case Verb::Share:
    return share();
  case Verb::Disown:
    return setWord(unknown());
  case Verb::Keep:
    for (int64_t Index = E.From.Number; static_cast<size_t>(Index) < Call.Count; ++Index)
      keep(Index);
    return;
  case Verb::Borrow:
    return borrow();
  case Verb::Element:
    return useElement();
  case Verb::Locate:
    return locate();
  case Verb::IsIn: {
    const Value Place = E.Like ? locationOf(word(E.Like.Number)) : locationIn(E.From.Number);
    return setWord(Store.Numbers.compute(
        ir::Operator::Equal, Place, Value::integer(E.Space == Space::Device ? OnDevice : OnHost)));
  }
  case Verb::Bind:
    return bind();
  case Verb::UseEach:
    return E.From ? useBound() : useArray();
  case Verb::Supply:
    return supply();
  default:
    return;
  }
}

} // namespace memspace::engine
