// RUN: %verify %s
#include "Inputs/common.h"
#include <algorithm>
#include <cuda.h>

static float *combined(unsigned more = 0) { float *h; CHECK(cudaHostAlloc(&h, 16, cudaHostAllocWriteCombined | more)); return h; }

void updated() { float *h = combined(cudaHostAllocMapped); h[0] += 1; cudaFreeHost(h); } // expect: memspace-write-combined-read
void copied(float *out) { float *h = combined(); memcpy(out, h, 16); cudaFreeHost(h); } // expect: memspace-write-combined-read
void sorted() { float *h = combined(); std::sort(h, h + 4); cudaFreeHost(h); } // expect: memspace-write-combined-read
int driver() { int *h; cuMemHostAlloc((void **)&h, 4, CU_MEMHOSTALLOC_WRITECOMBINED); int x = *h; cuMemFreeHost(h); return x; } // expect: memspace-write-combined-read

// Correct code.
void onlyFilled(const float *in, float *d) {
  float *h = combined();
  h[0] = h[1] = 1; memcpy(h, in, 16); std::fill(h, h + 4, 0.f); std::copy(in, in + 4, h);
  cudaMemcpy(d, h, 16, H2D);
  cudaFreeHost(h);
}
void byRole(bool upload) {
  float *h;
  CHECK(cudaHostAlloc(&h, 16, upload ? cudaHostAllocWriteCombined : cudaHostAllocDefault));
  if (upload) h[0] = 1; else printf("%f", h[0]);
  cudaFreeHost(h);
}
