// The handle of an asynchronous copy.
#ifndef MEMSPACE_PENDING_HPP
#define MEMSPACE_PENDING_HPP

#include <memspace/stream.hpp>

MEMSPACE_BEGIN_NAMESPACE

/// A copy that may still be running. Dropping the handle waits for it, so memory that was declared
/// before the handle outlives the copy. Work queued after the copy is not waited for.
class pending_copy {
public:
  /// Nothing is pending.
  pending_copy() noexcept : done_(memspace::event::adopt(nullptr, {})) {}
  /// Whatever `done` was recorded after is pending.
  explicit pending_copy(memspace::event done) noexcept : done_(std::move(done)) {}
  pending_copy(pending_copy &&) noexcept = default;
  /// Waits for the copy that is being replaced.
  pending_copy &operator=(pending_copy other) noexcept {
    std::swap(done_, other.done_);
    return *this;
  }
  ~pending_copy() {
    detail::context_switch inside;
    if (done_.get() && detail::enter_to_release(inside, done_.context()))
      (void)detail::succeeded(::cudaEventSynchronize(done_.get()));
  }

  /// Blocks until the copy has finished, and throws if it failed.
  void wait() {
    if (!done_.get())
      return;
    const detail::context_switch inside(detail::live_handle(done_.context()));
    check(::cudaEventSynchronize(done_.get()), "cudaEventSynchronize");
    (void)detail::succeeded(::cudaEventDestroy(done_.release()));
  }
  /// Whether the copy has finished. Never blocks, and throws if the copy failed.
  bool ready() const { return !done_.get() || done_.ready(); }
  /// Lets the copy run on. The caller must keep both sides alive until it ends.
  void detach() noexcept { const memspace::event dropped = std::move(done_); }

  /// The event that follows the copy, for `stream::wait_for`, or null if nothing is pending.
  cudaEvent_t event() const noexcept { return done_.get(); }

private:
  memspace::event done_;
};

MEMSPACE_END_NAMESPACE

#endif
