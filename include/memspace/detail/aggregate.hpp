// Looks inside an aggregate for host memory, by trying to brace-initialise it.
#ifndef MEMSPACE_DETAIL_AGGREGATE_HPP
#define MEMSPACE_DETAIL_AGGREGATE_HPP

#include <memspace/detail/traits.hpp>

MEMSPACE_BEGIN_NAMESPACE

/// Specialise it as true for a type that holds host pointers which no kernel follows, such as a
/// struct with a host and a device copy of its data. It may then be in device memory and in
/// launches.
template <class T>
struct carries_host_pointers : std::false_type {};

namespace detail {

template <class T>
constexpr bool find_host_memory();

/// Whether `T` is, or has at any depth, a host pointer, span, buffer or container. It is a
/// variable, because nvcc 12.0 may take a constraint that calls a function to be false.
template <class T>
inline constexpr bool holds_host_memory = find_host_memory<T>();

/// Specialised by the headers that put typed pointers into other libraries' views.
template <class T>
inline constexpr bool is_host_view = false;

/// Initialises any member. An array takes one for each element.
struct any_member {
  template <class T>
  operator T() const;
};

/// Initialises only a member that a kernel may have.
struct kernel_member {
  template <class T, when<!holds_host_memory<T>> = 0>
  operator T() const;

  // Where the conversion is deleted, Clang goes on to initialise the member's own members. Where it
  // is private, nvcc stops with an error.
#if defined(__clang__) && !defined(__NVCC__)
private:
  template <class T, when<holds_host_memory<T>> = 0>
  operator T() const;
#else
  template <class T, when<holds_host_memory<T>> = 0>
  operator T() const = delete;
#endif
};

template <class Member, std::size_t>
using repeated = Member;

template <class T, class Member, class Indices, class = void>
inline constexpr bool takes_members = false;
template <class T, class Member, std::size_t... Index>
inline constexpr bool takes_members<T, Member, std::index_sequence<Index...>,
                                    std::void_t<decltype(T{repeated<Member, Index>{}...})>> = true;

template <class T, class Member, std::size_t Count>
inline constexpr bool takes = takes_members<T, Member, std::make_index_sequence<Count>>;

/// The most initialisers that `T` takes, given that it takes `Known`. The step doubles until it
/// overshoots and then halves, so that a large array costs few tries.
template <class T, std::size_t Known, std::size_t Step = 1, bool Growing = true>
constexpr std::size_t member_count() {
  if constexpr (Step == 0)
    return Known;
  else if constexpr (takes<T, any_member, Known + Step>)
    return member_count<T, Known + Step, (Growing ? Step * 2 : Step / 2), Growing>();
  else
    return member_count<T, Known, Step / 2, false>();
}

/// Members without a default constructor must be given, so few initialisers may be too few.
template <class T, std::size_t Fewest = 1>
constexpr bool has_host_member() {
  constexpr std::size_t give_up = 32;
  if constexpr (takes<T, any_member, Fewest>)
    return !takes<T, kernel_member, member_count<T, Fewest>()>;
  else if constexpr (Fewest < give_up)
    return has_host_member<T, Fewest + 1>();
  else
    return false;
}

template <class T>
constexpr bool find_host_memory() {
  if constexpr (!std::is_class_v<T> || carries_host_pointers<std::remove_cv_t<T>>::value)
    return false;
  else if constexpr (has_space<T>)
    return !is_device_accessible_v<typename T::space_type>;
  else if constexpr (!std::is_aggregate_v<T>)
    return is_host_view<T> || (is_raw_range<T> && is_owner<T>);
  else if constexpr (sizeof(T) >= sizeof(void *) && alignof(T) >= alignof(void *))
    return has_host_member<T>();
  else
    return false;
}

/// Elements of device memory must not hold host pointers. Probing takes an initialiser for each
/// element of an array, so large types are let through.
template <class T, class Space>
constexpr auto find_element_misuse() {
  constexpr std::size_t largest_probed = 4096;
  if constexpr (std::is_same_v<Space, device_space> && std::is_trivially_copyable_v<T> &&
                sizeof(T) <= largest_probed)
    return refuse_if<holds_host_memory<std::remove_all_extents_t<T>>,
                     misuse::host_pointer_in_device_memory_see_carries_host_pointers>{};
  else
    return misuse::none{};
}
template <class T, class Space>
using element_misuse = decltype(find_element_misuse<stored<T>, Space>());

} // namespace detail
MEMSPACE_END_NAMESPACE

#endif
