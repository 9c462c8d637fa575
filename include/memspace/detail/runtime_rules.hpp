// What the typed overloads of the runtime's calls have in common.
#ifndef MEMSPACE_DETAIL_RUNTIME_RULES_HPP
#define MEMSPACE_DETAIL_RUNTIME_RULES_HPP

#include <memspace/detail/traits.hpp>

MEMSPACE_BEGIN_NAMESPACE
namespace detail {

/// One side of a runtime copy. Nothing is known of a raw pointer, so it fits everywhere.
template <class Raw>
struct decayed_side {
  using element = std::conditional_t<std::is_const_v<std::remove_pointer_t<Raw>>, const void, void>;
  using space_type = void;

  static constexpr bool can_be(bool /*device*/) noexcept { return true; }
  static void *address(const volatile void *raw, bool /*device*/) noexcept { return untyped(raw); }
};

template <class T, class Space>
struct decayed_side<basic_ptr<T, Space>> {
  using element = T;
  using space_type = Space;

  static constexpr bool can_be(bool device) noexcept {
    return device ? is_device_accessible_v<Space> : !std::is_same_v<Space, device_space>;
  }
  static void *address(basic_ptr<T, Space> p, bool device) noexcept {
    return untyped(device ? addresses::device(p) : addresses::host(p));
  }
};

/// Sides are taken by reference, because one may be an owner that converts to a raw pointer.
template <class Argument>
using copy_side = decayed_side<std::decay_t<Argument>>;

constexpr bool writes_device(cudaMemcpyKind kind) noexcept {
  return kind == cudaMemcpyHostToDevice || kind == cudaMemcpyDeviceToDevice;
}
constexpr bool reads_device(cudaMemcpyKind kind) noexcept {
  return kind == cudaMemcpyDeviceToHost || kind == cudaMemcpyDeviceToDevice;
}

template <class Dst, class Src>
MEMSPACE_USUALLY_TRUE constexpr bool kind_fits(cudaMemcpyKind kind) noexcept {
  return kind == cudaMemcpyDefault || (copy_side<Dst>::can_be(writes_device(kind)) &&
                                       copy_side<Src>::can_be(reads_device(kind)));
}

template <class Dst>
void *destination(Dst &dst, cudaMemcpyKind kind) noexcept {
  return copy_side<Dst>::address(dst, writes_device(kind));
}
template <class Src>
const void *source(Src &src, cudaMemcpyKind kind) noexcept {
  return copy_side<Src>::address(src, reads_device(kind));
}

template <class... Pointers>
using when_typed = when<(is_typed_pointer<plain<Pointers>> || ...)>;

template <class T, class = void>
inline constexpr bool has_allocator = false;
template <class T>
inline constexpr bool has_allocator<T, std::void_t<typename T::allocator_type>> = true;

/// What a raw side points to, and otherwise void.
template <class Argument>
using raw_pointee =
    std::conditional_t<std::is_pointer_v<std::decay_t<Argument>>,
                       std::remove_cv_t<std::remove_pointer_t<std::decay_t<Argument>>>, void>;

/// Whether the elements of `T` lie outside the object, as those of a vector or a buffer do.
template <class T, class = void>
inline constexpr bool is_container = false;
template <class T>
inline constexpr bool is_container<T, std::void_t<typename T::value_type>> =
    !std::is_trivially_destructible_v<T> && (has_space<T> || has_allocator<T>);

/// Whether `Side` is `&p`, and `Other` holds what `p` points to. Copying the pointer itself is
/// correct, as in `cudaMemcpy(&on_device->p, &p, ...)`, and its bytes may be held as integers.
template <class Side, class Other>
constexpr bool mistakes_pointer_for_memory() {
  if constexpr (is_typed_pointer<raw_pointee<Side>>) {
    using element = std::remove_cv_t<typename raw_pointee<Side>::element_type>;
    using typed = std::remove_cv_t<typename copy_side<Other>::element>;
    constexpr bool other_has_elements = is_one_of<element, raw_pointee<Other>, typed>;
    if constexpr (other_has_elements && std::is_integral_v<element>)
      return sizeof(element) != 1 && sizeof(element) != sizeof(void *);
    else
      return other_has_elements && std::is_floating_point_v<element>;
  } else {
    return false;
  }
}
/// A pointer may be stored into raw scratch memory of any type.
template <class Dst, class Src>
inline constexpr bool copies_pointer_as_memory =
    mistakes_pointer_for_memory<Dst, Src>() ||
    (is_typed_pointer<plain<Dst>> && mistakes_pointer_for_memory<Src, Dst>());

/// The copies that the overloads take: those with a typed side, and the mistake above.
template <class Dst, class Src>
using when_copied = when<is_typed_pointer<plain<Dst>> || is_typed_pointer<plain<Src>> ||
                         copies_pointer_as_memory<Dst, Src>>;

template <class Dst, class Src, bool Async>
struct runtime_copy_rules {
  using to = typename copy_side<Dst>::element;
  using from = typename copy_side<Src>::element;
  using to_space = typename copy_side<Dst>::space_type;
  using from_space = typename copy_side<Src>::space_type;

