// Checked kernel arguments for the <<<>>> syntax.
#ifndef MEMSPACE_KERNEL_ARG_HPP
#define MEMSPACE_KERNEL_ARG_HPP

#include <memspace/detail/traits.hpp>

MEMSPACE_BEGIN_NAMESPACE
namespace detail {

/// What is wrong with giving a kernel `Arg` as memory.
template <class Arg>
constexpr auto kernel_memory_misuse() {
  using type = std::decay_t<Arg>;
  if constexpr (std::is_pointer_v<type>) {
    return misuse::raw_pointer_given_to_a_kernel_adopt_it_with_checked_or_unchecked{};
  } else if constexpr (knows_space<type>) {
    using space_type = space_type_of<type>;
    if constexpr (std::is_same_v<space_type, host_space>)
      return misuse::pageable_host_memory_given_to_a_kernel_copy_it_to_the_device{};
    else if constexpr (!is_device_accessible_v<space_type>)
      return misuse::pinned_host_memory_given_to_a_kernel_use_map_or_device_side{};
    else if constexpr (layout_of<type> == layout::opaque)
      return misuse::cuda_array_given_to_a_kernel_pass_a_texture_or_surface_object{};
    else
      return refuse_if<is_temporary_owner<Arg>, misuse::temporary_owner_given_to_a_kernel>{};
  } else if constexpr (is_raw_range<type>) {
    return misuse::host_container_given_to_a_kernel_copy_it_to_a_device_buffer{};
  } else {
    return misuse::argument_is_not_a_typed_pointer_span_or_buffer{};
  }
}

/// The pointer or view that stands for `memory` in a kernel.
template <class Memory>
auto view_of(Memory &memory) noexcept {
  if constexpr (!has_space<Memory>)
    return basic_span<element_of<Memory>, space_type_of<Memory>>(memory);
  else if constexpr (is_owner<Memory>)
    return memory.span();
  else
    return memory;
}

/// The raw device address at which another library's algorithm starts.
template <class Memory>
auto *algorithm_start(Memory &&memory) noexcept {
  using verdict = decltype(kernel_memory_misuse<Memory>());
  static_assert(verdict::allowed);
  static_assert(layout_of<Memory> != layout::pitched, "pitched memory is no range; take a row");
  return addresses::device(first_element(memory));
}

template <class Parameter, class... Forms>
constexpr bool any_converts_to() {
  if constexpr (has_space<Parameter>)
    return is_device_accessible_v<typename plain<Parameter>::space_type> &&
           (std::is_convertible_v<Forms, Parameter> || ...);
  else
    return false;
}
/// Whether `Parameter` is a pointer or view for kernels that one of `Forms` converts to. It is a
/// variable, because nvcc 12.0 may take a constraint that calls a function to be false.
template <class Parameter, class... Forms>
inline constexpr bool takes_any_of = any_converts_to<Parameter, Forms...>();

/// The first of `Forms` that converts to `Parameter`.
template <class Parameter, class Form, class... Forms>
Parameter convert_first([[maybe_unused]] Form form, [[maybe_unused]] Forms... others) noexcept {
  if constexpr (std::is_convertible_v<Form, Parameter>)
    return form;
  else
    return convert_first<Parameter>(others...);
}

/// Stands in for a refused argument, so that one mistake gives one error.
struct refused_argument {
  template <class Parameter>
  operator Parameter() const;
};

} // namespace detail

/// What `kernel_arg` returns. It converts to the kernel's parameter: a plain pointer, or a typed
/// pointer or view, of the same space or of device memory.
template <class View>
class kernel_argument {
  using element = typename View::element_type;
  using pointer = basic_ptr<element, typename View::space_type>;
  using device_view = decltype(std::declval<View>().device_side());

public:
  explicit kernel_argument(View view) noexcept : view_(view) {}

  /// The device address, for a kernel template that deduces `T` from a `T *` parameter.
  element *get() const noexcept { return detail::addresses::device(start()); }
  operator element *() const noexcept { return get(); }

  template <class Parameter, detail::when<detail::takes_any_of<Parameter, View, device_view,
                                                               pointer, device_ptr<element>>> = 0>
  operator Parameter() const noexcept {
    return detail::convert_first<Parameter>(view_, view_.device_side(), start(),
                                            start().device_side());
  }

private:
  pointer start() const noexcept { return detail::first_element(view_); }

  View view_;
};

/// Passes a typed pointer, span, buffer or `managed_vector` inside `<<<>>>`. Memory that a kernel
/// cannot use does not compile. A const buffer gives const elements.
template <class Memory>
auto kernel_arg([[maybe_unused]] Memory &&memory) noexcept {
  using verdict = decltype(detail::kernel_memory_misuse<Memory>());
  static_assert(verdict::allowed);
  if constexpr (detail::is_allowed<verdict>)
    return kernel_argument<decltype(detail::view_of(memory))>(detail::view_of(memory));
  else
    return detail::refused_argument{};
}

MEMSPACE_END_NAMESPACE

#endif
