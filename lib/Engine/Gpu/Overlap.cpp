#include "Engine/Gpu/Overlap.h"

namespace memspace::engine {

static bool isWhole(const Memory &Store, const State &S, const MemoryUse &Use) {
  return Use.Extent == MemoryUse::Whole ||
         (Use.Extent == MemoryUse::Range && Use.Offset.is(0) && Use.Bytes.Kind == Value::Integer &&
          Use.Bytes == Store.get(S, Use.Memory).Size);
}

static bool startsWithin(Symbols &Numbers, const State &S, const MemoryUse &Inner,
                         const MemoryUse &Outer) {
  const auto IsLess = [&](Value Left, Value Right) {
    return Right.Kind == Value::Integer &&
           Numbers.truth(S.Known, Numbers.compute(ir::Operator::Less, Left, Right)) == true;
  };
  const Value Ahead = Numbers.compute(ir::Operator::Subtract, Inner.Offset, Outer.Offset);
  return IsLess(Value::integer(-1), Ahead) && IsLess(Ahead, Outer.Bytes);
}

/// As the last chunks are, when the first has taken all that there was.
static bool isEmpty(const Memory &Store, const State &S, const MemoryUse &Use) {
  return Use.Extent == MemoryUse::Range && Store.Numbers.simplify(S.Known, Use.Bytes).is(0);
}

bool overlap(Memory &Store, const State &S, const MemoryUse &A, const MemoryUse &B) {
  if (isEmpty(Store, S, A) || isEmpty(Store, S, B))
    return false;
  if (isWhole(Store, S, A) || isWhole(Store, S, B))
    return true;
  return A.Extent == MemoryUse::Range && B.Extent == MemoryUse::Range &&
         (A.Offset == B.Offset || startsWithin(Store.Numbers, S, A, B) ||
          startsWithin(Store.Numbers, S, B, A));
}

bool meetsHost(Memory &Store, const State &S, const MemoryUse &Queued, bool ByKernel,
               const MemoryUse &Host, bool InLoop) {
  if (overlap(Store, S, Queued, Host))
    return true;
  // How far a kernel reaches is not known, and the host may have a share of its own. One that is
  // given a whole block is taken to use its start, and the last element if the host picks that out.
  constexpr int64_t NearTheStart = 64;
  const Object &Block = Store.get(S, Queued.Memory);
  if (!ByKernel || Queued.Bytes.Kind != Value::Unknown || !Queued.Offset.is(0) ||
      Block.has(Object::Sliced))
    return false;
  if (Host.Offset.isConstant() && Host.Offset.Constant >= 0 && Host.Offset.Constant < NearTheStart)
    return true;
  return !InLoop && !Host.Writes && Host.Bytes.Kind == Value::Integer &&
         Store.Numbers.add(Host.Offset, Host.Bytes) == Block.Size;
}

} // namespace memspace::engine
