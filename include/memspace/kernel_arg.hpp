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

/// A table of device or managed pointers has the layout of one of raw pointers.
template <class Element>
struct raw_entry {
  using type = void;
};
template <class T>
struct raw_entry<device_ptr<T>> {
  using type = T *;
};
template <class T>
struct raw_entry<managed_ptr<T>> {
  using type = T *;
};
template <class Element>
using raw_entry_of = as_const_as<Element, typename raw_entry<std::remove_cv_t<Element>>::type>;

/// Whether `T` is a std::span or a cuda::std::span of any length, which holds a raw pointer.
template <class T, class = void>
inline constexpr bool is_standard_span = false;
template <class T>
inline constexpr bool is_standard_span<T, std::void_t<typename T::element_type, typename T::pointer,
                                                      std::enable_if_t<T::extent == SIZE_MAX>>> =
    true;

template <class Parameter, class View>
constexpr bool fits_standard_span() {
  if constexpr (is_standard_span<Parameter> && layout_of<View> == layout::linear)
    return views_as<typename View::element_type, typename Parameter::element_type>;
  else
    return false;
}
template <class Parameter, class View>
inline constexpr bool takes_as_standard_span = fits_standard_span<Parameter, View>();

/// Converts a pointer or view to a kernel's parameter: a plain pointer, a standard span, or a typed
/// pointer or view, of the same space or of device memory.
template <class View>
class converter {
  using element = typename View::element_type;
  using pointer = basic_ptr<element, typename View::space_type>;
  using device_view = decltype(std::declval<View>().device_side());

public:
  explicit converter(View view) noexcept : view_(view) {}

  /// The device address, for a kernel template that deduces `T` from a `T *` parameter.
  element *get() const noexcept { return addresses::device(start()); }
  operator element *() const noexcept { return get(); }

  template <class Entry,
            when<std::is_pointer_v<Entry> && pointee_converts<raw_entry_of<element>, Entry>> = 0>
  operator Entry *() const noexcept {
    return reinterpret_cast<raw_entry_of<element> *>(get());
  }

  template <class Parameter,
            when<takes_as_standard_span<Parameter, View> ||
                 takes_any_of<Parameter, View, device_view, pointer, device_ptr<element>>> = 0>
  operator Parameter() const noexcept {
    if constexpr (is_standard_span<Parameter>)
      return Parameter(get(), view_.size());
    else
      return convert_first<Parameter>(view_, view_.device_side(), start(), start().device_side());
  }

private:
  pointer start() const noexcept { return first_element(view_); }

  View view_;
};

template <class Memory>
auto converter_of(Memory &memory) noexcept {
  return converter<decltype(view_of(memory))>(view_of(memory));
}

/// Stands in for a refused argument, so that one mistake gives one error.
struct refused_argument {
  template <class Parameter>
  operator Parameter() const;
};

/// A kernel template deduces its arguments from these, as bases of what `kernel_arg` returns.
template <class View, class T = typename View::element_type, layout = layout_of<View>,
          bool Loadable = !std::is_void_v<T> && !std::is_array_v<T>>
struct deducible {
  explicit deducible(View) noexcept {}
};
template <class View, class T>
struct deducible<View, T, layout::linear, true> : basic_span<T, device_space>,
                                                  readonly_span<std::remove_cv_t<T>> {
  explicit deducible(View view) noexcept : deducible({view.data().device_side(), view.size()}, 0) {}

private:
  deducible(basic_span<T, device_space> span, int) noexcept
      : basic_span<T, device_space>(span), readonly_span<std::remove_cv_t<T>>(span) {}
};
template <class View, class T>
struct deducible<View, T, layout::pitched, true> : pitched_span<T, device_space> {
  explicit deducible(View view) noexcept : pitched_span<T, device_space>(view.device_side()) {}
};

} // namespace detail

/// What `kernel_arg` returns. It only converts to the kernel's parameter.
template <class View>
class kernel_argument : public detail::converter<View>, public detail::deducible<View> {
public:
  using space_type = void; ///< Despite its bases, this is no view.

  explicit kernel_argument(View view) noexcept
      : detail::converter<View>(view), detail::deducible<View>(view) {}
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
