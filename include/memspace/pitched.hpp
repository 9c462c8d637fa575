// Two-dimensional memory whose rows are a fixed number of bytes apart.
#ifndef MEMSPACE_PITCHED_HPP
#define MEMSPACE_PITCHED_HPP

#include <memspace/buffer.hpp>

MEMSPACE_BEGIN_NAMESPACE

/// `height` rows of `width` elements, `pitch` bytes apart. Copies leave the gaps alone.
template <class T, class Space>
class pitched_span : public copy_operations<pitched_span<T, Space>, T> {
public:
  using element_type = T;
  using space_type = Space;
  using value_type = std::remove_cv_t<T>;
  static constexpr detail::layout layout = detail::layout::pitched;

  constexpr pitched_span() noexcept = default;
  /// Refused if the rows would overlap or be misaligned.
  MEMSPACE_HOST_DEVICE pitched_span(basic_ptr<T, Space> data, std::size_t width, std::size_t height,
                                    std::size_t pitch)
      : data_(data), width_(width), height_(height), pitch_(pitch) {
    detail::require(width <= pitch / sizeof(T) && pitch % alignof(T) == 0, "pitched_span",
                    "the pitch does not fit the rows");
  }
  template <class U, class From,
            detail::when<detail::views_as<U, T> && detail::space_converts<From, Space>> = 0>
  MEMSPACE_HOST_DEVICE constexpr pitched_span(pitched_span<U, From> other) noexcept
      : data_(other.data()), width_(other.width()), height_(other.height()), pitch_(other.pitch()) {
  }
  /// Views a `pitched_buffer`.
  template <class Owner, detail::when<detail::is_owner<Owner> &&
                                      detail::layout_of<Owner> == detail::layout::pitched &&
                                      detail::views_as<detail::element_of<Owner>, T> &&
                                      std::is_same_v<detail::space_type_of<Owner>, Space>> = 0>
  pitched_span(Owner &&memory) noexcept // NOLINT(bugprone-forwarding-reference-overload)
      : pitched_span(memory.span()) {
    static_assert(detail::view_misuse<Owner>::allowed);
  }

  MEMSPACE_HOST_DEVICE constexpr basic_ptr<T, Space> data() const noexcept { return data_; }
  MEMSPACE_HOST_DEVICE constexpr std::size_t width() const noexcept { return width_; }
  MEMSPACE_HOST_DEVICE constexpr std::size_t height() const noexcept { return height_; }
  /// In bytes.
  MEMSPACE_HOST_DEVICE constexpr std::size_t pitch() const noexcept { return pitch_; }
  MEMSPACE_HOST_DEVICE constexpr std::size_t size() const noexcept { return width_ * height_; }
  MEMSPACE_HOST_DEVICE constexpr bool empty() const noexcept { return size() == 0; }

  /// Row `y`, unchecked, so that an element is `span[y][x]`.
  MEMSPACE_HOST_DEVICE basic_span<T, Space> operator[](std::size_t y) const noexcept {
    const auto bytes = reinterpret_pointer_cast<detail::as_const_as<T, char>>(data_);
    return {reinterpret_pointer_cast<T>(bytes + static_cast<std::ptrdiff_t>(y * pitch_)), width_};
  }
  /// Row `y`, which must exist.
  MEMSPACE_HOST_DEVICE basic_span<T, Space> row(std::size_t y) const {
    detail::require(y < height_, "row", "the row lies outside the span");
    return (*this)[y];
  }
  /// The rectangle whose first element is column `x` of row `y`.
  MEMSPACE_HOST_DEVICE pitched_span subspan(std::size_t x, std::size_t y, std::size_t width,
                                            std::size_t height) const {
    detail::require(x <= width_ && width <= width_ - x && y <= height_ && height <= height_ - y,
                    "subspan", "the part lies outside the span");
    return {(*this)[y].data() + static_cast<std::ptrdiff_t>(x), width, height, pitch_};
  }
  /// The same memory as a kernel alone sees it.
  MEMSPACE_HOST_DEVICE pitched_span<T> device_side() const {
    return {data_.device_side(), width_, height_, pitch_};
  }

  /// Sets every element. It is ordered like a blocking copy.
  void fill(const value_type &value) const {
    static_assert(detail::copy_misuse<pitched_span, host_span<value_type>>::allowed);
    detail::fill<Space>(detail::side_of(*this), value);
  }
  /// Queues the same. `value` is read at once.
  void fill_async(const value_type &value, stream_ref on = {}) const {
    static_assert(detail::async_fill_misuse<T, Space>::allowed);
    detail::fill_later(detail::side_of(*this), value, on.get());
  }

private:
  basic_ptr<T, Space> data_;
  std::size_t width_ = 0, height_ = 0, pitch_ = 0;
};

/// A move-only owner of device memory from cudaMallocPitch. Linear memory on the other side of a
/// copy holds the rows one after another.
template <class T>
class pitched_buffer : public owner, public copy_operations<pitched_buffer<T>, T> {
  static_assert(is_bitwise_copyable<T>::value, "a buffer's elements must be trivially copyable");
  static_assert(detail::element_misuse<T, device_space>::allowed);
  using temporary = detail::always<misuse::view_of_a_temporary_owner, T>;

public:
  using element_type = T;
  using space_type = device_space;
  using value_type = T;
  static constexpr detail::layout layout = detail::layout::pitched;

