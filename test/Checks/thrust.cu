// REQUIRES: cuda
// RUN: %verify %s
#include "Inputs/common.h"
#include <cub/device/device_histogram.cuh>
#include <cub/device/device_reduce.cuh>
#include <thrust/device_free.h>
#include <thrust/device_malloc.h>
#include <thrust/device_vector.h>
#include <thrust/execution_policy.h>
#include <thrust/extrema.h>
#include <thrust/host_vector.h>
#include <thrust/reduce.h>
#include <vector>

using thrust::raw_pointer_cast;

float noPolicy() { float *d = deviceFloats(4), s = thrust::reduce(d, d + 4); cudaFree(d); return s; } // expect: memspace-device-deref
float rawIndex() { thrust::device_vector<float> v(4); return raw_pointer_cast(v.data())[0]; } // expect: memspace-device-deref
void devicePolicy() { std::vector<float> v(4); thrust::fill(thrust::device, v.data(), v.data() + 4, 0.f); } // expect: memspace-host-kernel-arg
void wrappedHost() { float h[4]; thrust::device_ptr<float> p(h); thrust::fill(p, p + 4, 0.f); } // expect: memspace-host-kernel-arg
void hostVector() { thrust::host_vector<float> v(4); update<<<1, 4>>>(v.data()); } // expect: memspace-host-kernel-arg
static float *dangling() { thrust::device_vector<float> v(4); return raw_pointer_cast(&v[0]); }
void outlived() { update<<<1, 4>>>(dangling()); } // expect: memspace-use-after-free
void freedByHand() { thrust::device_vector<float> v(4); cudaFree(v.data().get()); } // expect: memspace-mismatched-free
void wrongRelease() { free(thrust::device_malloc<float>(4).get()); } // expect: memspace-mismatched-free
void hostResult(void *work, size_t bytes, const float *in) { float sum; cub::DeviceReduce::Sum(work, bytes, in, &sum, 4); } // expect: memspace-host-kernel-arg
float largest() { float *d = deviceFloats(4), top = *thrust::max_element(thrust::device, d, d + 4); cudaFree(d); return top; } // expect: memspace-device-deref

// Correct code.
float withPolicy(cudaStream_t s) {
  float *d = deviceFloats(4), h[4] = {};
  thrust::device_ptr<float> p = thrust::device_pointer_cast(d);
  thrust::copy(h, h + 4, p); thrust::copy(p, p + 4, h); std::copy(p, p + 4, h);
  thrust::fill(thrust::cuda::par.on(s), d, d + 4, 1.f);
  p[0] = 2;
  float sum = thrust::reduce(thrust::device, d, d + 4) + thrust::reduce(h, h + 4) + *p;
  thrust::device_free(p);
  return sum;
}
float containers() {
  float h[4] = {};
  thrust::device_vector<float> v(h, h + 4), w = v;
  v.resize(8); v.swap(w);
  update<<<1, 4>>>(raw_pointer_cast(v.data()));
  thrust::host_vector<float> back = v;
  return back[0] + v[1];
}
float elementWaits() { thrust::device_vector<float> v(4); float *m = managedFloats(4); update<<<1, 4>>>(m); float x = v[0]; x += *m; cudaFree(m); return x; }
void twoCalls(const float *in, float *out) {
  void *work = nullptr; size_t bytes = 0;
  cub::DeviceReduce::Sum(work, bytes, in, out, 4);
  cudaMalloc(&work, bytes);
  cub::DeviceReduce::Sum(work, bytes, in, out, 4);
  cudaFree(work);
}

// With par_nosync, an algorithm that returns nothing from the device does not wait.
void noSync(float *out, cudaStream_t s) {
  float *m = managedFloats(8);
  thrust::fill(thrust::cuda::par_nosync.on(s), m, m + 4, 1.f);
  out[0] = m[6];
  out[1] = m[3]; // expect: memspace-unsynchronized-access
  cudaFree(m);
}
void noSyncWaitedFor(float *out, cudaStream_t s) {
  float *m = managedFloats(8);
  thrust::fill(thrust::cuda::par_nosync.on(s), m, m + 4, 1.f);
  cudaStreamSynchronize(s);
  out[0] = m[0];
  thrust::fill(thrust::cuda::par.on(s), m, m + 4, 1.f);
  out[1] = m[0];
  cudaFree(m);
}

// A histogram of several channels takes host arrays of device pointers.
void channels(unsigned char *samples, int *a, int *b, float *edges) {
  int *bins[2] = {a, b}, counts[2] = {3, 3}; float *levels[2] = {edges, edges}; size_t bytes;
  cub::DeviceHistogram::MultiHistogramRange<2, 2>(nullptr, bytes, samples, bins, counts, levels, 8);
  unsigned char onHost[16] = {};
  cub::DeviceHistogram::MultiHistogramRange<2, 2>(a, bytes, onHost, bins, counts, levels, 8); // expect: memspace-host-kernel-arg
}
