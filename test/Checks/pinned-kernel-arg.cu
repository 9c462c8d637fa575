// RUN: %verify %s
#include "Inputs/common.h"
#include <array>
#include <cuda.h>
#include <memory>
#include <vector>

void offset(int n) {
  float *h = pinnedFloats(n), *half = h + n / 2;
  update<<<1, 32>>>(half); // expect: memspace-pinned-kernel-arg "read"
  cudaFreeHost(h);
}
void onlyWritten() {
  float *h = pinnedFloats(32);
  produce<<<1, 32>>>(h); // expect: memspace-pinned-kernel-arg "write"
  cudaFreeHost(h);
}
struct Params { int n; const float *in; float *out; };
__global__ void byStruct(Params p) { p.out[0] = p.in[0]; }
void inStruct() {
  Params p{1, pinnedFloats(1), deviceFloats(1)};
  byStruct<<<1, 1>>>(p); // expect: memspace-pinned-kernel-arg
  cudaFreeHost((void *)p.in); cudaFree(p.out);
}
void launchKernel() {
  float *h = pinnedFloats(32);
  void *args[] = {&h};
  cudaLaunchKernel((void *)update, dim3(1), dim3(32), args, 0, 0); // expect: memspace-pinned-kernel-arg
  cudaFreeHost(h);
}
void launchCooperative() {
  float *h = pinnedFloats(32);
  void *args[] = {(void *)&h};
  cudaLaunchCooperativeKernel((void *)update, 1, 32, args); // expect: memspace-pinned-kernel-arg
  cudaFreeHost(h);
}
void launchEx() {
  float *h = pinnedFloats(32);
  cudaLaunchConfig_t config = {};
  cudaLaunchKernelEx(&config, update, h); // expect: memspace-pinned-kernel-arg
  cudaFreeHost(h);
}
void launchDriver(CUfunction f) {
  void *h;
  cuMemAllocHost(&h, 128);
  void *args[] = {&h};
  cuLaunchKernel(f, 1, 1, 1, 32, 1, 1, 0, 0, args, nullptr); // expect: memspace-pinned-kernel-arg
  cuMemFreeHost(h);
}
template <class F> __global__ void forEach(F f) { f(threadIdx.x); }
void captured() {
  float *h = pinnedFloats(32);
  forEach<<<1, 32>>>([=] __device__(int i) { h[i] *= 2; }); // expect: memspace-pinned-kernel-arg
  cudaFreeHost(h);
}
template <class K, class... A> void launch(K kernel, A... args) {
  kernel<<<1, 32>>>(args...); // expect: memspace-pinned-kernel-arg
}
void variadicLauncher() {
  std::unique_ptr<float, cudaError_t (*)(void *)> h(pinnedFloats(32), cudaFreeHost);
  launch(update, h.get());
}
template <class T> struct PinnedAllocator {
  using value_type = T;
  T *allocate(size_t n) { void *p; CHECK(cudaMallocHost(&p, n * sizeof(T))); return (T *)p; }
  void deallocate(T *p, size_t) { cudaFreeHost(p); }
};
void pinnedVector() {
  std::vector<float, PinnedAllocator<float>> v(32);
  update<<<1, 32>>>(v.data()); // expect: memspace-pinned-kernel-arg
  cudaDeviceSynchronize();
}
void perStream(int streams) {
  std::vector<float *> h(streams);
  for (auto &p : h) CHECK(cudaHostAlloc(&p, 128, cudaHostAllocDefault));
  for (int i = 0; i < streams; ++i) update<<<1, 32>>>(h[i]); // expect: memspace-pinned-kernel-arg
  for (auto p : h) cudaFreeHost(p);
}
__global__ void rows(float **table) { table[blockIdx.x][threadIdx.x] += 1; }
void throughDeviceTable() {
  std::array<float *, 2> h{pinnedFloats(32), pinnedFloats(32)};
  float **table;
  cudaMalloc(&table, sizeof h);
  cudaMemcpy(table, h.data(), sizeof h, H2D);
  rows<<<2, 32>>>(table); // expect: memspace-pinned-kernel-arg
  cudaFree(table); cudaFreeHost(h[0]); cudaFreeHost(h[1]);
}
void registered() {
  std::vector<float> v(32);
  cudaHostRegister(v.data(), 128, cudaHostRegisterDefault);
  update<<<1, 32>>>(v.data()); // expect: memspace-pinned-kernel-arg
  cudaDeviceSynchronize();
  cudaHostUnregister(v.data());
}

// Correct code.
void mapped() {
  float *h, *d;
  cudaHostAlloc(&h, 128, cudaHostAllocMapped);
  cudaHostGetDevicePointer(&d, h, 0);
  update<<<1, 32>>>(d);
  update<<<1, 32>>>(h);
  cudaFreeHost(h);
}
void askedForTheAddress() {
  float *h = pinnedFloats(32), *d;
  cudaHostGetDevicePointer(&d, h, 0);
  update<<<1, 32>>>(d + 4);
  cudaFreeHost(h);
}
struct Mirror { float *host, *device; };
__global__ void deviceHalf(Mirror m) { m.device[0] = 1; }
void neverFollowed() {
  Mirror m{pinnedFloats(1), deviceFloats(1)};
  deviceHalf<<<1, 1>>>(m);
  cudaFreeHost(m.host); cudaFree(m.device);
}
void flagPicksBoth(bool onGpu) {
  float *p = onGpu ? deviceFloats(32) : pinnedFloats(32);
  if (onGpu) update<<<1, 32>>>(p); else p[0] = 1;
  if (onGpu) cudaFree(p); else cudaFreeHost(p);
}
