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

bool overlap(Memory &Store, const State &S, const MemoryUse &A, const MemoryUse &B) {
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
  // How far a kernel reaches is not known. One that is given a whole block is taken to use it
  // all, unless the host seems to be working through a share of its own.
  constexpr int64_t NearTheStart = 64;
  return ByKernel && Queued.Bytes.Kind == Value::Unknown && Queued.Offset.is(0) &&
         !Store.get(S, Queued.Memory).has(Object::Sliced) &&
         ((!InLoop && !Host.Writes) || (Host.Offset.isConstant() && Host.Offset.Constant >= 0 &&
                                        Host.Offset.Constant < NearTheStart));
}

} // namespace memspace::engine
