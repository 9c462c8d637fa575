// Scoped atomics, and loads and stores with cache hints, on typed pointers.
#ifndef MEMSPACE_INTRINSICS_HPP
#define MEMSPACE_INTRINSICS_HPP

#include <memspace/atomic.hpp>

#ifdef __CUDACC__

#define MEMSPACE_IN_EACH_SCOPE(name)                                                               \
  MEMSPACE_ON_TYPED_POINTERS(name##_block)                                                         \
  MEMSPACE_ON_TYPED_POINTERS(name##_system)

// NOLINTBEGIN(bugprone-reserved-identifier, readability-identifier-naming): CUDA's own names.
namespace memspace {
MEMSPACE_IN_EACH_SCOPE(atomicAdd)
MEMSPACE_IN_EACH_SCOPE(atomicSub)
MEMSPACE_IN_EACH_SCOPE(atomicExch)
MEMSPACE_IN_EACH_SCOPE(atomicMin)
MEMSPACE_IN_EACH_SCOPE(atomicMax)
MEMSPACE_IN_EACH_SCOPE(atomicInc)
MEMSPACE_IN_EACH_SCOPE(atomicDec)
MEMSPACE_IN_EACH_SCOPE(atomicCAS)
MEMSPACE_IN_EACH_SCOPE(atomicAnd)
MEMSPACE_IN_EACH_SCOPE(atomicOr)
MEMSPACE_IN_EACH_SCOPE(atomicXor)

MEMSPACE_ON_TYPED_POINTERS(__ldca)
MEMSPACE_ON_TYPED_POINTERS(__ldcg)
MEMSPACE_ON_TYPED_POINTERS(__ldcs)
MEMSPACE_ON_TYPED_POINTERS(__ldlu)
MEMSPACE_ON_TYPED_POINTERS(__ldcv)
MEMSPACE_ON_TYPED_POINTERS(__stwb)
MEMSPACE_ON_TYPED_POINTERS(__stcg)
MEMSPACE_ON_TYPED_POINTERS(__stcs)
MEMSPACE_ON_TYPED_POINTERS(__stwt)
} // namespace memspace
// NOLINTEND(bugprone-reserved-identifier, readability-identifier-naming)

#undef MEMSPACE_IN_EACH_SCOPE

#endif
#endif
