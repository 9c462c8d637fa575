// What `__restrict__` says of a raw kernel parameter, for typed ones.
#ifndef MEMSPACE_RESTRICT_HPP
#define MEMSPACE_RESTRICT_HPP

#include <memspace/pitched.hpp>

#ifdef __CUDACC__

MEMSPACE_BEGIN_NAMESPACE
namespace detail {

template <class T>
struct boxed {
  T *raw;
};

// nvcc ignores `__restrict__` on a member, and on a local variable unless that is loaded straight
// from memory, hence the box. This cannot be done inside `operator[]`: two loads of one pointer
// would be taken for pointers to different memory.
template <class T>
__device__ T *restricted_raw(const boxed<T> &box) noexcept {
  T *__restrict__ raw = box.raw;
  return raw;
}

template <class T, class Space>
__device__ basic_ptr<T, Space> restricted(basic_ptr<T, Space> p) noexcept {
  static_assert(is_device_accessible_v<Space>, "memspace: " MEMSPACE_NOT_ON_DEVICE);
  const boxed<T> box{p.get()};
  T *const raw = restricted_raw(box);
  return addresses::join<basic_ptr<T, Space>>(is_pair<Space> ? addresses::host(p) : raw, raw);
}
template <class T, class Space>
__device__ basic_span<T, Space> restricted(basic_span<T, Space> view) noexcept {
  return {restricted(view.data()), view.size()};
}
template <class T, class Space>
__device__ pitched_span<T, Space> restricted(pitched_span<T, Space> view) noexcept {
  return {restricted(view.data()), view.width(), view.height(), view.pitch()};
}

} // namespace detail

/// Promises what `__restrict__` does: while the kernel runs, memory that is written is reached
/// through one of these pointers or spans, and what derives from it, or through none of them. Call
/// it once, at the top of a kernel, on the kernel's parameters.
template <class... Views>
__device__ void assume_restrict(Views &...views) noexcept {
  ((views = detail::restricted(views)), ...);
}

MEMSPACE_END_NAMESPACE

#endif
#endif
