// Instantiations that deal with memory alike share a few entries. One that does not has its own.
// RUN: %verify %s
// RUN: memspace audit --cuda-path=%cuda_path --no-cache --fail-on=never --stats %s 2>&1 | FileCheck %s
// CHECK: {{ 1[0-9] engine.Entries$}}
#include "../Checks/Inputs/common.h"

template <bool Pinned> float *obtain() {
  float *p;
  if constexpr (Pinned) cudaMallocHost(&p, 400); else cudaMalloc(&p, 400);
  return p;
}
template <int N> void clear(float *out) { cudaMemset(out, 0, N); }
template <int N> void stage() {
  float *p = obtain<N == 39>();
  cudaFree(p); // expect: memspace-mismatched-free
}

#define TEN(F, T) F(T##0) F(T##1) F(T##2) F(T##3) F(T##4) F(T##5) F(T##6) F(T##7) F(T##8) F(T##9)
#define CLEAR(N) template void clear<N>(float *);
#define STAGE(N) template void stage<N>();
TEN(CLEAR, 1) TEN(CLEAR, 2) TEN(CLEAR, 3)
TEN(STAGE, 1) TEN(STAGE, 2) TEN(STAGE, 3)
