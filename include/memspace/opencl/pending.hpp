// The handle of a non-blocking transfer.
#ifndef MEMSPACE_OPENCL_PENDING_HPP
#define MEMSPACE_OPENCL_PENDING_HPP

#include <memspace/opencl/detail/handle.hpp>

#include <utility>

namespace memspace::opencl {

/// A command that may still be running. Dropping the handle waits for it, so host memory that was
/// declared before the handle outlives the transfer.
class pending_copy {
public:
  /// Nothing is pending.
  pending_copy() = default;
  pending_copy(detail::handle<cl_event> event, const char *call) noexcept
      : event_(std::move(event)), call_(call) {}
  pending_copy(pending_copy &&) noexcept = default;
  /// Waits for the command that is being replaced.
  pending_copy &operator=(pending_copy other) noexcept {
    std::swap(event_, other.event_);
    std::swap(call_, other.call_);
    return *this;
  }
  ~pending_copy() {
    if (cl_event raw = event())
      clWaitForEvents(1, &raw);
  }

  /// Blocks until the command has finished, and throws if it failed.
  void wait() {
    const auto finished = std::move(event_);
    cl_event raw = finished.get();
    if (!raw)
      return;
    const cl_int code = clWaitForEvents(1, &raw);
    // The event knows the cause. The wait says only that there was one, and NVIDIA's may not.
    if (code == CL_SUCCESS || code == CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST)
      status(raw);
    check(code, call_);
  }

  /// Whether the command has finished. Never blocks, and throws if the command failed.
  bool ready() const { return !event() || status(event()) == CL_COMPLETE; }

  /// Lets the command run on. The caller must keep its host memory alive and mapped until it ends.
  void detach() noexcept { event_ = {}; }

  /// The command's event, for a wait list or for profiling, or null if nothing is pending.
  cl_event event() const noexcept { return event_.get(); }

private:
  cl_int status(cl_event raw) const {
    cl_int value = CL_COMPLETE;
    check(clGetEventInfo(raw, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof value, &value, nullptr),
          "clGetEventInfo");
    if (value < 0)
      throw error(value, call_);
    return value;
  }

  detail::handle<cl_event> event_;
  const char *call_ = "";
};

namespace detail {

/// Calls `command(queue, &event)` after the queue's earlier commands, and starts it.
template <class Command>
pending_copy enqueue(cl_command_queue queue, const char *call, Command command) {
  handle<cl_event> event;
  check(command(in_order(queue), event.receiver()), call);
  pending_copy pending(std::move(event), call);
  // Without a flush, polling might never see the command begin.
  check(clFlush(queue), "clFlush");
  return pending;
}

} // namespace detail
} // namespace memspace::opencl

#endif
