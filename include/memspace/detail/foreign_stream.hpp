// Other libraries' streams, recognised without their headers.
#ifndef MEMSPACE_DETAIL_FOREIGN_STREAM_HPP
#define MEMSPACE_DETAIL_FOREIGN_STREAM_HPP

#include <memspace/detail/config.hpp>

#include <type_traits>
#include <utility>

MEMSPACE_BEGIN_NAMESPACE
namespace detail {

/// Whether `T` is a class that converts to a cudaStream_t, as RMM's and PyTorch's streams do.
template <class T>
inline constexpr bool converts_to_stream =
    std::conjunction_v<std::is_class<std::remove_reference_t<T>>,
                       std::is_convertible<const T &, cudaStream_t>>;

/// Whether `T` gives its cudaStream_t through `get()` alone, as cuda::stream_ref does.
template <class T, class = cudaStream_t>
inline constexpr bool is_foreign_stream = false;
template <class T>
inline constexpr bool is_foreign_stream<T, decltype(std::declval<const T &>().get())> =
    !converts_to_stream<T>;

/// `argument` itself, or its handle if it is such a stream.
template <class T>
constexpr decltype(auto) with_raw_stream(T &&argument) noexcept {
  if constexpr (is_foreign_stream<T>)
    return argument.get();
  else
    return static_cast<T &&>(argument);
}

} // namespace detail
MEMSPACE_END_NAMESPACE

#endif
