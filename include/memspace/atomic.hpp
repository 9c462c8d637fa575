// CUDA's atomics and its loads and stores with cache hints, on typed pointers.
//
// Argument-dependent lookup finds them, so `atomicAdd(p + i, 1)` stays as it is when `p` is typed.
#ifndef MEMSPACE_ATOMIC_HPP
#define MEMSPACE_ATOMIC_HPP

#include <memspace/pointer.hpp>

#ifdef __CUDACC__

// The raw call is made from another namespace, where the overload does not hide CUDA's own. It is
// looked up late, so it need not exist for this architecture unless it is used.
#define MEMSPACE_ON_TYPED_POINTERS(name)                                                           \
  namespace intrinsics {                                                                           \
  template <class T, class... Values>                                                              \
  __device__ __forceinline__ auto call_##name(T *raw, Values... values) {                          \
    return name(raw, values...);                                                                   \
  }                                                                                                \
  }                                                                                                \
  namespace runtime {                                                                              \
  template <class T, class Space, class... Values>                                                 \
  __device__ __forceinline__ auto name(basic_ptr<T, Space> p, Values... values) {                  \
    static_assert(is_device_accessible_v<Space>, MEMSPACE_NOT_ON_DEVICE);                          \
    return intrinsics::call_##name(p.get(), values...);                                            \
  }                                                                                                \
  }
#define MEMSPACE_IN_EACH_SCOPE(name)                                                               \
  MEMSPACE_ON_TYPED_POINTERS(name)                                                                 \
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

MEMSPACE_ON_TYPED_POINTERS(__ldg)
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
#undef MEMSPACE_ON_TYPED_POINTERS

#endif
#endif
