// cuBLAS's batched matrix products on tables of typed pointers. <memspace/interop/batched.hpp> has
// the other batched calls.
//
// Argument-dependent lookup finds these when an argument is typed, and finds the real call through
// its handle, so cuBLAS's header is not needed here.
#ifndef MEMSPACE_BATCHED_HPP
#define MEMSPACE_BATCHED_HPP

#include <memspace/kernel_arg.hpp>

MEMSPACE_BEGIN_NAMESPACE
namespace detail {

/// Whether `Arg` is a raw pointer to typed ones, as `get()` gives for a table.
template <class Arg>
inline constexpr bool is_unwrapped_table = false;
template <class Element>
inline constexpr bool is_unwrapped_table<Element *> = !std::is_void_v<raw_entry_of<Element>>;

template <class... Args>
using when_batched = when<((has_space<Args> || is_unwrapped_table<plain<Args>>) || ...)>;

template <class Arg>
decltype(auto) batched_argument(Arg &&argument) noexcept {
  if constexpr (is_unwrapped_table<plain<Arg>>) {
    return reinterpret_cast<raw_entry_of<std::remove_pointer_t<plain<Arg>>> *>(argument);
  } else if constexpr (has_space<Arg>) {
    // A scalar or a status may be on the host. A table is read by kernels.
    using verdict = std::conditional_t<is_typed_pointer<std::remove_cv_t<element_of<Arg>>>,
                                       decltype(kernel_memory_misuse<Arg>()), misuse::none>;
    static_assert(verdict::allowed);
    if constexpr (is_device_accessible_v<space_type_of<Arg>>)
      return converter_of(argument);
    else
      return first_element(argument).get();
  } else {
    return static_cast<Arg &&>(argument);
  }
}

} // namespace detail
MEMSPACE_END_NAMESPACE

#define MEMSPACE_BATCHED(name)                                                                     \
  template <class... Args, detail::when_batched<Args...> = 0>                                      \
  auto name(Args &&...arguments) {                                                                 \
    return name(detail::batched_argument(static_cast<Args &&>(arguments))...);                     \
  }
#define MEMSPACE_BATCHED_FOR_EACH_TYPE(library, operation)                                         \
  MEMSPACE_BATCHED(library##S##operation##Batched)                                                 \
  MEMSPACE_BATCHED(library##D##operation##Batched)                                                 \
  MEMSPACE_BATCHED(library##C##operation##Batched)                                                 \
  MEMSPACE_BATCHED(library##Z##operation##Batched)

// NOLINTBEGIN(readability-identifier-naming): these are the libraries' names.
namespace memspace::runtime {
MEMSPACE_BEGIN_MODE
MEMSPACE_BATCHED_FOR_EACH_TYPE(cublas, gemm)
MEMSPACE_BATCHED(cublasHgemmBatched)
MEMSPACE_BATCHED(cublasGemmBatchedEx)
MEMSPACE_END_MODE
} // namespace memspace::runtime
// NOLINTEND(readability-identifier-naming)

#endif
