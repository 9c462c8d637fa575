// RUN: %verify %s
#include "Inputs/common.h"
#include <cuda.h>
#include <memory>
#include <thread>
#include <vector>

constexpr size_t Count = 1 << 18, Bytes = Count * sizeof(float);
void consume(float);

void pipeline(float *d) {
  std::vector<float> v(4 * Count); cudaStream_t s[4] = {newStream(), newStream(), newStream(), newStream()};
  for (int i = 0; i < 4; ++i) {
    cudaMemcpyAsync(d + i * Count, v.data() + i * Count, Bytes, H2D, s[i]); // expect: memspace-pageable-async-copy "another stream"
    update<<<1, 1, 0, s[i]>>>(d + i * Count);
  }
  cudaDeviceSynchronize();
}
void manyStreams(float *d, int n, size_t each) {
  float *h = (float *)calloc(n, each * sizeof(float));
  cudaStream_t *s = new cudaStream_t[n];
  for (int i = 0; i < n; ++i) cudaStreamCreate(&s[i]);
  for (int i = 0; i < n; ++i) cudaMemcpyAsync(h + each * i, d + each * i, each * sizeof(float), D2H, s[i]); // expect: memspace-pageable-async-copy
}
static void fetch(float *h, CUdeviceptr d, CUstream s) { cuMemcpyDtoHAsync(h, d, Bytes, s); } // expect: memspace-pageable-async-copy
void besideCompute(CUdeviceptr d, float *other, int steps) {
  auto h = std::make_unique<float[]>(Count); cudaStream_t copies = newStream(), compute = newStream();
  for (int i = 0; i < steps; ++i) { fetch(h.get(), d, copies); update<<<1, 1, 0, compute>>>(other); cudaDeviceSynchronize(); }
}
void doubleBuffered(float *d, int steps) {
  static float h[2][Count]; cudaStream_t s[2] = {newStream(), newStream()};
  for (int i = 0; i < steps; ++i) {
    cudaStreamSynchronize(s[i % 2]);
    cudaMemcpyAsync(d + i % 2 * Count, h[i % 2], Bytes, H2D, s[i % 2]); // expect: memspace-pageable-async-copy
  }
}
void wrongPointer(float *d) {
  float *h = (float *)calloc(Count, sizeof(float)), *locked = pinnedFloats(Count);
  memcpy(locked, h, Bytes);
  cudaMemcpyAsync(d, h, Bytes, H2D, newStream()); // expect: memspace-pageable-async-copy "pass the page-locked copy"
  cudaFreeHost(locked);
}
void workers(float *d, int steps) {
  std::thread([=] {
    cudaStream_t s = newStream();
    for (int i = 0; i < steps; ++i) { float h; cudaMemcpyAsync(&h, d, sizeof h, D2H, s); cudaStreamSynchronize(s); } // expect: memspace-pageable-async-copy "other threads"
  }).join();
}

// No overlap is lost, or too little.
void once(float *d, float *other) { static float h[Count]; cudaMemcpyAsync(d, h, Bytes, H2D, newStream()); update<<<1, 1, 0, newStream()>>>(other); }
void onceEach(CUdeviceptr d) { static float h[Count]; auto put = [&] { cuMemcpyHtoDAsync(d, h, Bytes, newStream()); d += Bytes; }; put(); put(); }
void small(float *d, int steps) { float h[4] = {}; cudaStream_t a = newStream(), b = newStream(); for (int i = 0; i < steps; ++i) { cudaMemcpyAsync(d, h, sizeof h, H2D, a); update<<<1, 1, 0, b>>>(d + 4); } }
void smallArray(float *d, int steps, size_t bytes) { float h[64] = {}; cudaStream_t a = newStream(), b = newStream(); for (int i = 0; i < steps; ++i) { cudaMemcpyAsync(d, h, bytes, H2D, a); update<<<1, 1, 0, b>>>(d + 64); } }
void waitedFor(float *d) { static float h[Count]; cudaStream_t s[2] = {newStream(), newStream()}; for (int i = 0; i < 4; ++i) { cudaMemcpyAsync(h, d, Bytes, D2H, s[i % 2]); cudaStreamSynchronize(s[i % 2]); } }
void waitedForUnseen(float *d) { static float h[Count]; cudaStream_t s[2] = {newStream(), newStream()}; for (int i = 0; i < 4; ++i) { cudaMemcpyAsync(h, d, Bytes, D2H, s[i % 2]); consume(0); } }
void oneStream(float *d, int steps) { static float h[Count]; cudaStream_t s = newStream(); for (int i = 0; i < steps; ++i) { cudaMemcpyAsync(d, h, Bytes, H2D, s); update<<<1, 1, 0, s>>>(d); cudaMemcpyAsync(h, d, Bytes, D2H, s); } }
void defaultStream(float *d) { static float h[Count]; cudaStream_t s = newStream(); for (int i = 0; i < 4; ++i) { cudaMemcpyAsync(d, h, Bytes, H2D); update<<<1, 1, 0, s>>>(d); } }
void registered(float *d) { static float h[Count]; cudaHostRegister(h, Bytes, 0); for (int i = 0; i < 4; ++i) cudaMemcpyAsync(d + i * Count, h, Bytes, H2D, newStream()); cudaDeviceSynchronize(); cudaHostUnregister(h); }
void managed(float *d) { float *m = managedFloats(Count); for (int i = 0; i < 4; ++i) cudaMemcpyAsync(d + i * Count, m, Bytes, H2D, newStream()); cudaFree(m); }
