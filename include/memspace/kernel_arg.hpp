// Checked kernel arguments for the <<<>>> syntax.
#ifndef MEMSPACE_KERNEL_ARG_HPP
#define MEMSPACE_KERNEL_ARG_HPP

#include <memspace/detail/traits.hpp>

namespace memspace {
namespace detail {

/// Whether kernel memory of type `From` in `FromSpace` may become a parameter of `To` in `ToSpace`.
template <class From, class FromSpace, class To, class ToSpace>
inline constexpr bool passes_as =
    std::is_convertible_v<From *, To *> && is_one_of<ToSpace, FromSpace, device_space>;

/// The same for a view, where a base class would have the wrong stride.
template <class From, class FromSpace, class To, class ToSpace>
inline constexpr bool passes_as_view =
    passes_as<From, FromSpace, To, ToSpace> &&
    (std::is_void_v<To> || std::is_same_v<std::remove_cv_t<From>, std::remove_cv_t<To>>);

template <class Arg>
constexpr auto kernel_memory_misuse() {
  using type = std::decay_t<Arg>;
  if constexpr (std::is_pointer_v<type>) {
    return misuse::raw_pointer_given_to_a_kernel_adopt_it_with_checked_or_unchecked{};
  } else if constexpr (has_space<type>) {
    using space_type = typename type::space_type;
    if constexpr (std::is_same_v<space_type, host_space>)
      return misuse::pageable_host_memory_given_to_a_kernel_copy_it_to_the_device{};
    else if constexpr (!is_device_accessible_v<space_type>)
      return misuse::pinned_host_memory_given_to_a_kernel_use_map_or_device_side{};
    else
      return refuse_if<is_owner<type> && !std::is_lvalue_reference_v<Arg>,
                       misuse::temporary_owner_given_to_a_kernel>{};
  } else if constexpr (is_raw_range<type>) {
    return misuse::host_container_given_to_a_kernel_copy_it_to_a_device_buffer{};
  } else {
    return misuse::argument_does_not_convert_to_the_kernel_parameter{};
  }
}

} // namespace detail

/// What `kernel_arg` returns. It converts to the kernel's parameter: a plain or typed pointer or,
/// when the size is known, a span.
template <class T, class Space, bool Sized>
class kernel_argument {
public:
  kernel_argument(basic_ptr<T, Space> data, std::size_t size) noexcept : data_(data), size_(size) {}

  /// The device address, for a kernel template that deduces `T` from a `T *` parameter.
  T *get() const noexcept { return detail::addresses::device(data_); }
  operator T *() const noexcept { return get(); }

  template <class U, class To, detail::when<detail::passes_as<T, Space, U, To>> = 0>
  operator basic_ptr<U, To>() const noexcept {
    return in<To>();
  }
  template <class U, class To, detail::when<Sized && detail::passes_as_view<T, Space, U, To>> = 0>
  operator basic_span<U, To>() const noexcept {
    return basic_span<T, To>(in<To>(), size_);
  }
  template <class U, detail::when<Sized && std::is_same_v<const U, const T>> = 0>
  operator readonly_span<U>() const noexcept {
    return readonly_span<U>(in<device_space>(), size_);
  }

private:
  template <class To>
  basic_ptr<T, To> in() const noexcept {
    if constexpr (std::is_same_v<To, Space>)
      return data_;
    else
      return data_.device_side();
  }

  basic_ptr<T, Space> data_;
  std::size_t size_;
};

namespace detail {

template <class T, class Space, bool Sized>
kernel_argument<T, Space, Sized> to_kernel_argument(basic_ptr<T, Space> data, std::size_t size,
                                                    std::bool_constant<Sized>) noexcept {
  return {data, size};
}

template <class Memory, class = void>
inline constexpr bool is_sized = true;
template <class T, class Space>
inline constexpr bool is_sized<basic_ptr<T, Space>> = false;
// The rows of pitched memory are not one span.
template <class Memory>
inline constexpr bool is_sized<Memory, std::void_t<decltype(&Memory::pitch)>> = false;

template <class Memory>
auto to_kernel_argument(Memory &memory) noexcept {
  if constexpr (is_typed_pointer<plain<Memory>>)
    return to_kernel_argument(memory, 0, std::false_type{});
  else
    return to_kernel_argument(memory.data(), memory.size(),
                              std::bool_constant<is_sized<plain<Memory>>>{});
}

/// Stands in for a refused argument, so that one mistake gives one error.
struct refused_argument {
  template <class Parameter>
  operator Parameter() const;
};

} // namespace detail

/// Passes a typed pointer, span or buffer inside `<<<>>>`. Memory that a kernel cannot use does
/// not compile. A const buffer gives const elements.
template <class Memory>
auto kernel_arg(Memory &&memory) noexcept {
  using verdict = decltype(detail::kernel_memory_misuse<Memory>());
  static_assert(verdict::allowed);
  if constexpr (std::is_same_v<verdict, misuse::none>)
    return detail::to_kernel_argument(memory);
  else
    return detail::refused_argument{};
}

} // namespace memspace

#endif
