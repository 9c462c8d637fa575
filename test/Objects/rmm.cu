// The library's headers are absent in the first run. The others have declarations like theirs.
// RUN: rm -rf %t && mkdir -p %t/.git && cp %s %t && %verify %t/rmm.cu
// RUN: %verify %s -- -isystem %S/Inputs
// RUN: %verify %s -- -I%S/Inputs
#include <rmm/cuda_stream.hpp>
#include <rmm/device_buffer.hpp>
#include <rmm/device_uvector.hpp>
#include <utility>

__global__ void clear(float *v) { v[0] = 0; }
float sink;

void readOnHost(rmm::cuda_stream_view stream) {
  rmm::device_uvector<float> v(8, stream);
  sink = v.element(0, stream);
  sink = v.data()[0]; // expect: memspace-device-deref
}
void readFromAny(rmm::device_buffer &buffer) { sink = *static_cast<float *>(buffer.data()); } // expect: memspace-device-deref
void ownResourceMayBeManaged(rmm::cuda_stream_view stream, rmm::mr::device_memory_resource *resource) {
  rmm::device_uvector<float> v(8, stream, resource);
  sink = v.data()[0];
}

void outlived(rmm::cuda_stream_view stream) {
  float *p;
  {
    rmm::device_uvector<float> v(8, stream);
    p = v.data();
  }
  clear<<<1, 1, 0, stream.value()>>>(p); // expect: memspace-use-after-free
}
rmm::device_uvector<float> made(rmm::cuda_stream_view stream, float *&p) {
  rmm::device_uvector<float> v(8, stream);
  p = v.data();
  return rmm::device_uvector<float>(std::move(v));
}
void movedOut(rmm::cuda_stream_view stream) {
  float *p;
  auto kept = made(stream, p);
  clear<<<1, 1, 0, stream.value()>>>(p);
}
void releasedByHand(rmm::cuda_stream_view stream) {
  rmm::device_buffer buffer(32, stream);
  cudaFree(buffer.data()); // expect: memspace-mismatched-free
}

void twoStreams(float *to) {
  rmm::cuda_stream first, second;
  rmm::device_buffer buffer(32, first.view());
  cudaMemsetAsync(buffer.data(), 0, 32, first.value());
  cudaMemcpyAsync(to, buffer.data(), 32, cudaMemcpyDeviceToDevice, second.value()); // expect: memspace-stream-race
}
void twoStreamsInOrder(float *to) {
  rmm::cuda_stream first, second;
  rmm::device_buffer buffer(32, first.view());
  cudaMemsetAsync(buffer.data(), 0, 32, first.value());
  first.synchronize();
  cudaMemcpyAsync(to, buffer.data(), 32, cudaMemcpyDeviceToDevice, second.value());
}
