// Views of mapped elements.
#ifndef MEMSPACE_OPENCL_VIEW_HPP
#define MEMSPACE_OPENCL_VIEW_HPP

#include <memspace/opencl/detail/host_range.hpp>
#include <memspace/opencl/detail/iterator.hpp>
#include <memspace/opencl/detail/storage.hpp>

#include <cstddef>
#include <type_traits>

namespace memspace::opencl {

/// Elements of a read mapping (`T` is const) or a read-write one. It is an ordinary contiguous
/// range, valid until the mapping ends.
template <class T>
class mapped_view : detail::mapped_range, detail::borrowed_range {
public:
  using element_type = T;
  using value_type = std::remove_const_t<T>;

  mapped_view() = default;
  template <class U, std::enable_if_t<std::is_same_v<const U, T>, int> = 0>
  mapped_view(mapped_view<U> other) noexcept : data_(other.data()), size_(other.size()) {}

  T *data() const noexcept { return data_; }
  std::size_t size() const noexcept { return size_; }
  bool empty() const noexcept { return size_ == 0; }
  T &operator[](std::size_t index) const noexcept { return data_[index]; }
  T *begin() const noexcept { return data_; }
  T *end() const noexcept { return data_ + size_; }

  /// Throws unless the elements lie within this view.
  mapped_view subview(std::size_t offset, std::size_t count) const {
    detail::require_within(offset, count, size_, "subview");
    return {data_ + offset, count};
  }

private:
  friend detail::access;
  mapped_view(T *data, std::size_t size) noexcept : data_(data), size_(size) {}

  T *data_ = nullptr;
  std::size_t size_ = 0;
};

/// Elements of a write mapping, which can be assigned and not read. Valid until the mapping ends.
template <class T>
class write_only_view : detail::write_only_range, detail::borrowed_range {
public:
  using value_type = T;
  using reference = detail::write_only_reference<T>;
  using iterator = detail::mapped_iterator<T, reference>;

  write_only_view() = default;

  T *data() const = delete; // a write mapping cannot be read, so it gives no pointer
  std::size_t size() const noexcept { return size_; }
  bool empty() const noexcept { return size_ == 0; }
  reference operator[](std::size_t index) const noexcept { return reference(data_[index]); }
  iterator begin() const noexcept { return iterator(data_); }
  iterator end() const noexcept { return iterator(data_ + size_); }

  /// Throws unless the elements lie within this view.
  write_only_view subview(std::size_t offset, std::size_t count) const {
    detail::require_within(offset, count, size_, "subview");
    return {data_ + offset, count};
  }

  /// Copies a host range of the same size into these elements.
  template <class Range>
  void copy_from(const Range &source) const {
    detail::copy_on_host(source, *this);
  }

  /// The way out, for a function such as `fread` that only writes through its pointer.
  T *unchecked_data() const noexcept { return data_; }

private:
  friend detail::access;
  write_only_view(T *data, std::size_t size) noexcept : data_(data), size_(size) {}

  T *data_ = nullptr;
  std::size_t size_ = 0;
};

} // namespace memspace::opencl

#if __cplusplus >= 202002L && defined(__cpp_lib_ranges)
template <class T>
inline constexpr bool std::ranges::enable_borrowed_range<memspace::opencl::mapped_view<T>> = true;
template <class T>
inline constexpr bool std::ranges::enable_borrowed_range<memspace::opencl::write_only_view<T>> =
    true;
#endif

#endif
