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

/// Uploads a few elements, then doubles them on the device.
template <std::size_t Size>
void fill_on_device(void *to, std::size_t bytes, const unsigned char *value) {
  if (is_one_byte_repeated(value, Size))
    return check(::cudaMemset(to, *value, bytes), "cudaMemset");
  constexpr std::size_t seed_limit = 16384;
  unsigned char seed[Size < seed_limit ? seed_limit / Size * Size : Size];
  std::size_t done = bytes < sizeof seed ? bytes : sizeof seed;
  fill_on_host<Size>(seed, done, value);
  check(::cudaMemcpy(to, seed, done, cudaMemcpyHostToDevice), "cudaMemcpy");
  while (done < bytes) {
    const std::size_t step = done < bytes - done ? done : bytes - done;
    check(::cudaMemcpy(static_cast<char *>(to) + done, to, step, cudaMemcpyDeviceToDevice),
          "cudaMemcpy");
    done += step;
  }
}

/// Copies the first row of pitched device memory over the others.
inline void repeat_first_row(const side &to) {
  for (std::size_t done = 1; done < to.height;) {
    const std::size_t step = done < to.height - done ? done : to.height - done;
    check(::cudaMemcpy2D(static_cast<char *>(to.address) + done * to.pitch, to.pitch, to.address,
                         to.pitch, to.row_bytes, step, cudaMemcpyDeviceToDevice),
          "cudaMemcpy2D");
    done += step;
  }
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
  const std::size_t row_bytes = to.row_bytes ? to.row_bytes : to.bytes;
  const context_switch inside(context_for(to));
  settle(to);
  if constexpr (is_filled_on_device<Space>) {
    fill_on_device<sizeof(T)>(to.address, row_bytes, value);
    repeat_first_row(to);
    wait_for_default_stream();
  } else {
    if constexpr (!std::is_same_v<Space, host_space>)
      wait_for_default_stream();
    for (std::size_t y = 0; y < to.bytes / row_bytes; ++y)
      fill_on_host<sizeof(T)>(static_cast<char *>(to.address) + y * to.pitch, row_bytes, value);
  }
}

} // namespace detail
MEMSPACE_END_NAMESPACE

#endif
