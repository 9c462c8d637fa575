// CUDA's atomics and `__ldg` on typed pointers. <memspace/intrinsics.hpp> has their rarer kin.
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
  __device__ auto call_##name(T *raw, Values... values) {                                          \
    return name(raw, values...);                                                                   \
  }                                                                                                \
  }                                                                                                \
  namespace runtime {                                                                              \
  template <class T, class Space, class... Values>                                                 \
  __device__ auto name(basic_ptr<T, Space> p, Values... values) {                                  \
    static_assert(is_device_accessible_v<Space>, MEMSPACE_NOT_ON_DEVICE);                          \
    return intrinsics::call_##name(p.get(), values...);                                            \
  }                                                                                                \
  }

// NOLINTBEGIN(bugprone-reserved-identifier, readability-identifier-naming): CUDA's own names.
namespace memspace {
MEMSPACE_ON_TYPED_POINTERS(atomicAdd)
MEMSPACE_ON_TYPED_POINTERS(atomicSub)
MEMSPACE_ON_TYPED_POINTERS(atomicExch)
MEMSPACE_ON_TYPED_POINTERS(atomicMin)
MEMSPACE_ON_TYPED_POINTERS(atomicMax)
MEMSPACE_ON_TYPED_POINTERS(atomicInc)
MEMSPACE_ON_TYPED_POINTERS(atomicDec)
MEMSPACE_ON_TYPED_POINTERS(atomicCAS)
MEMSPACE_ON_TYPED_POINTERS(atomicAnd)
MEMSPACE_ON_TYPED_POINTERS(atomicOr)
MEMSPACE_ON_TYPED_POINTERS(atomicXor)
MEMSPACE_ON_TYPED_POINTERS(__ldg)
} // namespace memspace
// NOLINTEND(bugprone-reserved-identifier, readability-identifier-naming)

#endif
#endif
