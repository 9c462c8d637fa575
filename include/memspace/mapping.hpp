// Going from one side of page-locked memory to the other.
#ifndef MEMSPACE_MAPPING_HPP
#define MEMSPACE_MAPPING_HPP

#include <memspace/kernel_arg.hpp>
#include <memspace/readonly_span.hpp>

MEMSPACE_BEGIN_NAMESPACE
namespace detail {

template <class Space>
using pair_space = std::conditional_t<is_write_combined<Space>, write_combined_space, mapped_space>;

} // namespace detail

/// Both addresses of page-locked memory, which a kernel may then use across the bus. A `host_ptr`
/// must point into registered memory, or this throws. A pair, or null, is returned as it is.
template <class T, class Space>
basic_ptr<T, detail::pair_space<Space>> map(basic_ptr<T, Space> p) {
  static_assert(!detail::is_one_of<Space, device_space, managed_space>,
                "only page-locked host memory can be mapped");
  if constexpr (detail::is_pair<Space>) {
    return p;
  } else {
    void *device = nullptr;
    if (p)
      check(::cudaHostGetDevicePointer(&device, detail::untyped(p.get()), 0),
            "cudaHostGetDevicePointer");
    return basic_ptr<T, detail::pair_space<Space>>::unchecked(p.get(), static_cast<T *>(device));
  }
}

/// The same for a span, region, buffer, registration or vector with a `pinned_allocator`.
template <class Memory, detail::when<detail::layout_of<Memory> == detail::layout::linear> = 0>
basic_span<detail::element_of<Memory>, detail::pair_space<detail::space_type_of<Memory>>>
map(Memory &&memory) {
  static_assert(detail::view_misuse<Memory>::allowed);
  // An empty part may start just past the end of its allocation.
  if (std::size(memory) == 0)
    return {};
  const detail::context_switch inside(detail::context_for(detail::side_of(memory)));
  return {memspace::map(detail::first_element(memory)), std::size(memory)};
}

/// The address that a kernel uses for a pointer, span, region or buffer of any space. What is a
/// device address already is returned as it is, so applying this twice changes nothing.
template <class Memory, detail::when<detail::knows_space<Memory>> = 0>
auto device_side(Memory &&memory) {
  static_assert(detail::view_misuse<Memory>::allowed);
  if constexpr (is_device_accessible_v<detail::space_type_of<Memory>>)
    return detail::view_of(memory).device_side();
  else
    return memspace::map(memory).device_side();
}

/// Asks about a typed pointer, or the first element of a span or buffer.
template <class Memory, detail::when<detail::knows_space<Memory>> = 0>
bool is_mapped(const Memory &memory) {
  return memspace::is_mapped(detail::first_element(memory).get());
}

/// Frees a mapped pair that no buffer owns, through either of its sides. Null does nothing, and
/// anything else that is not the start of such a pair throws.
template <class T, class Space>
void free_mapped(basic_ptr<T, Space> either_side) {
  static_assert(!std::is_same_v<Space, managed_space>,
                "managed memory is no mapped pair; use cudaFree");
  if (!either_side)
    return;
  const detail::location found = detail::locate(either_side.get());
  detail::require(found.is_pair(), "free_mapped", "the address does not belong to a mapped pair");
  check(::cudaFreeHost(found.host), "cudaFreeHost");
}
template <class T, class Space>
void free_mapped(basic_span<T, Space> either_side) {
  free_mapped(either_side.data());
}

MEMSPACE_END_NAMESPACE

#endif
