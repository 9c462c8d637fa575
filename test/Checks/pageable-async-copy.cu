// RUN: %verify %s
#include "Inputs/common.h"
#include <array>
#include <cuda.h>
#include <memory>
#include <vector>

__constant__ float weights[4];

void vector(float *d) { std::vector<float> v(4); cudaMemcpyAsync(d, v.data(), 16, H2D, newStream()); } // expect: memspace-pageable-async-copy
void array(float *d) { std::array<float, 4> a; cudaMemcpyAsync(a.data(), d, 16, D2H, newStream()); } // expect: memspace-pageable-async-copy
void owner(float *d) { auto p = std::make_unique<float[]>(4); cudaMemcpyAsync(d, p.get(), 16, H2D, newStream()); } // expect: memspace-pageable-async-copy
void symbol() { float h[4] = {}; cudaMemcpyToSymbolAsync(weights, h, 16, 0, H2D, newStream()); } // expect: memspace-pageable-async-copy
void driver(CUdeviceptr d) { float h[4]; CUstream s; cuStreamCreate(&s, 0); cuMemcpyDtoHAsync(h, d, 16, s); } // expect: memspace-pageable-async-copy
void manyStreams(float *d, int n) {
  float *h = (float *)calloc(n, 16);
  cudaStream_t *s = new cudaStream_t[n];
  for (int i = 0; i < n; ++i) cudaStreamCreate(&s[i]);
  for (int i = 0; i < n; ++i) cudaMemcpyAsync(d + 4 * i, h + 4 * i, 16, H2D, s[i]); // expect: memspace-pageable-async-copy
}

// Correct code.
void defaultStream(float *d) { float h[4] = {}; cudaMemcpyAsync(d, h, 16, H2D); cudaMemcpyAsync(d, h, 16, H2D, cudaStreamPerThread); }
void registered(float *d) { float h[4] = {}; cudaHostRegister(h, 16, 0); cudaMemcpyAsync(d, h, 16, H2D, newStream()); cudaDeviceSynchronize(); cudaHostUnregister(h); }
void managed(float *d) { float *m = managedFloats(4); cudaMemcpyAsync(d, m, 16, H2D, newStream()); cudaFree(m); }
