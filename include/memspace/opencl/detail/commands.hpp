// The untyped commands behind buffers. Sizes have been checked, and empty regions queue nothing.
#ifndef MEMSPACE_OPENCL_DETAIL_COMMANDS_HPP
#define MEMSPACE_OPENCL_DETAIL_COMMANDS_HPP

#include <memspace/opencl/detail/storage.hpp>
#include <memspace/opencl/pending.hpp>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <utility>

namespace memspace::opencl::detail {

inline region allocate(cl_command_queue queue, cl_mem_flags flags, std::size_t count,
                       std::size_t element_size) {
  if (count > SIZE_MAX / element_size)
    throw error(CL_INVALID_BUFFER_SIZE, "clCreateBuffer",
                "the size in bytes of " + std::to_string(count) + " elements overflows");
  auto *context = queue_info<cl_context>(queue, CL_QUEUE_CONTEXT);
  region made{nullptr, handle(queue), 0, count * element_size};
  // OpenCL has no empty buffers.
  if (count != 0) {
    handle<cl_mem> memory;
    cl_int code = CL_SUCCESS;
    *memory.receiver() = clCreateBuffer(context, flags, made.bytes, nullptr, &code);
    check(code, "clCreateBuffer");
    made.memory = std::make_shared<storage>(std::move(memory));
  }
  return made;
}

template <class Value>
Value memory_info(cl_mem memory, cl_mem_info name) {
  Value value{};
  // NOLINTNEXTLINE(bugprone-sizeof-expression): some values are handles, which are pointers.
  check(clGetMemObjectInfo(memory, name, sizeof(Value), static_cast<void *>(&value), nullptr),
        "clGetMemObjectInfo");
  return value;
}

inline region share(cl_command_queue queue, cl_mem memory, bool pinned, std::size_t element_size) {
  if (memory_info<cl_mem_object_type>(memory, CL_MEM_TYPE) != CL_MEM_OBJECT_BUFFER)
    throw error(CL_INVALID_MEM_OBJECT, "checked", "the memory object is not a buffer");
  if (memory_info<cl_context>(memory, CL_MEM_CONTEXT) !=
      queue_info<cl_context>(queue, CL_QUEUE_CONTEXT))
    throw error(CL_INVALID_CONTEXT, "checked", "the buffer and the queue have different contexts");
  if (pinned && !(memory_info<cl_mem_flags>(memory, CL_MEM_FLAGS) & CL_MEM_ALLOC_HOST_PTR))
    throw error(CL_INVALID_MEM_OBJECT, "checked", "a pinned buffer needs CL_MEM_ALLOC_HOST_PTR");
  const auto bytes = memory_info<std::size_t>(memory, CL_MEM_SIZE);
  if (bytes % element_size != 0)
    throw error(CL_INVALID_BUFFER_SIZE, "checked",
                std::to_string(bytes) + " bytes are not a whole number of elements");
  return {std::make_shared<storage>(handle(memory)), handle(queue), 0, bytes};
}

inline pending_copy write(const region &to, const void *from) {
  if (to.bytes == 0)
    return {};
  const char *call = "clEnqueueWriteBuffer";
  cl_mem memory = to.memory->get_for(use::write, call);
  return enqueue(to.queue.get(), call, [&](auto queue, auto event) {
    return clEnqueueWriteBuffer(queue, memory, CL_FALSE, to.offset, to.bytes, from, 0, nullptr,
                                event);
  });
}

inline pending_copy read(const region &from, void *to) {
  if (from.bytes == 0)
    return {};
  const char *call = "clEnqueueReadBuffer";
  cl_mem memory = from.memory->get_for(use::read, call);
  return enqueue(from.queue.get(), call, [&](auto queue, auto event) {
    return clEnqueueReadBuffer(queue, memory, CL_FALSE, from.offset, from.bytes, to, 0, nullptr,
                               event);
  });
}

inline pending_copy copy(cl_command_queue on, const region &from, const region &to) {
  if (from.bytes == 0)
    return {};
  const char *call = "clEnqueueCopyBuffer";
  cl_mem source = from.memory->get_for(use::read, call);
  cl_mem destination = to.memory->get_for(use::write, call);
  return enqueue(on, call, [&](auto queue, auto event) {
    return clEnqueueCopyBuffer(queue, source, destination, from.offset, to.offset, from.bytes, 0,
                               nullptr, event);
  });
}

/// Whether clEnqueueFillBuffer takes a pattern of this size.
constexpr bool is_fill_pattern(std::size_t bytes) {
  return bytes <= 128 && (bytes & (bytes - 1)) == 0;
}

inline pending_copy fill(const region &to, const void *pattern, std::size_t pattern_bytes) {
  if (to.bytes == 0)
    return {};
  const char *call = "clEnqueueFillBuffer";
  cl_mem memory = to.memory->get_for(use::write, call);
  return enqueue(to.queue.get(), call, [&](auto queue, auto event) {
    return clEnqueueFillBuffer(queue, memory, pattern, pattern_bytes, to.offset, to.bytes, 0,
                               nullptr, event);
  });
}

} // namespace memspace::opencl::detail

#endif
