#include "Engine/Exec/Keys.h"
#include "llvm/Support/DJB.h"

namespace memspace::engine {

Value textKey(Memory &Store, Value Text) {
  if (Text.isPointer() && Text.offset().is(0) && !Store.info(Text.Target).Text.empty())
    return Value::integer(llvm::djbHash(Store.info(Text.Target).Text));
  // Text from outside, such as an argument of the program, is taken not to change.
  Text = Store.asNumber(Text);
  if (Text.Kind == Value::Integer && Text.Symbol != 0)
    return Value::symbol(Store.Numbers.derived(Text.Symbol, 0, Text.offset()));
  return Store.unknownNumber(Origin::Input);
}

int64_t findKey(Memory &Store, Operators &Math, const Invocation &Call, State &S) {
  Value Begin = Call.argument(S, 0), End = Call.argument(S, 1), Key = Call.argument(S, 3);
  int64_t Stride = Call.argument(S, 2).Constant, KeySize = Call.argument(S, 4).Constant;
  if (!Begin.isExactPointer() || !End.isExactPointer() || Begin.Target != End.Target ||
      Begin.Symbol != 0 || End.Symbol != 0 ||
      End.Constant - Begin.Constant > limits::MapEntries * Stride)
    return ir::KeyIsUndecided;
  int64_t Outcome = ir::KeyIsAbsent;
  for (int64_t Offset = Begin.Constant; Offset < End.Constant; Offset += Stride) {
    Value Stored = Store.load(S, Begin.withOffset(Value::integer(Offset)), KeySize);
    std::optional<bool> Same;
    if (Stored.Kind != Value::Unknown && Key.Kind != Value::Unknown)
      Same =
          Store.Numbers.truth(S.Known, Math.compareAddresses(S, ir::Operator::Equal, Stored, Key));
    if (Same == true)
      return (Offset - Begin.Constant) / Stride;
    if (!Same)
      Outcome = ir::KeyIsUndecided;
  }
  return Outcome;
}

} // namespace memspace::engine
