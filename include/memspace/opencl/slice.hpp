// The operations that buffers and their slices have in common.
#ifndef MEMSPACE_OPENCL_SLICE_HPP
#define MEMSPACE_OPENCL_SLICE_HPP

#include <memspace/opencl/detail/commands.hpp>
#include <memspace/opencl/mapping.hpp>

#include <cstddef>
#include <iterator>
#include <type_traits>
#include <utility>
#include <vector>

namespace memspace::opencl {

template <class T>
class buffer_slice;

/// Asks `map_write` not to fetch the old contents. Every element must then be written.
struct discard_t {
  explicit discard_t() = default;
};
inline constexpr discard_t discard{};

namespace detail {

/// The base of buffers and slices.
struct buffer_range {};
template <class Range>
inline constexpr bool is_buffer_range = std::is_base_of_v<buffer_range, plain<Range>>;

/// The elements of a buffer or slice, const if either it or they are.
template <class Range>
using buffer_element = std::conditional_t<std::is_const_v<std::remove_reference_t<Range>>,
                                          const typename plain<Range>::element_type,
                                          typename plain<Range>::element_type>;

/// Every command here follows those already on the queue, and all but the `_async` ones wait.
template <class T>
class buffer_base : buffer_range {
public:
  using element_type = T;
  using value_type = std::remove_const_t<T>;

  std::size_t size() const noexcept { return region_.bytes / sizeof(T); }
  std::size_t size_bytes() const noexcept { return region_.bytes; }
  bool empty() const noexcept { return region_.bytes == 0; }
  cl_command_queue queue() const noexcept { return region_.queue.get(); }
  cl_context context() const { return queue_info<cl_context>(queue(), CL_QUEUE_CONTEXT); }

  void operator[](std::size_t) const = delete; // the host reaches a buffer only through a mapping
  void operator*() const = delete;             // the host reaches a buffer only through a mapping
  void operator->() const = delete;            // the host reaches a buffer only through a mapping
  T *begin() const = delete;                   // the host reaches a buffer only through a mapping
  T *end() const = delete;                     // the host reaches a buffer only through a mapping
  T *data() const = delete;                    // the host reaches a buffer only through a mapping

  /// Some of the elements. Throws unless they lie within this range.
  buffer_slice<T> slice(std::size_t offset, std::size_t count) {
    return access::make<buffer_slice<T>>(part(offset, count));
  }
  buffer_slice<const T> slice(std::size_t offset, std::size_t count) const {
    return access::make<buffer_slice<const T>>(part(offset, count));
  }

  /// The same elements, worked on by another queue of the same context.
  buffer_slice<T> on(cl_command_queue other) {
    return access::make<buffer_slice<T>>(with_queue(other));
  }
  buffer_slice<const T> on(cl_command_queue other) const {
    return access::make<buffer_slice<const T>>(with_queue(other));
  }

  read_mapping<value_type> map_read() const { return map<map_access::read>(CL_MAP_READ); }
  write_mapping<value_type> map_write() { return map<map_access::write>(CL_MAP_WRITE); }
  write_mapping<value_type> map_write(discard_t) {
    return map<map_access::write>(CL_MAP_WRITE_INVALIDATE_REGION);
  }
  read_write_mapping<value_type> map_read_write() {
    return map<map_access::read_write>(CL_MAP_READ | CL_MAP_WRITE);
  }

  /// Copies from a buffer, slice, mapping, view or contiguous host range of the same size.
  template <class Range>
  void copy_from(const Range &source) {
    start_copy_from(source).wait();
  }
  /// Copies to a buffer, slice, mapping, view or contiguous host range of the same size.
  template <class Range>
  void copy_to(Range &&destination) const {
    start_copy_to(destination).wait();
  }

  template <class Range>
  [[nodiscard]] pending_copy copy_from_async(Range &&source) {
    static_assert(is_buffer_range<Range> || outlives_call<Range>,
                  "memspace: a non-blocking copy would outlive this temporary");
    return start_copy_from(source);
  }
  template <class Range>
  [[nodiscard]] pending_copy copy_to_async(Range &&destination) const {
    static_assert(is_buffer_range<Range> || outlives_call<Range>,
                  "memspace: a non-blocking copy would outlive this temporary");
    return start_copy_to(destination);
  }

