// CUB's device-wide algorithms on typed memory.
#ifndef MEMSPACE_INTEROP_CUB_HPP
#define MEMSPACE_INTEROP_CUB_HPP

#include <memspace/buffer.hpp>
#include <memspace/kernel_arg.hpp>

#include <cub/util_type.cuh>

MEMSPACE_BEGIN_NAMESPACE

/// An input or output of a CUB algorithm. It takes what `kernel_arg` takes, and gives a plain
/// pointer, because CUB vectorises loads only through those.
template <class Memory>
auto *cub_iterator(Memory &&memory) noexcept {
  return detail::algorithm_start(static_cast<Memory &&>(memory));
}

/// The pair that CUB's sorts alternate between. Throws unless both have the same size.
template <class Memory>
auto cub_double_buffer(Memory &current, Memory &alternate) {
  detail::require(current.size() == alternate.size(), "cub_double_buffer", "the sizes differ");
  return cub::DoubleBuffer<detail::element_of<Memory>>(memspace::cub_iterator(current),
                                                       memspace::cub_iterator(alternate));
}

/// Calls `algorithm(void *scratch, std::size_t &bytes)` twice, as CUB asks: for the size, then with
/// scratch memory that is allocated and freed in the order of `on`. The algorithm must use that
/// stream too. It does not wait, and throws if either call fails.
template <class Algorithm>
void run_cub(Algorithm algorithm, stream_ref on = {}) {
  const detail::context_switch inside(detail::stream_handle_context(on.get()));
  std::size_t bytes = 0;
  check(algorithm(static_cast<void *>(nullptr), bytes), "CUB's size query");
  // Null would be taken for another query.
  auto scratch = device_buffer<void>::uninitialized(bytes ? bytes : 1, on);
  check(algorithm(scratch.data().get(), bytes), "CUB's algorithm");
  // On the per-thread default stream, the buffer's destructor would wait.
  check(::cudaFreeAsync(scratch.release().data().get(), on.get()), "cudaFreeAsync");
}

MEMSPACE_END_NAMESPACE

#endif
