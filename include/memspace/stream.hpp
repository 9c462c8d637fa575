// Streams and events: small owners, and references that also take raw handles.
#ifndef MEMSPACE_STREAM_HPP
#define MEMSPACE_STREAM_HPP

#include <memspace/detail/foreign_stream.hpp>
#include <memspace/detail/traits.hpp>
#include <memspace/owner.hpp>

MEMSPACE_BEGIN_NAMESPACE

class event;
class stream;
class stream_ref;

namespace detail {

/// The answer of a query call. "Not ready" is no failure.
inline bool is_ready(cudaError_t status, const char *call) {
  if (status == cudaErrorNotReady)
    return false;
  check(status, call);
  return true;
}

template <class T>
inline constexpr bool is_other_stream = !is_one_of<std::decay_t<T>, stream, stream_ref> &&
                                        (is_foreign_stream<T> || converts_to_stream<T>);

} // namespace detail

/// A parameter that takes an `event` or a cudaEvent_t.
class event_ref {
public:
  event_ref(cudaEvent_t raw) noexcept : handle_(raw) {}
  event_ref(const event &owned) noexcept;

  cudaEvent_t get() const noexcept { return handle_; }

private:
  cudaEvent_t handle_;
};

/// A parameter that takes a `stream`, a cudaStream_t, or another library's stream, such as a
/// cuda::stream_ref. The default is the default stream.
class stream_ref {
public:
  constexpr stream_ref() noexcept = default;
  constexpr stream_ref(cudaStream_t raw) noexcept : handle_(raw) {}
  stream_ref(const stream &owned) noexcept;
  template <class view_of_a_temporary_owner = void>
  stream_ref(const stream &&) = delete;
  template <class Other, detail::when<detail::is_other_stream<Other>> = 0>
  stream_ref(Other &&other) // NOLINT(bugprone-forwarding-reference-overload)
      : handle_(detail::with_raw_stream(other)) {
    static_assert(detail::refuse_if < !std::is_lvalue_reference_v<Other> &&
                      !std::is_copy_constructible_v<Other>,
                  misuse::view_of_a_temporary_owner > ::allowed);
  }

  cudaStream_t get() const noexcept { return handle_; }
  operator cudaStream_t() const noexcept { return handle_; }

  /// Blocks until the stream's work has finished.
  void wait() const {
    const detail::context_switch inside(detail::stream_handle_context(handle_));
    check(::cudaStreamSynchronize(handle_), "cudaStreamSynchronize");
  }
  /// Whether the stream's work has finished. Never blocks.
  bool ready() const {
    const detail::context_switch inside(detail::stream_handle_context(handle_));
    return detail::is_ready(::cudaStreamQuery(handle_), "cudaStreamQuery");
  }
  /// Holds back the stream's later work until `other` has happened. Never blocks.
  /// A null event, as a finished `pending_copy` gives, holds nothing back.
  void wait_for(event_ref other) const {
    if (!other.get())
      return;
    const detail::context_switch inside(detail::stream_handle_context(handle_));
    check(::cudaStreamWaitEvent(handle_, other.get(), 0), "cudaStreamWaitEvent");
  }

private:
  cudaStream_t handle_ = nullptr;
};

/// Owns a cudaEvent_t.
class event : public detail::handle_owner<cudaEvent_t> {
public:
  /// Creates an event in the current context, with the flags of cudaEventCreateWithFlags.
  explicit event(unsigned flags = cudaEventDefault) : event(memspace::context::current(), flags) {}
  explicit event(const memspace::context &where, unsigned flags = cudaEventDefault)
      : handle_owner(where ? where : memspace::context::current(), nullptr) {
    const detail::context_switch inside(detail::live_handle(context()));
    cudaEvent_t created = nullptr;
    check(::cudaEventCreateWithFlags(&created, flags), "cudaEventCreateWithFlags");
    handle_ = created;
  }
  event(event &&) noexcept = default;
  event &operator=(event &&) noexcept = default;
  event(const event &an_owner_is_moved_not_copied) = delete;
  event &operator=(const event &an_owner_is_moved_not_copied) = delete;

