// What buffers and registrations have in common: access to contiguous memory that they own.
#ifndef MEMSPACE_CONTIGUOUS_OWNER_HPP
#define MEMSPACE_CONTIGUOUS_OWNER_HPP

#include <memspace/readonly_span.hpp>

MEMSPACE_BEGIN_NAMESPACE
namespace detail {

/// Generic code, such as GoogleTest's printer, reads whatever has these names.
template <class T, class Space, bool = is_host_accessible_v<Space> && !std::is_void_v<T>>
struct container_names {};
template <class T, class Space>
struct container_names<T, Space, true> {
  using iterator = basic_ptr<T, Space>;
  using const_iterator = basic_ptr<const T, Space>;
  using reference = T &;
  using const_reference = const T &;
};

} // namespace detail

/// A const owner has const elements. The accessors mean what those of `basic_span` do.
template <class Self, class T, class Space>
class contiguous_owner : public owner,
                         public copy_operations<Self, T>,
                         public detail::container_names<T, Space> {
  using span_type = basic_span<T, Space>;
  using const_span_type = basic_span<const T, Space>;
  using host_side_space = detail::host_side_space<Space>;
  using temporary = detail::always<misuse::view_of_a_temporary_owner, T>;

public:
  using element_type = T;
  using space_type = Space;
  using value_type = detail::stored<T>;
  using size_type = std::size_t;
  using difference_type = std::ptrdiff_t;
  using pointer = basic_ptr<T, Space>;
  using const_pointer = basic_ptr<const T, Space>;
  static constexpr detail::layout layout = detail::layout::linear;

  size_type size() const noexcept { return view_.size(); }
  size_type size_bytes() const noexcept { return view_.size_bytes(); }
  bool empty() const noexcept { return view_.empty(); }

  // Each view comes mutable, const, and refused for a temporary, which it would outlive.
  span_type span() & noexcept { return view_; }
  const_span_type span() const & noexcept { return view_; }
  span_type span() const && { static_assert(temporary::allowed); }

  pointer data() & noexcept { return view_.data(); }
  const_pointer data() const & noexcept { return view_.data(); }
  pointer data() const && { static_assert(temporary::allowed); }

  pointer begin() & noexcept { return view_.begin(); }
  const_pointer begin() const & noexcept { return view_.begin(); }
  pointer begin() const && { static_assert(temporary::allowed); }

  pointer end() & noexcept { return view_.end(); }
  const_pointer end() const & noexcept { return view_.end(); }
  pointer end() const && { static_assert(temporary::allowed); }

  span_type subspan(size_type offset, size_type count = rest) & {
    return view_.subspan(offset, count);
  }
  const_span_type subspan(size_type offset, size_type count = rest) const & {
    return view_.subspan(offset, count);
  }
  span_type subspan(size_type, size_type = rest) const && { static_assert(temporary::allowed); }

  span_type first(size_type count) & { return view_.first(count); }
  const_span_type first(size_type count) const & { return view_.first(count); }
  span_type first(size_type) const && { static_assert(temporary::allowed); }

  span_type last(size_type count) & { return view_.last(count); }
  const_span_type last(size_type count) const & { return view_.last(count); }
  span_type last(size_type) const && { static_assert(temporary::allowed); }

  basic_span<detail::as_const_as<T, void>, Space> region() & noexcept { return view_.region(); }
  basic_span<const void, Space> region() const & noexcept { return view_.region(); }
  basic_span<detail::as_const_as<T, void>, Space> region() const && {
    static_assert(temporary::allowed);
  }

  basic_span<T, host_side_space> host_side() & noexcept { return view_.host_side(); }
  basic_span<const T, host_side_space> host_side() const & noexcept { return view_.host_side(); }
  basic_span<T, host_side_space> host_side() const && { static_assert(temporary::allowed); }

  device_span<T> device_side() & noexcept { return view_.device_side(); }
  device_span<const T> device_side() const & noexcept { return view_.device_side(); }
  device_span<T> device_side() const && { static_assert(temporary::allowed); }

  template <class U>
  basic_span<U, Space> as() & {
    return view_.template as<U>();
  }
  template <class U>
  basic_span<const U, Space> as() const & {
    return view_.template as<const U>();
  }
  template <class U>
  basic_span<U, Space> as() const && {
    static_assert(temporary::allowed);
  }

  const_pointer cbegin() const & noexcept { return view_.begin(); }
  const_pointer cbegin() const && { static_assert(temporary::allowed); }

  const_pointer cend() const & noexcept { return view_.end(); }
  const_pointer cend() const && { static_assert(temporary::allowed); }

  typename span_type::reference operator[](size_type index) noexcept {
    static_assert(!on_device_only, "device memory is dereferenced on the host; copy it first");
    return element(view_, index);
  }
  typename const_pointer::reference operator[](size_type index) const noexcept {
    static_assert(!on_device_only, "device memory is dereferenced on the host; copy it first");
    return element<const_span_type>(view_, index);
  }
  decltype(auto) front() noexcept { return (*this)[0]; }
  decltype(auto) front() const noexcept { return (*this)[0]; }
  decltype(auto) back() noexcept { return (*this)[size() - 1]; }
  decltype(auto) back() const noexcept { return (*this)[size() - 1]; }

  /// Sets every element. It is ordered like a blocking copy.
  void fill(const value_type &value) {
    static_assert(detail::refuse_if<std::is_const_v<T>, misuse::copy_into_const_memory>::allowed);
    detail::fill<Space>(detail::side_of(*this), value);
  }
  void fill_async(const value_type &value, stream_ref on = {}) & {
    static_assert(detail::async_fill_misuse<T, Space>::allowed);
    detail::fill_later(detail::side_of(*this), value, on.get());
  }

  auto load(size_type index) const {
    static_assert(detail::copy_misuse<host_span<value_type>, span_type>::allowed);
    return detail::load_at(*this, index);
  }
  void store(size_type index, const value_type &value) {
    static_assert(detail::copy_misuse<span_type, host_span<value_type>>::allowed);
    detail::store_at(*this, index, value);
  }

protected:
  contiguous_owner() noexcept = default;
  explicit contiguous_owner(const detail::home &home) noexcept : owner(home) {}

  basic_span<T, Space> view_;

private:
  static constexpr bool on_device_only = std::is_same_v<Space, device_space>;

  /// Does not refuse device memory a second time.
  template <class View>
  static typename View::reference element(View view, size_type index) noexcept {
    if constexpr (on_device_only)
      return view.data().get()[index];
    else
      return view[index];
  }
};

MEMSPACE_END_NAMESPACE

#endif
