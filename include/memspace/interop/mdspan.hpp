// Multidimensional views that keep the memory space. They are the toolkit's cuda::std::mdspan.
#ifndef MEMSPACE_INTEROP_MDSPAN_HPP
#define MEMSPACE_INTEROP_MDSPAN_HPP

#include <memspace/detail/aggregate.hpp>
#include <memspace/pitched.hpp>

#include <cuda/std/array>
#include <cuda/std/mdspan>

MEMSPACE_BEGIN_NAMESPACE

/// An accessor policy whose handle is a typed pointer, so an element can be reached only where the
/// memory can. It fits std::mdspan too.
template <class T, class Space>
struct accessor {
  using offset_policy = accessor;
  using element_type = T;
  using data_handle_type = basic_ptr<T, Space>;
  using reference = typename data_handle_type::reference;

  constexpr accessor() noexcept = default;
  template <class U, class From,
            detail::when<detail::views_as<U, T> && detail::space_converts<From, Space>> = 0>
  MEMSPACE_HOST_DEVICE constexpr accessor(accessor<U, From>) noexcept {}

  MEMSPACE_HOST_DEVICE constexpr reference access(data_handle_type p,
                                                  std::size_t i) const noexcept {
    return p[i];
  }
  MEMSPACE_HOST_DEVICE constexpr data_handle_type offset(data_handle_type p,
                                                         std::size_t i) const noexcept {
    return p + static_cast<std::ptrdiff_t>(i);
  }
};

template <class T, class Space, class Extents, class Layout = cuda::std::layout_right>
using basic_mdspan = cuda::std::mdspan<T, Extents, Layout, accessor<T, Space>>;

template <class T, std::size_t Rank, class Layout = cuda::std::layout_right>
using device_mdspan = basic_mdspan<T, device_space, cuda::std::dextents<std::size_t, Rank>, Layout>;

/// A row-major view of a span or buffer. Throws unless the extents multiply to its size.
template <class Memory, class... Sizes,
          detail::when<detail::layout_of<Memory> == detail::layout::linear> = 0>
auto to_mdspan(Memory &&memory, Sizes... extents) {
  static_assert(detail::view_misuse<Memory>::allowed);
  std::size_t count = 1;
  ((count = detail::checked_product(count, static_cast<std::size_t>(extents), "to_mdspan")), ...);
  detail::require(count == std::size(memory), "to_mdspan", "the extents do not match the size");
  using shape = cuda::std::dextents<std::size_t, sizeof...(Sizes)>;
  return basic_mdspan<detail::element_of<Memory>, detail::space_type_of<Memory>, shape>(
      detail::first_element(memory), shape(static_cast<std::size_t>(extents)...));
}

/// A view of pitched memory, indexed by row and column. Throws unless the pitch is a whole number
/// of elements.
template <class Memory, detail::when<detail::layout_of<Memory> == detail::layout::pitched> = 0>
auto to_mdspan(Memory &&memory) {
  static_assert(detail::view_misuse<Memory>::allowed);
  using element = detail::element_of<Memory>;
  detail::require(memory.pitch() % sizeof(element) == 0, "to_mdspan",
                  "the pitch is not a whole number of elements");
  using shape = cuda::std::dextents<std::size_t, 2>;
  // A stride must be positive even where there are no elements.
  const std::size_t row = memory.pitch() ? memory.pitch() / sizeof(element) : 1;
  const cuda::std::layout_stride::mapping<shape> strided(shape(memory.height(), memory.width()),
                                                         cuda::std::array<std::size_t, 2>{row, 1});
  return basic_mdspan<element, detail::space_type_of<Memory>, shape, cuda::std::layout_stride>(
      detail::first_element(memory), strided);
}

namespace detail {

// `launch` refuses a view of host memory.
template <class T, class Extents, class Layout, class Space>
inline constexpr bool is_host_view<cuda::std::mdspan<T, Extents, Layout, accessor<T, Space>>> =
    !is_device_accessible_v<Space>;

} // namespace detail
MEMSPACE_END_NAMESPACE

#endif
