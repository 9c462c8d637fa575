// A kernel that waits for the host's signal may be handed its input while it runs.
// RUN: %verify %s
#include "Inputs/common.h"

__global__ void afterAtomic(int *ready, const float *in, float *out) {
  while (atomicAdd_system(ready, 0) == 0) {}
  out[threadIdx.x] = in[threadIdx.x];
}
__global__ void afterVolatile(volatile int *ready, const float *in, float *out) {
  while (*ready == 0) {}
  out[threadIdx.x] = in[threadIdx.x];
}
__global__ void beforeSignal(volatile int *ready, const float *in, float *out) {
  out[threadIdx.x] = in[threadIdx.x];
  while (*ready == 0) {}
}
__global__ void onlyCounts(int *ready, const float *in, float *out) {
  atomicAdd_system(ready, 1);
  out[threadIdx.x] = in[threadIdx.x];
}

struct Exchange {
  int *ready;
  float *in = managedFloats(32), *out = deviceFloats(32);
  Exchange() { CHECK(cudaMallocManaged(&ready, sizeof(int))); *ready = 0; }
  ~Exchange() { __atomic_store_n(ready, 1, __ATOMIC_RELEASE); cudaFree(out); cudaFree(in); cudaFree(ready); }
};
void byAtomic() { Exchange e; afterAtomic<<<1, 32>>>(e.ready, e.in, e.out); e.in[0] = 1; }
void byVolatile() { Exchange e; afterVolatile<<<1, 32>>>(e.ready, e.in, e.out); e.in[0] = 1; }
void tooEarly() { Exchange e; beforeSignal<<<1, 32>>>(e.ready, e.in, e.out); e.in[0] = 1; } // expect: memspace-unsynchronized-access
void noSignal() { Exchange e; onlyCounts<<<1, 32>>>(e.ready, e.in, e.out); e.in[0] = 1; } // expect: memspace-unsynchronized-access
