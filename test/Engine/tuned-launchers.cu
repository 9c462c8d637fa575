// Instantiations that deal with memory alike share a few entries. One that does not has its own.
// RUN: %verify %s
// RUN: memspace audit --cuda-path=%cuda_path --no-cache --fail-on=never --stats %s -- -DONLY_TUNED 2>&1 | FileCheck %s
// Eight are for the launchers, and four for the header.
// CHECK: {{ 12 engine.Entries$}}
#include "../Checks/Inputs/common.h"

#define TEN(F, T) F(T##0) F(T##1) F(T##2) F(T##3) F(T##4) F(T##5) F(T##6) F(T##7) F(T##8) F(T##9)
#define ALL(F) TEN(F, 1) TEN(F, 2)
__global__ void mark(float *out) { out[threadIdx.x] = 1; }

template <int N> void launch(float *out) { mark<<<1, N>>>(out); }
#define LAUNCH(N) template void launch<N>(float *);
ALL(LAUNCH)

#ifndef ONLY_TUNED
template <bool Pinned> float *obtain() {
  float *p;
  if constexpr (Pinned) cudaMallocHost(&p, 400); else cudaMalloc(&p, 400);
  return p;
}
template <int N> void stage() {
  float *p = obtain<N == 29>();
  cudaFree(p); // expect: memspace-mismatched-free
}
#define STAGE(N) template void stage<N>();
ALL(STAGE)

__constant__ float taps[28];
template <int N> void setTaps(const float *from) {
  cudaMemcpyToSymbol(taps, from, N * sizeof(float)); // expect: memspace-size-mismatch
}
#define TAPS(N) template void setTaps<N>(const float *);
ALL(TAPS)

__managed__ float results[32];
template <int N> float read() {
  mark<<<1, N>>>(results);
  if (N != 29) cudaDeviceSynchronize();
  return results[0]; // expect: memspace-unsynchronized-access
}
#define READ(N) template float read<N>();
ALL(READ)
#endif
