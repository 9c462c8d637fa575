#include "Engine/Domain/Stride.h"

namespace memspace::engine {

int64_t countedStride(Memory &Store, const State &S, Value Address, int64_t Size) {
  if (!Address.isExactPointer() || Address.Symbol == 0 || Address.Scale < 2 ||
      Address.Scale < Size || Address.Constant != 0 || !Store.info(Address.Target).FromGpuCall)
    return 0;
  Symbols &Numbers = Store.Numbers;
  Value Bytes = Store.get(S, Address.Target).Size, Index = Value::symbol(Address.Symbol);
  if (Bytes.Kind != Value::Integer)
    return 0;
  for (int64_t Allowed : {1, 2, 4}) {
    if (Allowed >= Address.Scale || Bytes.Scale % Allowed != 0 || Bytes.Constant % Allowed != 0 ||
        Bytes.has(Value::Bytes) != (Allowed != 1))
      continue;
    Value Count = Numbers.compute(ir::Operator::Divide, Bytes, Value::integer(Allowed));
    Value Within = Numbers.compute(ir::Operator::Less, Index, Count.offset());
    if (Count.isConstant()
            ? Count.Constant > 1 && Numbers.rangeOf(S.Known, Index).high() == Count.Constant - 1
            : findConstraint(S.Known, Within.Symbol) && Numbers.truth(S.Known, Within) == true)
      return Address.Scale;
  }
  return 0;
}

} // namespace memspace::engine
