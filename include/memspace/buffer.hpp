// Owners of contiguous memory in each space.
#ifndef MEMSPACE_BUFFER_HPP
#define MEMSPACE_BUFFER_HPP

#include <memspace/contiguous_owner.hpp>
#include <memspace/detail/aggregate.hpp>
#include <memspace/detail/allocation.hpp>

#include <initializer_list>

MEMSPACE_BEGIN_NAMESPACE

template <class T, class Space>
class basic_buffer;
template <class T, class Space>
class shared_buffer;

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

/// A move-only owner of contiguous elements. With `void` it owns untyped bytes. A buffer of
/// no elements allocates nothing, and a `host_buffer` needs no GPU.
template <class T, class Space>
class basic_buffer : public contiguous_owner<basic_buffer<T, Space>, T, Space> {
  static_assert(is_bitwise_copyable<std::remove_cv_t<T>>::value,
                "a buffer's elements must be trivially copyable");
  static_assert(!std::is_const_v<T>, "make the buffer const, not its elements");
  static_assert(detail::element_misuse<T, Space>::allowed);

  using base = contiguous_owner<basic_buffer, T, Space>;
  using stored = detail::stored<T>;

public:
  basic_buffer() noexcept = default;
  basic_buffer(basic_buffer &&other) noexcept : base(other.home_), keeper_(other.keeper_) {
    other.keeper_ = nullptr;
    this->view_ = other.take();
  }
  basic_buffer &operator=(basic_buffer &&other) noexcept {
    const basic_span<T, Space> taken = other.take();
    detail::custodian *const keeper = std::exchange(other.keeper_, nullptr);
    reset();
    this->view_ = taken;
    this->home_ = other.home_;
    keeper_ = keeper;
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
    const detail::context_switch inside(
        where.has_context() && bytes != 0 ? detail::live_handle(made.context()) : nullptr);
    made.allocate(size, where.resource());
    return made;
  }

  /// Every byte is zero. Like `filled` and `from`, it is complete on return unless given a stream.
  [[nodiscard]] static basic_buffer zeros(std::size_t size, const placement<Space> &where = {}) {
    basic_buffer made = uninitialized(size, where);
    made.zero_from(0);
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
    if constexpr (detail::is_allowed<verdict>) {
      basic_buffer made = uninitialized(detail::side_of(source).bytes / sizeof(stored), where);
      detail::copy(made, source);
      return made;
    } else {
      return {};
    }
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
  /// Takes over any memory of this space. `deleter(T *)` is called once, in the buffer's context,
  /// after waiting for that context, or for the stream if one is named. It must not throw.
  template <class Deleter, class = decltype(std::declval<Deleter &>()(std::declval<T *>()))>
  [[nodiscard]] static basic_buffer adopt(basic_span<T, Space> memory, Deleter deleter,
                                          const placement<Space> &where = {}) {
    basic_buffer made(detail::adopted_home(detail::untyped(memory.data().get()), where));
    made.keeper_ = new detail::deleter_custodian<T, Deleter>(std::move(deleter));
    made.view_ = memory;
    return made;
  }
  /// Refuses what converts to such a span, but must not be freed by this buffer.
  template <class Memory, class Verdict = detail::adoption_misuse<Memory, Space>,
            detail::when<!detail::is_allowed<Verdict>> = 0>
  static basic_buffer adopt(const Memory &, const placement<Space> & = {}) {
    static_assert(Verdict::allowed);
  }

  /// Moves the elements that fit to a new allocation, made as this one was, and zeros the rest.
  /// Pointers and spans into the buffer are then invalid. If this throws, nothing has changed. It
  /// is complete on return, or queued on the stream of stream-ordered memory.
  void resize(std::size_t size) {
    static_assert(detail::copy_misuse<basic_buffer &, basic_buffer &>::allowed);
    if (size == this->size())
      return;
    (void)detail::checked_product(size, sizeof(stored), "resize");
    basic_buffer made(this->home_);
    made.home_.pooled = made.home_.ordered;
    if constexpr (!std::is_same_v<Space, host_space>)
      if (!made.home_.where)
        made.home_.where = memspace::context::current();
    const detail::context_switch inside(detail::live_handle(made.context()));
    made.allocate(size, keeper_);
    const std::size_t kept = size < this->size() ? size : this->size();
    detail::side to = detail::side_of(made), from = detail::side_of(*this);
    to.bytes = from.bytes = kept * sizeof(stored);
    // The per-thread stream may be another thread's, which only a blocking copy waits for.
    if (made.home_.ordered && made.home_.stream != cudaStreamPerThread && kept != 0)
      detail::linear_copy::enqueue(to, from, made.home_.stream);
    else
      detail::copy_now<detail::linear_copy>(to, from);
    made.zero_from(kept);
    *this = std::move(made);
  }

  /// Gives up the memory, which the caller must free, and leaves the buffer empty. Refused for
  /// memory that has a deleter or a resource, which alone knows how to free it.
  [[nodiscard]] basic_span<T, Space> release() {
    detail::require(!keeper_, "release", "the memory belongs to a deleter or a memory resource");
    return take();
  }

  /// Frees the memory now, and leaves the buffer empty.
  void reset() noexcept {
    if (keeper_)
      keeper_->dismiss(address(), this->size_bytes(), this->home_);
    else
      detail::deallocate<Space>(address(), this->home_);
    keeper_ = nullptr;
    this->view_ = {};
  }

private:
  template <class, class>
  friend class shared_buffer;

  explicit basic_buffer(const detail::home &home) noexcept : base(home) {}
  void *address() const noexcept { return detail::untyped(this->view_.data().get()); }

  basic_span<T, Space> take() noexcept {
    const basic_span<T, Space> memory = this->view_;
    this->view_ = {};
    return memory;
  }

  /// For a new buffer, in the current context.
  void allocate(std::size_t size, const detail::custodian *resource) {
    if (resource)
      keeper_ = resource->clone();
    if (size == 0)
      return;
    if (!keeper_) {
      this->view_ = {detail::allocate<T, Space>(size * sizeof(stored), this->home_), size};
      return;
    }
    const detail::location found =
        keeper_->allocate(size * sizeof(stored), alignof(stored), Space::kind, this->home_);
    this->view_ = {detail::addresses::join<basic_ptr<T, Space>>(static_cast<T *>(found.host),
                                                                static_cast<T *>(found.device)),
                   size};
  }

  void zero_from(std::size_t first) {
    if (first == this->size())
      return;
    void *const start = static_cast<stored *>(address()) + first;
    const std::size_t bytes = (this->size() - first) * sizeof(stored);
    if constexpr (detail::is_filled_on_device<Space>) {
      const detail::context_switch inside(this->context().get());
      check(::cudaMemsetAsync(start, 0, bytes, this->home_.stream), "cudaMemsetAsync");
      if (!this->home_.ordered)
        detail::wait_for_default_stream();
    } else {
      std::memset(start, 0, bytes);
    }
  }

  detail::custodian *keeper_ = nullptr;
};

MEMSPACE_END_NAMESPACE

#endif
