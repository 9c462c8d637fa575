// As much of RMM's interface as the tests use. Its containers are inline, and call CUDA.
#pragma once
#include <cuda_runtime_api.h>

namespace rmm {
struct cuda_stream_view { cuda_stream_view(cudaStream_t stream); cudaStream_t value() const; cudaStream_t raw; };
struct cuda_stream {
  cuda_stream();
  ~cuda_stream();
  cudaStream_t value() const;
  cuda_stream_view view() const;
  void synchronize() const;
  cudaStream_t *owned;
};
namespace mr { struct device_memory_resource; }
struct device_async_resource_ref { device_async_resource_ref(mr::device_memory_resource *); void *object, *table; };
namespace mr {
device_async_resource_ref get_current_device_resource_ref();
device_memory_resource *set_current_device_resource(device_memory_resource *new_mr);
} // namespace mr
template <class T> struct device_uvector {
  device_uvector(size_t size, cuda_stream_view stream, device_async_resource_ref mr = mr::get_current_device_resource_ref()) {
    cudaMallocAsync((void **)&first, size * sizeof(T), stream.raw);
  }
  device_uvector(device_uvector &&other);
  ~device_uvector() { cudaFree(first); }
  T *data() { return first; }
  T element(size_t index, cuda_stream_view stream) const;
  T *first;
};
struct device_buffer {
  device_buffer(size_t size, cuda_stream_view stream, device_async_resource_ref mr = mr::get_current_device_resource_ref());
  ~device_buffer();
  void *data();
  void *first;
};
} // namespace rmm
