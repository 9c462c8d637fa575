// How copies and launches recognise their arguments.
#ifndef MEMSPACE_DETAIL_TRAITS_HPP
#define MEMSPACE_DETAIL_TRAITS_HPP

#include <memspace/misuse.hpp>
#include <memspace/pointer.hpp>

#include <type_traits>
#include <utility>
#include <vector>

// NOLINTBEGIN(bugprone-reserved-identifier, readability-identifier-naming): CUDA's own types.
struct __half;
struct __half2;
struct __nv_bfloat16;
struct __nv_bfloat162;
// NOLINTEND(bugprone-reserved-identifier, readability-identifier-naming)

MEMSPACE_BEGIN_NAMESPACE

template <class T, class Space>
class basic_span;
template <class T>
class readonly_span;
template <class T, class Space = device_space>
class pitched_span;

/// Whether a `T` may be moved between spaces byte by byte. Specialise it for a type that is safe
/// but has a hand-written copy constructor.
template <class T>
struct is_bitwise_copyable : std::is_trivially_copyable<T> {};
template <>
struct is_bitwise_copyable<void> : std::true_type {};
template <>
struct is_bitwise_copyable<__half2> : std::true_type {};
template <>
struct is_bitwise_copyable<__nv_bfloat162> : std::true_type {};

namespace detail {

template <class T>
using plain = std::remove_cv_t<std::remove_reference_t<T>>;

/// `Misuse` if `Condition` holds, otherwise none.
template <bool Condition, class Misuse>
using refuse_if = std::conditional_t<Condition, Misuse, misuse::none>;

/// `Misuse`, but only once a template over `T` is instantiated.
template <class Misuse, class T>
using always = refuse_if<!never<T>, Misuse>;

template <class... Misuses>
struct first_of {
  using type = misuse::none;
};
template <class First, class... Rest>
struct first_of<First, Rest...> {
  using type = First;
};
template <class... Rest>
struct first_of<misuse::none, Rest...> : first_of<Rest...> {};
template <class... Misuses>
using first_misuse = typename first_of<Misuses...>::type;

template <class Verdict>
inline constexpr bool is_allowed = std::is_same_v<Verdict, misuse::none>;

/// Whether the memory of the range `T` ends with it. Arrays are aggregates.
template <class T>
inline constexpr bool is_owner =
    !std::is_trivially_destructible_v<plain<T>> || std::is_aggregate_v<plain<T>>;

/// For the type that a forwarding reference deduced.
template <class T>
inline constexpr bool is_temporary_owner = !std::is_lvalue_reference_v<T> && is_owner<T>;

template <class Range>
using view_misuse = refuse_if<is_temporary_owner<Range>, misuse::view_of_a_temporary_owner>;

/// Whether `T` is one of the library's pointers, views or owners of memory.
template <class T, class = void>
inline constexpr bool has_space = false;
template <class T>
inline constexpr bool has_space<
    T, std::void_t<decltype(plain<T>::space_type::kind), typename plain<T>::element_type>> = true;

template <class Range>
using raw_data = decltype(std::data(std::declval<Range &>()));

/// Whether `T` is a contiguous range that hands out raw pointers: a vector, an array, a string.
template <class T, class = void>
inline constexpr bool is_raw_range = false;
template <class T>
inline constexpr bool
    is_raw_range<T, std::void_t<raw_data<T>, decltype(std::size(std::declval<T &>()))>> =
        std::is_pointer_v<raw_data<T>>;

/// Such a range is pageable, unless it is a vector with one of the library's allocators.
template <class Range, class = void>
struct range_space {
  using type = host_space;
};
template <class T, class Allocator>
struct range_space<std::vector<T, Allocator>, std::void_t<decltype(Allocator::space_type::kind)>> {
  using type = typename Allocator::space_type;
};

/// Whether the type of `T` says which space its elements are in, as that of a plain range does not.
template <class T>
inline constexpr bool knows_space =
    has_space<T> || !std::is_same_v<typename range_space<plain<T>>::type, host_space>;

/// How the elements of a piece of memory lie. The library's types name theirs as `layout`.
enum class layout { none, linear, pitched, opaque };

/// The elements, space and layout of a typed pointer, or of anything that has a size. A const owner
/// has const elements.
template <class Memory, class = void>
struct memory_traits {
  using element = void;
  using space_type = host_space;
  static constexpr layout shape = layout::none;
};
template <class Pointer>
struct memory_traits<Pointer, std::enable_if_t<is_typed_pointer<plain<Pointer>>>> {
  using element = typename plain<Pointer>::element_type;
  using space_type = typename plain<Pointer>::space_type;
  static constexpr layout shape = layout::none;
};
template <class Memory>
struct memory_traits<Memory, std::enable_if_t<is_raw_range<Memory>>> {
  using element = std::remove_pointer_t<raw_data<Memory>>;
  using space_type = typename range_space<plain<Memory>>::type;
  static constexpr layout shape = layout::linear;
};
template <class Memory>
struct memory_traits<Memory,
                     std::enable_if_t<has_space<Memory> && plain<Memory>::layout != layout::none>> {
  using declared = typename plain<Memory>::element_type;
  using element =
      std::conditional_t<is_owner<Memory> && std::is_const_v<std::remove_reference_t<Memory>>,
                         const declared, declared>;
  using space_type = typename plain<Memory>::space_type;
  static constexpr layout shape = plain<Memory>::layout;
};

template <class Memory>
using element_of = typename memory_traits<Memory>::element;
template <class Memory>
using space_type_of = typename memory_traits<Memory>::space_type;
template <class Memory>
inline constexpr layout layout_of = memory_traits<Memory>::shape;

/// What is wrong with a buffer of `Space` taking over `Memory`.
template <class Memory, class Space>
using adoption_misuse = first_misuse<
    refuse_if<is_owner<Memory>, misuse::adoption_of_memory_that_has_an_owner_release_it_first>,
    refuse_if<layout_of<Memory> != layout::none && !std::is_same_v<space_type_of<Memory>, Space> &&
                  !(is_page_locked<Space> && space_converts<space_type_of<Memory>, Space>),
              misuse::adoption_of_memory_of_a_different_memory_space>>;

/// What one element is stored as. Untyped memory is counted in bytes.
template <class T>
using stored = std::conditional_t<std::is_void_v<T>, unsigned char, std::remove_cv_t<T>>;

/// `U`, as const as `T`.
template <class T, class U>
using as_const_as = std::conditional_t<std::is_const_v<T>, const U, U>;

/// Whether elements of `From` may be viewed as `To`. A base class would have the wrong stride.
template <class From, class To>
inline constexpr bool views_as =
    pointee_converts<From, To> &&
    (std::is_void_v<To> || std::is_same_v<std::remove_cv_t<From>, std::remove_cv_t<To>>);

/// The address of the first element of linear or pitched memory, or a typed pointer itself.
template <class Memory>
auto first_element(Memory &memory) noexcept {
  if constexpr (is_typed_pointer<plain<Memory>>)
    return memory;
  else if constexpr (has_space<Memory>)
    return memory.data();
  else
    return basic_ptr<element_of<Memory>, space_type_of<Memory>>::unchecked(std::data(memory));
}

} // namespace detail
MEMSPACE_END_NAMESPACE

#endif
