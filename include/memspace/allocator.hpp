// Standard allocators for pinned and managed memory.
#ifndef MEMSPACE_ALLOCATOR_HPP
#define MEMSPACE_ALLOCATOR_HPP

#include <memspace/detail/allocation.hpp>
#include <memspace/readonly_span.hpp>

#include <vector>

MEMSPACE_BEGIN_NAMESPACE
namespace detail {

MEMSPACE_OPAQUE inline void wait_unless_managed_access_is_concurrent() {
  int concurrent = 0;
  check(::cudaDeviceGetAttribute(&concurrent, cudaDevAttrConcurrentManagedAccess,
                                 context::current().device()),
        "cudaDeviceGetAttribute");
  if (!concurrent)
    check(::cudaDeviceSynchronize(), "cudaDeviceSynchronize");
}

} // namespace detail

/// Allocates in the current context, and throws `error` on failure. Spans, copies and launches
/// know the space of a std::vector that uses one.
template <class T, class Space>
class basic_allocator {
  static_assert(detail::is_one_of<Space, pinned_space, managed_space>,
                "a standard allocator needs pinned or managed memory");

public:
  using value_type = T;
  using space_type = Space;
  using is_always_equal = std::true_type;

  constexpr basic_allocator() noexcept = default;
  template <class U>
  constexpr basic_allocator(const basic_allocator<U, Space> &) noexcept {}

  [[nodiscard]] T *allocate(std::size_t count) {
    const std::size_t bytes = detail::checked_product(count, sizeof(T), "allocate");
    if (bytes == 0)
      return nullptr;
    // All instances are equal, so the memory must serve every context.
    if constexpr (std::is_same_v<Space, pinned_space>) {
      detail::home anywhere;
      anywhere.portable = true;
      return detail::allocate<T, Space>(bytes, anywhere).get();
    } else {
      // The container is about to construct its elements on the host.
      detail::wait_unless_managed_access_is_concurrent();
      return detail::allocate<T, Space>(bytes, {}).get();
    }
  }

  void deallocate(T *raw, std::size_t /*count*/) noexcept {
    if constexpr (std::is_same_v<Space, pinned_space>)
      (void)detail::succeeded(::cudaFreeHost(detail::untyped(raw)));
    else
      (void)detail::succeeded(::cudaFree(detail::untyped(raw)));
  }

  template <class U>
  constexpr bool operator==(const basic_allocator<U, Space> &) const noexcept {
    return true;
  }
  template <class U>
  constexpr bool operator!=(const basic_allocator<U, Space> &) const noexcept {
    return false;
  }
};

template <class T>
using pinned_allocator = basic_allocator<T, pinned_space>;
template <class T>
using managed_allocator = basic_allocator<T, managed_space>;

template <class T>
using pinned_vector = std::vector<T, pinned_allocator<T>>;
template <class T>
using managed_vector = std::vector<T, managed_allocator<T>>;

MEMSPACE_END_NAMESPACE

#endif
