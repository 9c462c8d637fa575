// Scoped host access to a buffer.
#ifndef MEMSPACE_OPENCL_MAPPING_HPP
#define MEMSPACE_OPENCL_MAPPING_HPP

#include <memspace/opencl/pending.hpp>
#include <memspace/opencl/view.hpp>

#include <cstddef>
#include <type_traits>
#include <utility>

namespace memspace::opencl {

/// What the host may do through a mapping.
enum class map_access : unsigned char { read, write, read_write };

/// A buffer's elements, mapped into host memory until this object is destroyed. It keeps the buffer
/// and its queue alive. Whatever points into it can be had only from a named mapping.
template <class T, map_access Access>
class [[nodiscard]] basic_mapping
    : std::conditional_t<Access == map_access::write, detail::write_only_range,
                         detail::mapped_range> {
  static constexpr bool readable = Access != map_access::write;
  using element = std::conditional_t<Access == map_access::read, const T, T>;

public:
  using value_type = T;
  using reference = std::conditional_t<readable, element &, detail::write_only_reference<T>>;
  using iterator = detail::mapped_iterator<element, reference>;
  using view_type = std::conditional_t<readable, mapped_view<element>, write_only_view<T>>;

  /// Maps nothing.
  basic_mapping() = default;
  basic_mapping(basic_mapping &&other) noexcept { swap(other); }
  basic_mapping &operator=(basic_mapping other) noexcept {
    swap(other);
    return *this;
  }
  ~basic_mapping() {
    try {
      unmap();
    } catch (...) { // NOLINT(bugprone-empty-catch): callers who want the error call unmap().
    }
  }

  std::size_t size() const noexcept { return region_.bytes / sizeof(T); }
  bool empty() const noexcept { return size() == 0; }

  reference operator[](std::size_t index) const & noexcept {
    return static_cast<reference>(data_[index]);
  }
  iterator begin() const & noexcept { return iterator(data_); }
  iterator end() const & noexcept { return iterator(data_ + size()); }
  element *data() const & noexcept { return view().data(); }
  view_type view() const & noexcept { return detail::access::make<view_type>(data_, size()); }
  view_type subview(std::size_t offset, std::size_t count) const & {
    return view().subview(offset, count);
  }

  void operator[](std::size_t) const && = delete;           // a temporary mapping unmaps at once
  void begin() const && = delete;                           // a temporary mapping unmaps at once
  void end() const && = delete;                             // a temporary mapping unmaps at once
  void data() const && = delete;                            // a temporary mapping unmaps at once
  void view() const && = delete;                            // a temporary mapping unmaps at once
  void subview(std::size_t, std::size_t) const && = delete; // a temporary mapping unmaps at once

  /// Copies a host range of the same size into the mapping.
  template <class Range>
  void copy_from(const Range &source) const {
    detail::copy_on_host(source, *this);
  }
  /// Copies the mapping into a host range of the same size.
  template <class Range>
  void copy_to(Range &&destination) const {
    detail::copy_on_host(*this, destination);
  }

  /// Ends the mapping early and leaves it empty. Like the destructor, it returns once the buffer
  /// has the host's writes; unlike the destructor, it reports a failure.
  void unmap() {
    const detail::region ended = std::exchange(region_, {});
    // Other threads are refused these elements until the buffer has them back.
    const detail::storage::ticket held = std::move(ticket_);
    void *address = const_cast<T *>(std::exchange(data_, nullptr));
    if (!address)
      return;
    detail::enqueue(ended.queue.get(), "clEnqueueUnmapMemObject", [&](auto queue, auto event) {
      return clEnqueueUnmapMemObject(queue, ended.memory->get(), address, 0, nullptr, event);
    }).wait();
  }

private:
  friend detail::access;

  basic_mapping(detail::region region, cl_map_flags flags) : region_(std::move(region)) {
    if (region_.bytes == 0)
      return;
    cl_command_queue queue = detail::in_order(region_.queue.get());
    ticket_ = region_.memory->add_mapping(
        {region_.offset, region_.offset + region_.bytes,
         Access == map_access::read ? detail::use::read : detail::use::write});
    cl_int code = CL_SUCCESS;
    data_ = static_cast<element *>(clEnqueueMapBuffer(queue, region_.memory->get(), CL_TRUE, flags,
                                                      region_.offset, region_.bytes, 0, nullptr,
                                                      nullptr, &code));
    check(code, "clEnqueueMapBuffer");
  }

  void swap(basic_mapping &other) noexcept {
    std::swap(region_, other.region_);
    std::swap(ticket_, other.ticket_);
    std::swap(data_, other.data_);
  }

  detail::region region_;
  detail::storage::ticket ticket_;
  element *data_ = nullptr;
};

template <class T>
using read_mapping = basic_mapping<T, map_access::read>;
template <class T>
using write_mapping = basic_mapping<T, map_access::write>;
template <class T>
using read_write_mapping = basic_mapping<T, map_access::read_write>;

} // namespace memspace::opencl

#endif
