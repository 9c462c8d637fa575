// Where an object's memory is, as a number that the program can pass around and test.

#include "Engine/Gpu/ObjectCalls.h"

namespace memspace::engine {

using ir::Argument;

/// That of an unknown object is a symbol, so a test of it tells the rest of the path. The symbol is
/// negated, which no address is: in `x.device().is_cuda()` the word is a location already.
Value ObjectCall::locationOf(Value Word) {
  Word = Store.asPointer(Word);
  if (!Word.isPointer())
    return Word.Scale == -1 || E.Action == model::Verb::Locate || E.Action == model::Verb::IsIn
               ? Word
               : unknown();
  const Object &Block = Store.get(S, Word.Target);
  if (Block.Kind == Space::Device)
    return Value::integer(OnDevice);
  if ((Block.Kind == Space::Host || Block.Kind == Space::Pinned) && !Block.has(Object::Mapped))
    return Value::integer(OnHost);
  if (!Store.isForeign(Word))
    return unknown();
  const SymbolId Own =
      Store.Numbers.derived(Store.info(Word.Target).Address, INT32_MAX, Value::integer(Unsaid));
  return Store.Numbers.multiply(Value::symbol(Own), Value::integer(-1));
}

/// What an argument says that is a location, or an object to be like. A string says the unknown.
Value ObjectCall::locationIn(int64_t Index) {
  const Value Word = word(Index);
  if (Word.isPointer())
    return Word.has(Value::Owning) ? locationOf(Word) : unknown();
  if (Word.is(OnDevice))
    return Word;
  const Argument *Passed = Call.description(Index);
  const bool IsOwnObject = Index == 0 && Call.Callee->has(ir::Function::Method);
  const bool IsText = Passed && Passed->has(Argument::Reference) && Passed->PointeeSize > 1 &&
                      !Passed->has(Argument::PointsToRecord);
  return Passed && !IsOwnObject && (Passed->has(Argument::HoldsPointers) || IsText) ? unknown()
                                                                                    : Word;
}

/// Without the declaration, that is each argument but for the numbers of known types.
bool ObjectCall::isLocation(int64_t Index) const {
  if (!isUndeclared()) {
    const std::vector<ir::Parameter> &Declared = Call.Callee->Code->Parameters;
    // What follows the first of a pack is a device's ordinal.
    const auto At = static_cast<size_t>(Index);
    return At < Declared.size() && (At == 0 || Declared[At - 1].Name != Declared[At].Name) &&
           model::hasRole("location-parameter", Call.Callee->string(Declared[At].Name));
  }
  const Argument *Passed = Call.description(Index);
  return Passed && (Passed->has(Argument::StandIn) || Passed->has(Argument::Address) ||
                    Passed->has(Argument::Aggregate));
}

bool ObjectCall::saysNothing(Value Place) const {
  return Range(Unsaid, LastUnsaid).covers(Store.Numbers.rangeOf(S.Known, Place));
}

Value ObjectCall::location() {
  Value Place = Value::integer(E.Space == Space::Device    ? OnDevice
                               : E.Space == Space::Pinned  ? PageLocked
                               : E.Space == Space::Unknown ? Unsaid
                                                           : OnHost);
  if (E.Like) {
    Value Word = word(E.Like.Number);
    if (E.Contents && !Word.has(Value::Owning))
      Word = Store.load(S, Word, sizeof(uint64_t));
    Place = E.Contents && !Word.has(Value::Owning) ? unknown() : locationOf(Word);
  } else if (E.From && E.Action == model::Verb::Locate) {
    Place = locationIn(E.From.Number);
  }
  for (int64_t Index = E.On.Number; E.On && static_cast<size_t>(Index) < Call.Count; ++Index) {
    const Value Said = isLocation(Index) ? locationIn(Index) : Value::integer(Unsaid);
    const bool StaysLocked = Said.is(OnHost) && (Place.is(PageLocked) || Place.is(MaybePageLocked));
    if (!saysNothing(Said) && !StaysLocked)
      Place = Said;
  }
  if (E.Flags) {
    const Value Flag = word(E.Flags.Number);
    const std::optional<bool> Locks =
        Flag.Kind == Value::Integer ? Store.Numbers.truth(S.Known, Flag) : std::nullopt;
    const bool IsOnHost = saysNothing(Place) || (Place.isConstant() && !Place.is(OnDevice));
    if (Locks == true)
      Place = Value::integer(PageLocked);
    else if (!Locks)
      Place = IsOnHost ? Value::integer(MaybePageLocked) : unknown();
    else if (Place.is(PageLocked))
      Place = Value::integer(OnHost);
  }
  return Place;
}

void ObjectCall::locate() {
  const Value Place = E.Optional
                          ? Value::symbol(Store.Numbers.fresh(Origin::Input, {Unsaid, LastUnsaid}))
                          : location();
  if (E.To.Kind != model::Slot::Result || !returnsReference())
    return setWord(Place, /*DeclaredSize=*/1);
  Api.createHandle(S, E.To);
  Store.store(S, Call.result(S), 1, Place);
}

/// A program that tests only for the device takes all else to be the host.
Space ObjectCall::spaceAt(Value Place) const {
  const Range Possible = Store.Numbers.rangeOf(S.Known, Place);
  if (Possible.isSingle() && Possible.low() == OnDevice)
    return Space::Device;
  if (Place.is(PageLocked))
    return Space::Pinned;
  return Place.is(MaybePageLocked) || (Possible.contains(OnHost) && !Possible.contains(OnDevice))
             ? Space::Host
             : Space::Unknown;
}

} // namespace memspace::engine
