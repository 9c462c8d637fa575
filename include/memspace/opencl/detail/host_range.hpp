// The host side of a transfer: a contiguous range, a mapping or a view of one.
#ifndef MEMSPACE_OPENCL_DETAIL_HOST_RANGE_HPP
#define MEMSPACE_OPENCL_DETAIL_HOST_RANGE_HPP

#include <memspace/opencl/detail/storage.hpp>

#include <cstddef>
#include <cstring>
#include <iterator>
#include <type_traits>
#include <utility>

#if __cplusplus >= 202002L && __has_include(<ranges>)
#include <ranges>
#endif

namespace memspace::opencl::detail {

template <class T>
using plain = std::remove_cv_t<std::remove_reference_t<T>>;

/// The base of mappings and their views.
struct mapped_range {};
/// The base of those that the host may not read.
struct write_only_range : mapped_range {};
/// The base of ranges that do not own their elements.
struct borrowed_range {};

/// Reaches what the public types keep from their users.
struct access {
  template <class Range>
  static auto elements(const Range &range) noexcept {
    return range.data_;
  }
  template <class Buffer>
  static const auto &region_of(const Buffer &buffer) noexcept {
    return buffer.region_;
  }
  template <class Made, class... Args>
  static Made make(Args &&...args) {
    return Made(std::forward<Args>(args)...);
  }
};

template <class Range, class = void>
inline constexpr bool has_host_data = false;
template <class Range>
inline constexpr bool
    has_host_data<Range, std::void_t<decltype(std::data(std::declval<Range &>())),
                                     decltype(std::size(std::declval<Range &>()))>> =
        std::is_pointer_v<decltype(std::data(std::declval<Range &>()))>;

template <class Range>
inline constexpr bool is_host_range =
    has_host_data<Range> || std::is_base_of_v<mapped_range, plain<Range>>;

template <class Range>
auto host_data(Range &range) noexcept {
  if constexpr (std::is_base_of_v<mapped_range, plain<Range>>)
    return access::elements(range);
  else
    return std::data(range);
}

template <class Range>
using host_element = std::remove_pointer_t<decltype(host_data(std::declval<Range &>()))>;

/// Whether the elements of an argument that was deduced as `Range &&` outlive the call.
template <class Range>
inline constexpr bool outlives_call =
#ifdef __cpp_lib_ranges
    std::ranges::enable_borrowed_range<plain<Range>> ||
#endif
    std::is_lvalue_reference_v<Range> || std::is_base_of_v<borrowed_range, plain<Range>>;

/// Says why a copy from `Source` elements to `Destination` elements does not compile.
template <class Source, class Destination>
constexpr bool check_copy() {
  constexpr bool same = std::is_same_v<std::remove_cv_t<Source>, std::remove_cv_t<Destination>>;
  static_assert(same, "memspace: a copy needs the same element type on both sides");
  static_assert(!std::is_const_v<Destination>,
                "memspace: cannot copy into const elements or a read mapping");
  return same && !std::is_const_v<Destination>;
}

template <class Source, class Destination>
void copy_on_host(const Source &source, Destination &destination) {
  static_assert(!std::is_base_of_v<write_only_range, Source>,
                "memspace: a write mapping cannot be read");
  if constexpr (check_copy<host_element<const Source>, host_element<Destination>>()) {
    const std::size_t count = std::size(source);
    require_same_size(count, std::size(destination), "copy");
    if (count != 0)
      std::memmove(host_data(destination), host_data(source), count * sizeof(*host_data(source)));
  }
}

} // namespace memspace::opencl::detail

#endif
