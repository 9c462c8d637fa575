// How copies and launches recognise their arguments.
#ifndef MEMSPACE_DETAIL_TRAITS_HPP
#define MEMSPACE_DETAIL_TRAITS_HPP

#include <memspace/misuse.hpp>
#include <memspace/pointer.hpp>

#include <type_traits>
#include <utility>
#include <vector>

namespace memspace {

template <class T, class Space>
class basic_span;
template <class T>
class readonly_span;

/// Whether a `T` may be moved between spaces byte by byte. Specialise it for a type that is safe
/// but has a hand-written copy constructor, as `__half2` does.
template <class T>
struct is_bitwise_copyable : std::is_trivially_copyable<T> {};

namespace detail {

template <class T>
using plain = std::remove_cv_t<std::remove_reference_t<T>>;

/// `Misuse` if `Condition` holds, otherwise none.
template <bool Condition, class Misuse>
using refuse_if = std::conditional_t<Condition, Misuse, misuse::none>;

template <class... Misuses>
struct first_of {
  using type = misuse::none;
};
template <class First, class... Rest>
struct first_of<First, Rest...> {
  using type = std::conditional_t<std::is_same_v<First, misuse::none>,
                                  typename first_of<Rest...>::type, First>;
};
template <class... Misuses>
using first_misuse = typename first_of<Misuses...>::type;

/// Whether destroying a `T` may release the memory that it refers to.
template <class T>
inline constexpr bool is_owner = !std::is_trivially_destructible_v<plain<T>>;

/// Whether `T` is one of the library's pointers, views or owners of memory.
template <class T, class = void>
inline constexpr bool has_space = false;
template <class T>
inline constexpr bool has_space<T, std::void_t<decltype(plain<T>::space_type::kind)>> = true;

template <class Range>
using raw_data = decltype(std::data(std::declval<Range &>()));

/// Whether `T` is a contiguous range that hands out raw pointers: a vector, an array, a string.
template <class T, class = void>
inline constexpr bool is_raw_range = false;
template <class T>
inline constexpr bool
    is_raw_range<T, std::void_t<raw_data<T>, decltype(std::size(std::declval<T &>()))>> =
        std::is_pointer_v<raw_data<T>>;

/// Such a range is pageable, unless it uses one of the library's allocators.
template <class Range, class = void>
struct range_space {
  using type = host_space;
};
template <class Range>
struct range_space<Range, std::enable_if_t<has_space<typename Range::allocator_type>>> {
  using type = typename Range::allocator_type::space_type;
};

template <class T>
inline constexpr std::size_t element_size = sizeof(std::conditional_t<std::is_void_v<T>, char, T>);

} // namespace detail
} // namespace memspace

#endif
