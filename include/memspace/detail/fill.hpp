// Filling memory with an element of any size, without a kernel, so that it works in a .cpp file.
#ifndef MEMSPACE_DETAIL_FILL_HPP
#define MEMSPACE_DETAIL_FILL_HPP

#include <memspace/detail/transfer.hpp>

MEMSPACE_BEGIN_NAMESPACE
namespace detail {

inline bool is_one_byte_repeated(const unsigned char *value, std::size_t size) noexcept {
  return std::memcmp(value, value + 1, size - 1) == 0;
}

/// Never reads `to`, which may be write-combined.
template <std::size_t Size>
void fill_on_host(void *to, std::size_t bytes, const unsigned char *value) noexcept {
  if (is_one_byte_repeated(value, Size))
    std::memset(to, *value, bytes);
  else
    for (std::size_t done = 0; done < bytes; done += Size)
      std::memcpy(static_cast<char *>(to) + done, value, Size);
}

/// The device fills by writing a few elements, at most this many bytes, and then doubling them.
inline constexpr std::size_t seed_limit = 16384;

inline std::size_t seed_bytes(std::size_t element, std::size_t total) noexcept {
  const std::size_t most = element < seed_limit ? seed_limit / element * element : element;
  return total < most ? total : most;
}

inline std::size_t bytes_in_row(const side &memory) noexcept {
  return memory.row_bytes ? memory.row_bytes : memory.bytes;
}

/// Queues copies of the first `done` bytes over the rest of their row, and of that over the others.
inline void repeat_seed(const side &to, std::size_t done, cudaStream_t stream) {
  char *const start = static_cast<char *>(to.address);
  for (const std::size_t bytes = bytes_in_row(to); done < bytes;) {
    const std::size_t step = done < bytes - done ? done : bytes - done;
    check(::cudaMemcpyAsync(start + done, start, step, cudaMemcpyDeviceToDevice, stream),
          "cudaMemcpyAsync");
    done += step;
  }
  for (std::size_t rows = 1; rows < to.height;) {
    const std::size_t step = rows < to.height - rows ? rows : to.height - rows;
    check(::cudaMemcpy2DAsync(start + rows * to.pitch, to.pitch, start, to.pitch, to.row_bytes,
                              step, cudaMemcpyDeviceToDevice, stream),
          "cudaMemcpy2DAsync");
    rows += step;
  }
}

/// Reads no host memory once it has returned, so a graph can capture it. The seed is set in
/// columns, one for each run of equal bytes in the element.
inline void enqueue_fill(const side &to, const unsigned char *value, std::size_t size,
                         cudaStream_t stream) {
  std::size_t done = bytes_in_row(to);
  if (is_one_byte_repeated(value, size)) {
    check(::cudaMemsetAsync(to.address, *value, done, stream), "cudaMemsetAsync");
  } else {
    done = seed_bytes(size, done);
    for (std::size_t first = 0, last = 0; first < size; first = last) {
      while (last < size && value[last] == value[first])
        ++last;
      check(::cudaMemset2DAsync(static_cast<char *>(to.address) + first, size, value[first],
                                last - first, done / size, stream),
            "cudaMemset2DAsync");
    }
  }
  repeat_seed(to, done, stream);
}

/// The same on the default stream, where one upload can write the seed.
template <std::size_t Size>
void fill_on_device(const side &to, const unsigned char *value) {
  if (is_one_byte_repeated(value, Size))
    return enqueue_fill(to, value, Size, nullptr);
  unsigned char seed[Size < seed_limit ? seed_limit : Size];
  const std::size_t done = seed_bytes(Size, bytes_in_row(to));
  fill_on_host<Size>(seed, done, value);
  check(::cudaMemcpy(to.address, seed, done, cudaMemcpyHostToDevice), "cudaMemcpy");
  repeat_seed(to, done, nullptr);
}

/// Whether the device does the filling. Without concurrent managed access, the host must not touch
/// managed memory while any kernel runs.
template <class Space>
inline constexpr bool is_filled_on_device = is_one_of<Space, device_space, managed_space>;

/// Fills linear or pitched memory, in order with the default stream, and waits.
template <class Space, class T>
void fill(const side &to, const T &element) {
  if (to.bytes == 0)
    return;
  // The element may lie in the memory that is being filled.
  unsigned char value[sizeof(T)];
  std::memcpy(value, &reinterpret_cast<const unsigned char &>(element), sizeof(T));
  const context_switch inside(context_for(to));
  settle(to);
  if constexpr (is_filled_on_device<Space>) {
    fill_on_device<sizeof(T)>(to, value);
    wait_for_default_stream();
  } else {
    if constexpr (!std::is_same_v<Space, host_space>)
      wait_for_default_stream();
    const std::size_t row_bytes = bytes_in_row(to);
    for (std::size_t y = 0; y < to.bytes / row_bytes; ++y)
      fill_on_host<sizeof(T)>(static_cast<char *>(to.address) + y * to.pitch, row_bytes, value);
  }
}

template <class T, class Space>
using async_fill_misuse = first_misuse<
    refuse_if<std::is_const_v<T>, misuse::copy_into_const_memory>,
    refuse_if<!is_bitwise_copyable<std::remove_cv_t<T>>::value,
              misuse::copy_of_elements_that_are_not_trivially_copyable>,
    refuse_if<!is_filled_on_device<Space>, misuse::fill_async_needs_device_or_managed_memory>>;

template <class T>
void fill_later(const side &to, const T &element, cudaStream_t stream) {
  if (to.bytes == 0)
    return;
  unsigned char value[sizeof(T)];
  std::memcpy(value, &reinterpret_cast<const unsigned char &>(element), sizeof(T));
  const context_switch inside(context_for(to, to, stream));
  enqueue_fill(to, value, sizeof(T), stream);
}

} // namespace detail
MEMSPACE_END_NAMESPACE

#endif