  /// Takes over an event that was created in `where`.
  [[nodiscard]] static event
  adopt(cudaEvent_t raw, const memspace::context &where = memspace::context::current()) noexcept {
    return {where, raw};
  }

  /// Marks the work queued on `on` so far.
  void record(stream_ref on = {}) {
    const detail::context_switch inside(detail::live_handle(context()));
    check(::cudaEventRecord(handle_, on.get()), "cudaEventRecord");
  }
  /// Blocks until the marked work has finished.
  void wait() const {
    const detail::context_switch inside(detail::live_handle(context()));
    check(::cudaEventSynchronize(handle_), "cudaEventSynchronize");
  }
  /// Whether the marked work has finished. Never blocks.
  bool ready() const {
    const detail::context_switch inside(detail::live_handle(context()));
    return detail::is_ready(::cudaEventQuery(handle_), "cudaEventQuery");
  }
  /// The time from `start` to this event. Both must have happened.
  float milliseconds_since(event_ref start) const {
    const detail::context_switch inside(detail::live_handle(context()));
    float elapsed = 0;
    check(::cudaEventElapsedTime(&elapsed, start.get(), handle_), "cudaEventElapsedTime");
    return elapsed;
  }

private:
  event(const memspace::context &where, cudaEvent_t raw) noexcept : handle_owner(where, raw) {}
};

/// Owns a cudaStream_t. Destroying it does not wait; queued work still runs.
class stream : public detail::handle_owner<cudaStream_t> {
public:
  /// Creates a stream in the current context. Unless `flags` is cudaStreamNonBlocking, it is
  /// ordered with the default stream, and so with blocking copies.
  explicit stream(unsigned flags = cudaStreamDefault, int priority = 0)
      : stream(memspace::context::current(), flags, priority) {}
  explicit stream(const memspace::context &where, unsigned flags = cudaStreamDefault,
                  int priority = 0)
      : handle_owner(where ? where : memspace::context::current(), nullptr) {
    const detail::context_switch inside(detail::live_handle(context()));
    cudaStream_t created = nullptr;
    check(::cudaStreamCreateWithPriority(&created, flags, priority),
          "cudaStreamCreateWithPriority");
    handle_ = created;
  }
  stream(stream &&) noexcept = default;
  stream &operator=(stream &&) noexcept = default;
  stream(const stream &an_owner_is_moved_not_copied) = delete;
  stream &operator=(const stream &an_owner_is_moved_not_copied) = delete;

  /// Takes over a stream that the caller created.
  [[nodiscard]] static stream adopt(cudaStream_t raw) {
    CUctx_st *const where = detail::stream_handle_context(raw);
    detail::require(where != nullptr, "stream::adopt", "a default stream cannot be owned");
    return {raw, where};
  }
  static stream adopt(const stream &an_owner_is_moved_not_adopted) = delete;

  /// For `<<<>>>`, the runtime's calls and other libraries.
  operator cudaStream_t() const & noexcept { return handle_; }
  operator cudaStream_t() const && = delete;
  template <class Own, detail::when<std::is_same_v<Own, stream>> = 0>
  friend cudaError_t
  cudaStreamDestroy(const Own &) noexcept { // NOLINT(readability-identifier-naming)
    static_assert(detail::never<Own>, "a stream destroys its own handle; see release()");
    return cudaErrorInvalidValue;
  }

  /// Blocks until the stream's work has finished.
  void wait() const { live().wait(); }
  /// Whether the stream's work has finished. Never blocks.
  bool ready() const { return live().ready(); }
  /// Holds back the stream's later work until `other` has happened. Never blocks.
  void wait_for(event_ref other) const { live().wait_for(other); }
  /// A new event that marks the work queued so far.
  event record(unsigned flags = cudaEventDefault) const {
    event marker(context(), flags);
    marker.record(*this);
    return marker;
  }

private:
  stream(cudaStream_t raw, const memspace::context &where) noexcept : handle_owner(where, raw) {}

  stream_ref live() const {
    (void)detail::live_handle(context());
    return handle_;
  }
};

inline event_ref::event_ref(const event &owned) noexcept : handle_(owned.get()) {}
inline stream_ref::stream_ref(const stream &owned) noexcept : handle_(owned.get()) {}

MEMSPACE_END_NAMESPACE

#endif
