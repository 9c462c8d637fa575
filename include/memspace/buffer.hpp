// Owners of contiguous memory in each space.
#ifndef MEMSPACE_BUFFER_HPP
#define MEMSPACE_BUFFER_HPP

#include <memspace/contiguous_owner.hpp>
#include <memspace/detail/allocation.hpp>

#include <initializer_list>

MEMSPACE_BEGIN_NAMESPACE

template <class T, class Space>
class basic_buffer;

template <class T>
using host_buffer = basic_buffer<T, host_space>;
template <class T>
using pinned_buffer = basic_buffer<T, pinned_space>;
template <class T>
using mapped_buffer = basic_buffer<T, mapped_space>;
template <class T>
using device_buffer = basic_buffer<T, device_space>;
template <class T>
using managed_buffer = basic_buffer<T, managed_space>;
/// Mapped memory that the host can only write.
template <class T>
using write_combined_buffer = basic_buffer<T, write_combined_space>;

/// A move-only owner of a fixed number of elements. With `void` it owns untyped bytes. A buffer of
/// no elements allocates nothing, and a `host_buffer` needs no GPU.
template <class T, class Space>
class basic_buffer : public contiguous_owner<basic_buffer<T, Space>, T, Space> {
  static_assert(is_bitwise_copyable<std::remove_cv_t<T>>::value,
                "a buffer's elements must be trivially copyable");
  static_assert(!std::is_const_v<T>, "make the buffer const, not its elements");

  using base = contiguous_owner<basic_buffer, T, Space>;
  using stored = detail::stored<T>;

public:
  basic_buffer() noexcept = default;
  basic_buffer(basic_buffer &&other) noexcept : base(other.home_) { this->view_ = other.release(); }
  basic_buffer &operator=(basic_buffer &&other) noexcept {
    const basic_span<T, Space> taken = other.release();
    reset();
    this->view_ = taken;
    this->home_ = other.home_;
    return *this;
  }
  basic_buffer(const basic_buffer &an_owner_is_moved_not_copied) = delete;
  basic_buffer &operator=(const basic_buffer &an_owner_is_moved_not_copied) = delete;
  /// A constructor would not say what the elements start as.
  template <
      class use_uninitialized_zeros_filled_or_from, class... Rest,
      detail::when<!std::is_base_of_v<basic_buffer, use_uninitialized_zeros_filled_or_from>> = 0>
  explicit basic_buffer(const use_uninitialized_zeros_filled_or_from &, const Rest &...) = delete;
  ~basic_buffer() { reset(); }

  [[nodiscard]] static basic_buffer uninitialized(std::size_t size,
                                                  const placement<Space> &where = {}) {
    const std::size_t bytes = detail::checked_product(size, sizeof(stored), "allocate");
    basic_buffer made(where.resolve());
    if (bytes != 0) {
      const detail::context_switch inside(where.has_context() ? detail::live_handle(made.context())
                                                              : nullptr);
      made.view_ = {detail::allocate<T>(bytes, made.home_, where), size};
    }
    return made;
  }

  /// Every byte is zero. Like `filled` and `from`, it is complete on return unless given a stream.
  [[nodiscard]] static basic_buffer zeros(std::size_t size, const placement<Space> &where = {}) {
    basic_buffer made = uninitialized(size, where);
    if (size == 0)
      return made;
    if constexpr (detail::is_filled_on_device<Space>) {
      const detail::context_switch inside(made.context().get());
      check(::cudaMemsetAsync(made.address(), 0, made.size_bytes(), made.home_.stream),
            "cudaMemsetAsync");
      if (!made.home_.ordered)
        detail::wait_for_default_stream();
    } else {
      std::memset(made.address(), 0, made.size_bytes());
    }
    return made;
  }

  [[nodiscard]] static basic_buffer filled(std::size_t size, const stored &value,
                                           const placement<Space> &where = {}) {
    basic_buffer made = uninitialized(size, where);
    made.fill(value);
    return made;
  }

  /// A copy of anything that `copy_from` takes.
  template <class Source>
  [[nodiscard]] static basic_buffer from(const Source &source, const placement<Space> &where = {}) {
    using verdict = detail::copy_misuse<basic_buffer &, const Source &>;
    static_assert(verdict::allowed);
    basic_buffer made;
    if constexpr (detail::is_allowed<verdict>) {
      made = uninitialized(detail::side_of(source).bytes / sizeof(stored), where);
      detail::copy(made, source);
    }
    return made;
  }
  [[nodiscard]] static basic_buffer from(std::initializer_list<stored> values,
                                         const placement<Space> &where = {}) {
    return from<std::initializer_list<stored>>(values, where);
  }

  /// Takes over a whole allocation of this space; for a `host_buffer`, one from malloc. Name the
  /// stream of stream-ordered memory. If this throws, the memory is still the caller's.
  [[nodiscard]] static basic_buffer adopt(basic_span<T, Space> memory,
                                          const placement<Space> &where = {}) {
    basic_buffer made(detail::adopted_home(detail::untyped(memory.data().get()), where));
    made.view_ = memory;
    return made;
  }
  /// Refuses what converts to such a span, but must not be freed by this buffer.
  template <class Memory, class Verdict = detail::adoption_misuse<Memory, Space>,
            detail::when<!detail::is_allowed<Verdict>> = 0>
  static basic_buffer adopt(const Memory &, const placement<Space> & = {}) {
    static_assert(Verdict::allowed);
  }

  /// Gives up the memory, which the caller must free, and leaves the buffer empty.
  [[nodiscard]] basic_span<T, Space> release() noexcept {
    const basic_span<T, Space> memory = this->view_;
    this->view_ = {};
    return memory;
  }

  /// Frees the memory now, and leaves the buffer empty.
  void reset() noexcept {
    detail::deallocate<Space>(address(), this->home_);
    this->view_ = {};
  }

private:
  explicit basic_buffer(const detail::home &home) noexcept : base(home) {}
  void *address() const noexcept { return detail::untyped(this->view_.data().get()); }
};

MEMSPACE_END_NAMESPACE

#endif
