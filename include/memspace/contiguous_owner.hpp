// What buffers and registrations have in common: access to contiguous memory that they own.
#ifndef MEMSPACE_CONTIGUOUS_OWNER_HPP
#define MEMSPACE_CONTIGUOUS_OWNER_HPP

#include <memspace/span.hpp>

namespace memspace {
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

// Declares an accessor three times: mutable, const, and refused for a temporary, whose view would
// dangle.
// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are parts of a declaration.
#define MEMSPACE_VIEW_ACCESSOR(name, parameters, arguments)                                        \
  auto name parameters & { return this->view().name arguments; }                                   \
  auto name parameters const & { return this->view().name arguments; }                             \
  template <class view_of_a_temporary_owner = void>                                                \
  void name parameters const && = delete;
// NOLINTEND(bugprone-macro-parentheses)

/// A const owner has const elements. The accessors mean what those of `basic_span` do.
template <class Self, class T, class Space>
class contiguous_owner : public owner,
                         public copy_operations<Self, T>,
                         public detail::container_names<T, Space> {
public:
  using element_type = T;
  using space_type = Space;
  using value_type = detail::stored<T>;
  using size_type = std::size_t;
  using difference_type = std::ptrdiff_t;
  static constexpr detail::layout layout = detail::layout::linear;

  size_type size() const noexcept { return view_.size(); }
  size_type size_bytes() const noexcept { return view_.size_bytes(); }
  bool empty() const noexcept { return view_.empty(); }

  basic_span<T, Space> span() & noexcept { return view_; }
  basic_span<const T, Space> span() const & noexcept { return view_; }
  template <class view_of_a_temporary_owner = void>
  void span() const && = delete;

  MEMSPACE_VIEW_ACCESSOR(data, (), ())
  MEMSPACE_VIEW_ACCESSOR(begin, (), ())
  MEMSPACE_VIEW_ACCESSOR(end, (), ())
  MEMSPACE_VIEW_ACCESSOR(subspan, (size_type offset, size_type count = rest), (offset, count))
  MEMSPACE_VIEW_ACCESSOR(first, (size_type count), (count))
  MEMSPACE_VIEW_ACCESSOR(last, (size_type count), (count))
  MEMSPACE_VIEW_ACCESSOR(region, (), ())
  MEMSPACE_VIEW_ACCESSOR(host_side, (), ())
  MEMSPACE_VIEW_ACCESSOR(device_side, (), ())
  basic_ptr<const T, Space> cbegin() const & noexcept { return view_.begin(); }
  basic_ptr<const T, Space> cend() const & noexcept { return view_.end(); }

  typename basic_span<T, Space>::reference operator[](size_type index) noexcept {
    static_assert(!on_device_only, "device memory is dereferenced on the host; copy it first");
    return element(view(), index);
  }
  typename basic_span<const T, Space>::reference operator[](size_type index) const noexcept {
    static_assert(!on_device_only, "device memory is dereferenced on the host; copy it first");
    return element(view(), index);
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

protected:
  contiguous_owner() noexcept = default;
  explicit contiguous_owner(const detail::home &home) noexcept : owner(home) {}

  basic_span<T, Space> view_;

private:
  static constexpr bool on_device_only = std::is_same_v<Space, device_space>;

  basic_span<T, Space> view() noexcept { return view_; }
  basic_span<const T, Space> view() const noexcept { return view_; }

  /// Does not refuse device memory a second time.
  template <class View>
  static typename View::reference element(View view, size_type index) noexcept {
    if constexpr (on_device_only)
      return view.data().get()[index];
    else
      return view[index];
  }
};

} // namespace memspace

#endif
