// Counted references to OpenCL objects.
#ifndef MEMSPACE_OPENCL_DETAIL_HANDLE_HPP
#define MEMSPACE_OPENCL_DETAIL_HANDLE_HPP

#include <memspace/opencl/error.hpp>

#include <utility>

namespace memspace::opencl::detail {

inline cl_int retain(cl_mem object) { return clRetainMemObject(object); }
inline cl_int retain(cl_command_queue object) { return clRetainCommandQueue(object); }
inline cl_int retain(cl_event object) { return clRetainEvent(object); }
inline cl_int release(cl_mem object) { return clReleaseMemObject(object); }
inline cl_int release(cl_command_queue object) { return clReleaseCommandQueue(object); }
inline cl_int release(cl_event object) { return clReleaseEvent(object); }

template <class Object>
class handle {
public:
  handle() = default;
  /// Adds a reference of its own to `object`.
  explicit handle(Object object) noexcept : object_(object) {
    if (object_)
      retain(object_);
  }
  handle(const handle &other) noexcept : handle(other.object_) {}
  handle(handle &&other) noexcept : object_(std::exchange(other.object_, nullptr)) {}
  handle &operator=(handle other) noexcept {
    std::swap(object_, other.object_);
    return *this;
  }
  ~handle() {
    if (object_)
      release(object_);
  }

  Object get() const noexcept { return object_; }
  /// Where a call stores a new reference, for an empty handle to take over.
  Object *receiver() noexcept { return &object_; }

private:
  Object object_ = nullptr;
};

template <class Value>
Value queue_info(cl_command_queue queue, cl_command_queue_info name) {
  Value value{};
  // NOLINTNEXTLINE(bugprone-sizeof-expression): some values are handles, which are pointers.
  check(clGetCommandQueueInfo(queue, name, sizeof(Value), static_cast<void *>(&value), nullptr),
        "clGetCommandQueueInfo");
  return value;
}

/// Makes the next command follow all earlier ones, which an out-of-order queue does not promise.
inline cl_command_queue in_order(cl_command_queue queue) {
  if (queue_info<cl_command_queue_properties>(queue, CL_QUEUE_PROPERTIES) &
      CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE)
    check(clEnqueueBarrierWithWaitList(queue, 0, nullptr, nullptr), "clEnqueueBarrierWithWaitList");
  return queue;
}

} // namespace memspace::opencl::detail

#endif