  pitched_buffer() noexcept = default;
  pitched_buffer(pitched_buffer &&other) noexcept : owner(other.home_), view_(other.release()) {}
  pitched_buffer &operator=(pitched_buffer &&other) noexcept {
    const pitched_span<T> taken = other.release();
    reset();
    view_ = taken;
    home_ = other.home_;
    return *this;
  }
  pitched_buffer(const pitched_buffer &an_owner_is_moved_not_copied) = delete;
  pitched_buffer &operator=(const pitched_buffer &an_owner_is_moved_not_copied) = delete;
  ~pitched_buffer() { reset(); }

  [[nodiscard]] static pitched_buffer uninitialized(std::size_t width, std::size_t height,
                                                    const memspace::context &where = {}) {
    const std::size_t row_bytes = detail::checked_product(width, sizeof(T), "allocate");
    const std::size_t bytes = detail::checked_product(row_bytes, height, "allocate");
    pitched_buffer made(where ? where : memspace::context::current());
    void *raw = nullptr;
    std::size_t pitch = row_bytes;
    if (bytes != 0) {
      const detail::context_switch inside(detail::live_handle(where));
      check(::cudaMallocPitch(&raw, &pitch, row_bytes, height), "cudaMallocPitch");
    }
    made.view_ = {device_ptr<T>::unchecked(static_cast<T *>(raw)), width, height, pitch};
    return made;
  }
  /// Every byte is zero.
  [[nodiscard]] static pitched_buffer zeros(std::size_t width, std::size_t height,
                                            const memspace::context &where = {}) {
    pitched_buffer made = uninitialized(width, height, where);
    const detail::context_switch inside(where.get());
    if (!made.empty()) {
      check(::cudaMemset(made.data().get(), 0, made.pitch() * height), "cudaMemset");
      detail::wait_for_default_stream();
    }
    return made;
  }
  [[nodiscard]] static pitched_buffer filled(std::size_t width, std::size_t height, const T &value,
                                             const memspace::context &where = {}) {
    pitched_buffer made = uninitialized(width, height, where);
    made.fill(value);
    return made;
  }
  /// A copy of `source`, which must have `width * height` elements.
  template <class Source>
  [[nodiscard]] static pitched_buffer from(const Source &source, std::size_t width,
                                           std::size_t height,
                                           const memspace::context &where = {}) {
    static_assert(detail::copy_misuse<pitched_buffer &, const Source &>::allowed);
    pitched_buffer made = uninitialized(width, height, where);
    detail::copy(made, source);
    return made;
  }
  /// Takes over a whole allocation. If this throws, the memory is still the caller's.
  [[nodiscard]] static pitched_buffer adopt(pitched_span<T> memory) {
    pitched_buffer made(memory.data() ? detail::context_of(memory.data().get())
                                      : memspace::context::current());
    made.view_ = memory;
    return made;
  }
  static pitched_buffer adopt(const pitched_buffer &) {
    static_assert(detail::adoption_misuse<pitched_buffer, device_space>::allowed);
  }

  /// Gives up the memory, which the caller must free, and leaves the buffer empty.
  [[nodiscard]] pitched_span<T> release() noexcept { return std::exchange(view_, {}); }
  /// Frees the memory now, and leaves the buffer empty.
  void reset() noexcept { detail::deallocate<device_space>(release().data().get(), home_); }

  std::size_t width() const noexcept { return view_.width(); }
  std::size_t height() const noexcept { return view_.height(); }
  /// In bytes.
  std::size_t pitch() const noexcept { return view_.pitch(); }
  std::size_t size() const noexcept { return view_.size(); }
  bool empty() const noexcept { return view_.empty(); }

  // Each view comes mutable, const, and refused for a temporary, which it would outlive.
  pitched_span<T> span() & noexcept { return view_; }
  pitched_span<const T> span() const & noexcept { return view_; }
  pitched_span<T> span() const && { static_assert(temporary::allowed); }

  device_ptr<T> data() & noexcept { return view_.data(); }
  device_ptr<const T> data() const & noexcept { return view_.data(); }
  device_ptr<T> data() const && { static_assert(temporary::allowed); }

  device_span<T> row(std::size_t y) & { return view_.row(y); }
  device_span<const T> row(std::size_t y) const & { return view_.row(y); }
  device_span<T> row(std::size_t) const && { static_assert(temporary::allowed); }

  pitched_span<T> subspan(std::size_t x, std::size_t y, std::size_t width, std::size_t height) & {
    return view_.subspan(x, y, width, height);
  }
  pitched_span<const T> subspan(std::size_t x, std::size_t y, std::size_t width,
                                std::size_t height) const & {
    return view_.subspan(x, y, width, height);
  }
  pitched_span<T> subspan(std::size_t, std::size_t, std::size_t, std::size_t) const && {
    static_assert(temporary::allowed);
  }

  /// Sets every element. It is ordered like a blocking copy.
  void fill(const T &value) { detail::fill<device_space>(detail::side_of(*this), value); }
  /// Queues the same. `value` is read at once.
  void fill_async(const T &value, stream_ref on = {}) & {
    detail::fill_later(detail::side_of(*this), value, on.get());
  }

private:
  explicit pitched_buffer(const memspace::context &where) noexcept : owner(detail::home{where}) {}

  pitched_span<T> view_;
};

MEMSPACE_END_NAMESPACE

#endif