  void fill(const value_type &value) {
    static_assert(!std::is_const_v<T>, "memspace: cannot fill const elements");
    if constexpr (is_fill_pattern(sizeof(T))) {
      detail::fill(region_, &value, sizeof(T)).wait();
    } else {
      auto mapping = map_write(discard);
      for (auto element : mapping)
        element = value;
      mapping.unmap();
    }
  }

  std::vector<value_type> to_vector() const {
    if constexpr (has_host_data<std::vector<value_type>> &&
                  std::is_default_constructible_v<value_type>) {
      std::vector<value_type> elements(size());
      copy_to(elements);
      return elements;
    } else {
      const auto mapping = map_read();
      return {mapping.begin(), mapping.end()};
    }
  }

protected:
  buffer_base() = default;
  explicit buffer_base(region whole) noexcept : region_(std::move(whole)) {}
  buffer_base(const buffer_base &) = default;
  buffer_base(buffer_base &&other) noexcept : region_(std::exchange(other.region_, {})) {}
  buffer_base &operator=(const buffer_base &) = default;
  buffer_base &operator=(buffer_base &&other) noexcept {
    region_ = std::exchange(other.region_, {});
    return *this;
  }
  ~buffer_base() = default;

private:
  friend access;

  region part(std::size_t offset, std::size_t count) const {
    require_within(offset, count, size(), "slice");
    return {region_.memory, region_.queue, region_.offset + (offset * sizeof(T)),
            count * sizeof(T)};
  }

  region with_queue(cl_command_queue other) const {
    if (queue_info<cl_context>(other, CL_QUEUE_CONTEXT) != context())
      throw error(CL_INVALID_CONTEXT, "on", "the buffer and the queue have different contexts");
    return {region_.memory, handle(other), region_.offset, region_.bytes};
  }

  template <map_access Access>
  basic_mapping<value_type, Access> map(cl_map_flags flags) const {
    static_assert(Access == map_access::read || !std::is_const_v<T>,
                  "memspace: const elements can be mapped only for reading");
    return access::make<basic_mapping<value_type, Access>>(region_, flags);
  }

  template <class Range>
  pending_copy start_copy_from(Range &source) {
    static_assert(
        is_buffer_range<Range> || is_host_range<Range>,
        "memspace: copy from a buffer, a mapping or a contiguous range, which has a size");
    if constexpr (is_buffer_range<Range>) {
      if constexpr (check_copy<buffer_element<Range>, T>()) {
        require_same_size(source.size(), size(), "copy_from");
        return copy(queue(), access::region_of(source), region_);
      }
    } else if constexpr (is_host_range<Range>) {
      if constexpr (check_copy<host_element<Range>, T>()) {
        require_same_size(std::size(source), size(), "copy_from");
        return write(region_, host_data(source));
      }
    }
    return {};
  }

  template <class Range>
  pending_copy start_copy_to(Range &destination) const {
    static_assert(is_buffer_range<Range> || is_host_range<Range>,
                  "memspace: copy to a buffer, a mapping or a contiguous range, which has a size");
    if constexpr (is_buffer_range<Range>) {
      if constexpr (check_copy<T, buffer_element<Range>>()) {
        require_same_size(size(), destination.size(), "copy_to");
        return copy(queue(), region_, access::region_of(destination));
      }
    } else if constexpr (is_host_range<Range>) {
      if constexpr (check_copy<T, host_element<Range>>()) {
        require_same_size(size(), std::size(destination), "copy_to");
        return read(region_, host_data(destination));
      }
    }
    return {};
  }

  region region_;
};

} // namespace detail

/// Some elements of a buffer, with the buffer's copies and mappings. It keeps the memory alive, so
/// it cannot dangle.
template <class T>
class buffer_slice : public detail::buffer_base<T> {
public:
  buffer_slice() = default;
  template <class U, std::enable_if_t<std::is_same_v<const U, T>, int> = 0>
  buffer_slice(const buffer_slice<U> &other) : buffer_slice(detail::access::region_of(other)) {}

private:
  friend detail::access;
  explicit buffer_slice(detail::region part) noexcept : detail::buffer_base<T>(std::move(part)) {}
};

} // namespace memspace::opencl

#endif
