// Typed owners of OpenCL buffers.
#ifndef MEMSPACE_OPENCL_BUFFER_HPP
#define MEMSPACE_OPENCL_BUFFER_HPP

#include <memspace/opencl/slice.hpp>

#include <cstddef>
#include <initializer_list>
#include <iterator>
#include <type_traits>
#include <utility>

namespace memspace::opencl {

/// Where a buffer is allocated.
enum class space : unsigned char {
  device,
  /// CL_MEM_ALLOC_HOST_PTR, which is page-locked host memory on discrete GPUs.
  pinned
};

/// A move-only buffer of `T` in the context of the queue that it was made with. It holds a
/// reference to that queue, and sends its commands there.
template <class T, space Space>
class basic_buffer : public detail::buffer_base<T> {
  static_assert(std::is_trivially_copyable_v<T> && !std::is_const_v<T>,
                "memspace: buffer elements must be trivially copyable and not const");
  static_assert(!std::is_pointer_v<T>, "memspace: a host pointer means nothing in a buffer");

public:
  /// Empty, and without a queue.
  basic_buffer() = default;
  basic_buffer(basic_buffer &&) noexcept = default;
  basic_buffer &operator=(basic_buffer &&) noexcept = default;
  basic_buffer(const basic_buffer &) = delete;            // a buffer is moved, or copied by from()
  basic_buffer &operator=(const basic_buffer &) = delete; // a buffer is moved, or copied by from()
  ~basic_buffer() = default;

  [[nodiscard]] static basic_buffer uninitialized(cl_command_queue queue, std::size_t count) {
    constexpr cl_mem_flags flags =
        CL_MEM_READ_WRITE | (Space == space::pinned ? CL_MEM_ALLOC_HOST_PTR : 0);
    return basic_buffer(detail::allocate(queue, flags, count, sizeof(T)));
  }

  /// Every byte is zero.
  [[nodiscard]] static basic_buffer zeros(cl_command_queue queue, std::size_t count) {
    auto made = uninitialized(queue, count);
    const unsigned char zero = 0;
    detail::fill(detail::access::region_of(made), &zero, 1).wait();
    return made;
  }

  [[nodiscard]] static basic_buffer filled(cl_command_queue queue, std::size_t count,
                                           const T &value) {
    auto made = uninitialized(queue, count);
    made.fill(value);
    return made;
  }

  /// A copy of anything that `copy_from` takes.
  template <class Range>
  [[nodiscard]] static basic_buffer from(cl_command_queue queue, const Range &source) {
    auto made = uninitialized(queue, std::size(source));
    made.copy_from(source);
    return made;
  }
  [[nodiscard]] static basic_buffer from(cl_command_queue queue, std::initializer_list<T> values) {
    return from<std::initializer_list<T>>(queue, values);
  }

  /// The way in: adds a reference to an existing buffer, after checking its context, size and
  /// space.
  [[nodiscard]] static basic_buffer checked(cl_command_queue queue, cl_mem memory) {
    return basic_buffer(detail::share(queue, memory, Space == space::pinned, sizeof(T)));
  }

  /// The way out. The buffer keeps its reference. An empty buffer gives null.
  cl_mem get() const & noexcept {
    const auto &memory = detail::access::region_of(*this).memory;
    return memory ? memory->get() : nullptr;
  }
  void get() const && = delete; // a temporary buffer releases its memory object at once

private:
  explicit basic_buffer(detail::region whole) noexcept : detail::buffer_base<T>(std::move(whole)) {}
};

template <class T>
using device_buffer = basic_buffer<T, space::device>;
template <class T>
using pinned_buffer = basic_buffer<T, space::pinned>;

} // namespace memspace::opencl

#endif
