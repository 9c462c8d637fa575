// Views of contiguous memory that carry its space in their type.
#ifndef MEMSPACE_SPAN_HPP
#define MEMSPACE_SPAN_HPP

#include <memspace/contents.hpp>

MEMSPACE_BEGIN_NAMESPACE

template <class T>
using host_span = basic_span<T, host_space>;
template <class T>
using pinned_span = basic_span<T, pinned_space>;
template <class T>
using mapped_span = basic_span<T, mapped_space>;
template <class T>
using device_span = basic_span<T, device_space>;
template <class T>
using managed_span = basic_span<T, managed_space>;
template <class T>
using write_combined_span = basic_span<T, write_combined_space>;
template <class T>
using write_only_span = basic_span<T, write_only_space>;

/// As a count: all that is left.
inline constexpr std::size_t rest = static_cast<std::size_t>(-1);

namespace detail {

template <class T>
inline constexpr bool is_span = false;
template <class T, class Space>
inline constexpr bool is_span<basic_span<T, Space>> = true;
template <class T>
inline constexpr bool is_span<readonly_span<T>> = true;

/// Whether `Range`, which is no span itself, can be seen as `T` in `Space`.
template <class Range, class T, class Space>
inline constexpr bool is_viewable =
    !is_span<plain<Range>> && layout_of<Range> == layout::linear &&
    views_as<element_of<Range>, T> && space_converts<space_type_of<Range>, Space>;

template <class Range, class Space>
inline constexpr bool is_elsewhere =
    layout_of<Range> == layout::linear && !space_converts<space_type_of<Range>, Space>;

} // namespace detail

/// A typed pointer and a size. Like a pointer it is trivially copyable, does not pass its own
/// constness on, and can be dereferenced only where the memory can. A span of `void` or
/// `const void` is an untyped region, whose size counts bytes.
template <class T, class Space>
class basic_span : detail::access<T, Space>, public copy_operations<basic_span<T, Space>, T> {
  using base = detail::access<T, Space>;
  using addresses = detail::addresses;

public:
  using element_type = T;
  using space_type = Space;
  using value_type = detail::stored<T>;
  using size_type = std::size_t;
  using difference_type = std::ptrdiff_t;
  using pointer = basic_ptr<T, Space>;
  using iterator = pointer;
  using reference = typename base::reference;
  static constexpr detail::layout layout = detail::layout::linear;

  constexpr basic_span() noexcept = default;
  basic_span(const basic_span &) = default;
  basic_span &operator=(const basic_span &) = default;
  template <class U, class From,
            detail::when<detail::views_as<U, T> && detail::space_converts<From, Space>> = 0>
  MEMSPACE_HOST_DEVICE constexpr basic_span(basic_ptr<U, From> data, size_type size) noexcept
      : base(addresses::host(data), addresses::device(data)), size_(size) {}

  /// Conversions only forget, as those of pointers do.
  template <class U, class From,
            detail::when<detail::views_as<U, T> && detail::space_converts<From, Space>> = 0>
  MEMSPACE_HOST_DEVICE constexpr basic_span(basic_span<U, From> other) noexcept
      : basic_span(other.data(), std::is_void_v<T> ? other.size_bytes() : other.size()) {}

  template <class U,
            detail::when<detail::views_as<const U, T> && std::is_same_v<Space, device_space>> = 0>
  MEMSPACE_HOST_DEVICE constexpr basic_span(readonly_span<U> other) noexcept
      : basic_span(other.data(), std::is_void_v<T> ? other.size_bytes() : other.size()) {}

  /// Views a buffer, or a contiguous host range such as a vector.
  template <class Range, detail::when<detail::is_viewable<Range, T, Space>> = 0>
  basic_span(Range &&range) noexcept // NOLINT(bugprone-forwarding-reference-overload)
      : basic_span(
            detail::first_element(range),
            std::size(range) *
                (std::is_void_v<T> ? sizeof(detail::stored<detail::element_of<Range>>) : 1)) {
    static_assert(detail::view_misuse<Range>::allowed);
  }

  // These exist for their short errors, like those of `basic_ptr`.
  template <class a_different_memory_space,
            detail::when<!detail::space_converts<a_different_memory_space, Space>> = 0>
  basic_span(basic_span<T, a_different_memory_space>) = delete;
  template <class a_different_memory_space,
            detail::when<detail::is_elsewhere<a_different_memory_space, Space>> = 0>
  explicit basic_span(const a_different_memory_space &) = delete;
  template <class a_different_memory_space,
            detail::when<detail::is_elsewhere<a_different_memory_space, Space>> = 0>
  basic_span &operator=(const a_different_memory_space &) = delete;
  template <class adopt_a_raw_pointer_with_checked_or_unchecked>
  basic_span(adopt_a_raw_pointer_with_checked_or_unchecked *, size_type) = delete;

