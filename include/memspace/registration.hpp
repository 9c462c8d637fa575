// Page-locking existing host memory for a scope.
#ifndef MEMSPACE_REGISTRATION_HPP
#define MEMSPACE_REGISTRATION_HPP

#include <memspace/contiguous_owner.hpp>
#include <memspace/placement.hpp>

MEMSPACE_BEGIN_NAMESPACE

/// Registers pageable memory, and unregisters it when destroyed. In between it is used like a
/// `pinned_buffer`. The memory must outlive it and stay where it is: do not resize a vector.
template <class T>
class registration : public contiguous_owner<registration<T>, T, pinned_space> {
  using base = contiguous_owner<registration, T, pinned_space>;

public:
  registration() noexcept = default;
  /// `memory` is a contiguous host range, `host_span` or `host_buffer`. It may be empty.
  template <class Range, detail::when<detail::layout_of<Range> == detail::layout::linear &&
                                      !std::is_same_v<detail::plain<Range>, registration>> = 0>
  explicit registration(
      Range &&memory,
      const placement<pinned_space> &where = {}) // NOLINT(bugprone-forwarding-reference-overload)
      : base(where.resolve()) {
    static_assert(std::is_same_v<detail::space_type_of<Range>, host_space>,
                  "only pageable memory can be registered");
    static_assert(detail::view_misuse<Range>::allowed);
    if constexpr (std::is_same_v<detail::space_type_of<Range>, host_space>)
      lock(memory, where.is_portable() ? cudaHostRegisterPortable : 0);
  }

  registration(registration &&other) noexcept : base(other.home_) { this->view_ = other.release(); }
  registration &operator=(registration &&other) noexcept {
    const pinned_span<T> taken = other.release();
    reset();
    this->view_ = taken;
    this->home_ = other.home_;
    return *this;
  }
  registration(const registration &an_owner_is_moved_not_copied) = delete;
  registration &operator=(const registration &an_owner_is_moved_not_copied) = delete;
  ~registration() { reset(); }

  /// Leaves the memory registered; the caller must unregister it.
  [[nodiscard]] pinned_span<T> release() noexcept { return std::exchange(this->view_, {}); }

  /// Unregisters the memory now.
  void reset() noexcept {
    void *const raw = detail::untyped(release().data().get());
    detail::context_switch inside;
    if (raw && detail::enter_to_release(inside, this->context()))
      (void)detail::succeeded(::cudaHostUnregister(raw));
  }

private:
  void lock(host_span<T> memory, unsigned flags) {
    if (memory.empty())
      return;
    const detail::context_switch inside(detail::live_handle(this->context()));
    void *const raw = detail::untyped(memory.data().get());
    flags |= cudaHostRegisterMapped;
    cudaError_t status = ::cudaHostRegister(raw, memory.size_bytes(), flags);
    // Const memory may lie in read-only pages, which need a flag that not every device supports.
    if (std::is_const_v<T> && status != cudaErrorHostMemoryAlreadyRegistered &&
        !detail::succeeded(status))
      status = ::cudaHostRegister(raw, memory.size_bytes(), flags | cudaHostRegisterReadOnly);
    check(status, "cudaHostRegister");
    this->view_ = pinned_span<T>::unchecked(memory.data().get(), memory.size());
  }
};

template <class Range>
registration(Range &&) -> registration<detail::element_of<Range>>;
template <class Range>
registration(Range &&, const placement<pinned_space> &) -> registration<detail::element_of<Range>>;

MEMSPACE_END_NAMESPACE

#endif
