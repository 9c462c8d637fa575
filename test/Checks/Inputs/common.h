#pragma once
#include <cuda_runtime.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define CHECK(call) do { cudaError_t status_ = (call); if (status_ != cudaSuccess) { \
  fprintf(stderr, "%s\n", cudaGetErrorString(status_)); exit(1); } } while (0)

static __global__ void update(float *x) { x[threadIdx.x] += 1; }
static __global__ void produce(float *out) { out[threadIdx.x] = 1; }
static __global__ void transfer(float *out, const float *in) { out[threadIdx.x] = in[threadIdx.x]; }

inline float *deviceFloats(size_t n) { float *p; CHECK(cudaMalloc(&p, n * sizeof(float))); return p; }
inline float *pinnedFloats(size_t n) { float *p; CHECK(cudaMallocHost(&p, n * sizeof(float))); return p; }
inline float *managedFloats(size_t n) { float *p; CHECK(cudaMallocManaged(&p, n * sizeof(float))); return p; }
inline cudaStream_t newStream(unsigned flags = 0) { cudaStream_t s; CHECK(cudaStreamCreateWithFlags(&s, flags)); return s; }

constexpr cudaMemcpyKind H2D = cudaMemcpyHostToDevice, D2H = cudaMemcpyDeviceToHost, D2D = cudaMemcpyDeviceToDevice;

// One source holds a faulty program and, with -DFIXED, its repair.
#ifdef FIXED
#define FAULT_OR_FIX(fault, fix) fix
#else
#define FAULT_OR_FIX(fault, fix) fault
#endif
