// std::span over typed memory. Needs C++20.
//
// The other way needs no header: a std::span is a contiguous host range, so it converts to a
// host_span and takes part in copies.
#ifndef MEMSPACE_INTEROP_STD_SPAN_HPP
#define MEMSPACE_INTEROP_STD_SPAN_HPP

#include <memspace/readonly_span.hpp>

#include <ranges>
#include <span>

MEMSPACE_BEGIN_NAMESPACE

/// A std::span of a span or buffer that the host may read. An untyped region gives std::byte.
template <class Memory, detail::when<detail::layout_of<Memory> == detail::layout::linear> = 0>
auto to_std_span(Memory &&memory) noexcept {
  static_assert(is_host_accessible_v<detail::space_type_of<Memory>>,
                "a std::span would let the host read device or write-combined memory");
  static_assert(detail::view_misuse<Memory>::allowed);
  using declared = detail::element_of<Memory>;
  using element = std::conditional_t<std::is_void_v<declared>,
                                     detail::as_const_as<declared, std::byte>, declared>;
  return std::span<element>(static_cast<element *>(detail::first_element(memory).get()),
                            std::size(memory));
}

MEMSPACE_END_NAMESPACE

// Iterators outlive the span that gave them.
template <class T, class Space>
inline constexpr bool std::ranges::enable_borrowed_range<memspace::basic_span<T, Space>> = true;

#endif