  /// Adopts a raw pointer or a CUdeviceptr on the caller's word.
  template <class Raw>
  MEMSPACE_HOST_DEVICE static constexpr basic_span unchecked(Raw raw, size_type size) noexcept {
    return basic_span(pointer::unchecked(raw), size);
  }
  /// The same, after asking the runtime about the first and the last byte.
  template <class Raw>
  static basic_span checked(Raw raw, size_type size) {
    const size_type bytes = detail::checked_product(size, sizeof(value_type), "checked");
    const pointer data = pointer::checked(raw);
    detail::require(data || bytes == 0, "checked", "a null pointer has no elements");
    if (bytes != 0)
      (void)detail::locate_in<Space>(static_cast<char *>(detail::untyped(data.get())) + bytes - 1);
    return basic_span(data, size);
  }

  MEMSPACE_HOST_DEVICE constexpr pointer data() const noexcept {
    return addresses::join<pointer>(this->on_host(), this->on_device());
  }
  MEMSPACE_HOST_DEVICE constexpr size_type size() const noexcept { return size_; }
  MEMSPACE_HOST_DEVICE constexpr size_type size_bytes() const noexcept {
    return size_ * sizeof(value_type);
  }
  MEMSPACE_HOST_DEVICE constexpr bool empty() const noexcept { return size_ == 0; }

  MEMSPACE_HOST_DEVICE constexpr iterator begin() const noexcept { return data(); }
  MEMSPACE_HOST_DEVICE constexpr iterator end() const noexcept {
    return data() + static_cast<difference_type>(size_);
  }
  using base::operator[];
  MEMSPACE_HOST_DEVICE constexpr reference front() const noexcept { return (*this)[0]; }
  MEMSPACE_HOST_DEVICE constexpr reference back() const noexcept { return (*this)[size_ - 1]; }

  /// A part of the span. One that does not fit throws on the host, and traps in a kernel.
  MEMSPACE_HOST_DEVICE basic_span subspan(size_type offset, size_type count = rest) const {
    detail::require(offset <= size_ && (count == rest || count <= size_ - offset), "subspan",
                    "the part lies outside the span");
    using step = std::conditional_t<std::is_void_v<T>, detail::as_const_as<T, char>, T>;
    const pointer start = static_pointer_cast<step>(data()) + static_cast<difference_type>(offset);
    return basic_span(start, count == rest ? size_ - offset : count);
  }
  MEMSPACE_HOST_DEVICE basic_span first(size_type count) const {
    detail::require(count <= size_, "first", "the part lies outside the span");
    return subspan(0, count);
  }
  MEMSPACE_HOST_DEVICE basic_span last(size_type count) const {
    return subspan(size_ - count, count);
  }

  /// The same memory as an untyped region.
  MEMSPACE_HOST_DEVICE constexpr basic_span<detail::as_const_as<T, void>, Space>
  region() const noexcept {
    return *this;
  }
  /// The same memory as elements of `U`. Refused unless its size and alignment fit them.
  template <class U>
  MEMSPACE_HOST_DEVICE basic_span<U, Space> as() const {
    using other = detail::stored<U>;
    detail::require(size_bytes() % sizeof(other) == 0 &&
                        reinterpret_cast<std::uintptr_t>(data().get()) % alignof(other) == 0,
                    "as", "the size or alignment does not fit the new element type");
    return {reinterpret_pointer_cast<U>(data()), size_bytes() / sizeof(other)};
  }

  /// The same memory as the host alone sees it.
  MEMSPACE_HOST_DEVICE constexpr basic_span<T, detail::host_side_space<Space>>
  host_side() const noexcept {
    return {data().host_side(), size_};
  }
  /// The same memory as a kernel alone sees it.
  MEMSPACE_HOST_DEVICE constexpr device_span<T> device_side() const noexcept {
    return {data().device_side(), size_};
  }

  /// Sets every element. It is ordered like a blocking copy.
  void fill(const value_type &value) const {
    static_assert(detail::copy_misuse<basic_span, host_span<value_type>>::allowed);
    detail::fill<Space>(detail::side_of(*this), value);
  }
  /// Queues the setting of every element of device or managed memory. `value` is read at once.
  void fill_async(const value_type &value, stream_ref on = {}) const {
    static_assert(detail::async_fill_misuse<T, Space>::allowed);
    detail::fill_later(detail::side_of(*this), value, on.get());
  }

  /// One element, by a blocking copy. The index is checked.
  auto load(size_type index) const {
    static_assert(detail::copy_misuse<host_span<value_type>, basic_span>::allowed);
    return detail::load_at(*this, index);
  }
  void store(size_type index, const value_type &value) const {
    static_assert(detail::copy_misuse<basic_span, host_span<value_type>>::allowed);
    detail::store_at(*this, index, value);
  }

private:
  size_type size_ = 0;
};

template <class T, class Space>
basic_span(basic_ptr<T, Space>, std::size_t) -> basic_span<T, Space>;
template <class Range, detail::when<detail::layout_of<Range> == detail::layout::linear> = 0>
basic_span(Range &&) -> basic_span<detail::element_of<Range>, detail::space_type_of<Range>>;

MEMSPACE_END_NAMESPACE

#endif
