// What `launch` refuses at run time, because only the arguments' values show it.
#ifndef MEMSPACE_DETAIL_LAUNCH_CHECKS_HPP
#define MEMSPACE_DETAIL_LAUNCH_CHECKS_HPP

#include <memspace/context.hpp>
#include <memspace/kernel_arg.hpp>

MEMSPACE_BEGIN_NAMESPACE
namespace detail {

template <class Parameter>
constexpr bool can_write() {
  if constexpr (has_space<Parameter> || is_standard_span<Parameter>)
    return !std::is_const_v<typename Parameter::element_type>;
  else
    return std::is_pointer_v<Parameter> && !std::is_const_v<std::remove_pointer_t<Parameter>>;
}

template <class Parameter>
inline constexpr bool is_pointer_parameter =
    std::is_pointer_v<Parameter> || is_typed_pointer<Parameter>;

/// Whether the argument may be NULL, which reaches a template as a plain integer.
template <class Parameter, class Arg>
inline constexpr bool is_null_macro =
    is_pointer_parameter<Parameter> && std::is_same_v<Arg, decltype(NULL)>;

[[noreturn]] inline void refuse_argument(int number, const char *reason) {
  char message[160];
  std::snprintf(message, sizeof message, "argument %d %s", number, reason);
  fail(cudaErrorInvalidValue, "launch", message);
}

MEMSPACE_OPAQUE inline void check_null(int number, long long value) {
  if (value != 0)
    refuse_argument(number, "is an integer, and its parameter a pointer");
}

/// A change of sign alone is let through: -1 is a common way to write an unsigned mask.
template <class Parameter, class Integer>
MEMSPACE_OPAQUE void check_fits(int number, Integer value) {
  if (static_cast<Integer>(static_cast<Parameter>(value)) == value ||
      static_cast<Integer>(static_cast<std::make_signed_t<Parameter>>(value)) == value)
    return;
  char reason[96];
  const bool negative = std::is_signed_v<Integer> && static_cast<long long>(value) < 0;
  const auto bits = static_cast<unsigned long long>(value);
  std::snprintf(reason, sizeof reason, "is %s%llu, which its %zu-bit parameter cannot hold",
                negative ? "-" : "", negative ? 0 - bits : bits, 8 * sizeof(Parameter));
  refuse_argument(number, reason);
}

MEMSPACE_OPAQUE inline void check_reachable(int number, const volatile void *raw) {
  if (space_of(raw) != space::host)
    return;
  int reaches_pageable = 0;
  check(::cudaDeviceGetAttribute(&reaches_pageable, cudaDevAttrPageableMemoryAccess,
                                 context::current().device()),
        "cudaDeviceGetAttribute");
  if (!reaches_pageable)
    refuse_argument(number, "is a span of pageable host memory; copy it to the device");
}

template <class Parameter, class Arg>
void check_argument([[maybe_unused]] int number, [[maybe_unused]] Arg &argument) {
  using type = std::remove_cv_t<Arg>;
  if constexpr (is_null_macro<Parameter, type>) {
    check_null(number, argument);
  } else if constexpr (std::is_integral_v<type> && std::is_integral_v<Parameter>) {
    if constexpr (sizeof(Parameter) < sizeof(type) && !std::is_same_v<Parameter, bool>)
      check_fits<Parameter, type>(number, argument);
  } else if constexpr (is_standard_span<type>) {
    if (!argument.empty())
      check_reachable(number, argument.data());
  }
}

template <class T>
inline constexpr bool is_readonly_span = false;
template <class T>
inline constexpr bool is_readonly_span<readonly_span<T>> = true;

/// The bytes of a span or buffer, and what its parameter may do with them.
struct footprint {
  const volatile void *start = nullptr;
  std::size_t bytes = 0;
  bool readonly = false, writable = false;
};

template <class Parameter, class Arg>
footprint footprint_of([[maybe_unused]] Arg &argument) noexcept {
  if constexpr (knows_space<Arg> && layout_of<Arg> == layout::linear)
    return {addresses::device(first_element(argument)),
            std::size(argument) * sizeof(stored<element_of<Arg>>), is_readonly_span<Parameter>,
            can_write<Parameter>()};
  else
    return {};
}

/// Any write to an output that lies wholly within a `readonly_span` is a fault. One that only
/// overlaps it may be written in its other part alone.
MEMSPACE_OPAQUE inline void check_readonly_is_not_written(const footprint *all, int count) {
  for (int in = 0; in < count; ++in) {
    for (int out = 0; all[in].readonly && out < count; ++out) {
      const std::uintptr_t offset = reinterpret_cast<std::uintptr_t>(all[out].start) -
                                    reinterpret_cast<std::uintptr_t>(all[in].start);
      if (all[out].writable && all[out].bytes != 0 && offset < all[in].bytes &&
          all[out].bytes <= all[in].bytes - offset) {
        char reason[96];
        std::snprintf(reason, sizeof reason,
                      "can write memory that argument %d reads as a readonly_span", in + 1);
        refuse_argument(out + 1, reason);
      }
    }
  }
}

} // namespace detail
MEMSPACE_END_NAMESPACE

#endif