  using type = first_misuse<
      refuse_if<copies_pointer_as_memory<Dst, Src>,
                misuse::address_of_a_typed_pointer_given_for_its_memory_drop_the_ampersand>,
      refuse_if<is_container<raw_pointee<Dst>> || is_container<raw_pointee<Src>>,
                misuse::address_of_a_container_given_for_its_elements_use_data>,
      refuse_if<std::is_const_v<to>, misuse::copy_into_const_memory>,
      refuse_if<!std::is_void_v<to> && !std::is_void_v<from> &&
                    !std::is_same_v<std::remove_cv_t<to>, std::remove_cv_t<from>>,
                misuse::copy_between_different_element_types>,
      refuse_if<Async && is_one_of<host_space, to_space, from_space>,
                misuse::async_copy_of_pageable_memory_use_pinned_memory>,
      refuse_if<is_write_combined<from_space> && !is_one_of<to_space, device_space, void>,
                misuse::host_read_of_write_combined_memory>>;
};
template <class Dst, class Src>
using runtime_copy = typename runtime_copy_rules<Dst, Src, false>::type;
template <class Dst, class Src>
using runtime_async_copy = typename runtime_copy_rules<Dst, Src, true>::type;

template <class T>
using address_of_pointer =
    always<misuse::address_of_a_typed_pointer_given_for_its_memory_drop_the_ampersand, T>;

/// The other side of a copy to or from a symbol or an array.
using device_storage = device_ptr<void>;

template <class T, class Space>
using runtime_set = first_misuse<
    refuse_if<std::is_const_v<T>, misuse::copy_into_const_memory>,
    refuse_if<std::is_same_v<Space, host_space>, misuse::cudaMemset_of_pageable_memory_use_memset>>;

/// Stores the result of an allocation, and passes on its status.
template <class T, class Space>
cudaError_t store(cudaError_t status, basic_ptr<T, Space> *out, void *host, void *device) noexcept {
  *out = addresses::join<basic_ptr<T, Space>>(static_cast<T *>(host), static_cast<T *>(device));
  return status;
}

/// Allocates page-locked memory, with the flags that `Space` implies.
template <class T, class Space>
cudaError_t allocate_page_locked(basic_ptr<T, Space> *out, std::size_t bytes,
                                 unsigned flags) noexcept {
  if constexpr (is_pair<Space>)
    flags |= cudaHostAllocMapped;
  if constexpr (is_write_combined<Space>)
    flags |= cudaHostAllocWriteCombined;
  void *host = nullptr;
  const cudaError_t status = ::cudaHostAlloc(&host, bytes, flags);
  if constexpr (is_pair<Space>) {
    if (status == cudaSuccess && host) {
      void *device = nullptr;
      const cudaError_t mapping = ::cudaHostGetDevicePointer(&device, host, 0);
      if (mapping == cudaSuccess)
        return store(mapping, out, host, device);
      (void)::cudaFreeHost(host);
      return store(mapping, out, nullptr, nullptr);
    }
  }
  return store(status, out, host, host);
}

/// A device number, or cudaCpuDeviceId, in the form that this toolkit's managed-memory calls take.
inline auto place(int device) noexcept {
#if CUDART_VERSION >= 13000
  cudaMemLocation where{};
  where.type = device == cudaCpuDeviceId ? cudaMemLocationTypeHost : cudaMemLocationTypeDevice;
  where.id = device == cudaCpuDeviceId ? 0 : device;
  return where;
#else
  return device;
#endif
}

} // namespace detail
MEMSPACE_END_NAMESPACE

#endif
