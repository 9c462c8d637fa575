// RUN: %verify %s
#include "Inputs/common.h"
#include <vector>

static void byValue(float *p) { cudaMalloc(&p, 16); }
void usesOriginal() { float *d; byValue(d); update<<<1, 4>>>(d); } // expect: memspace-unallocated-pointer
struct Grid { float *cells; };
static void fillsCopy(Grid g) { cudaMalloc(&g.cells, 16); }
void structByValue(const float *h) { Grid g{}; fillsCopy(g); cudaMemcpy(g.cells, h, 16, H2D); } // expect: memspace-unallocated-pointer
static void oneLevelTooMany(float **out) { cudaMalloc((void **)&out, 16); }
void outParameter() { float *d = nullptr; oneLevelTooMany(&d); cudaMemset(d, 0, 16); } // expect: memspace-unallocated-pointer
void noAddress() { float *d = nullptr; cudaMalloc((void **)d, 16); update<<<1, 4>>>(d); } // expect: memspace-unallocated-pointer
struct Shadowed {
  float *data = nullptr;
  Shadowed() { float *data; cudaMalloc(&data, 16); }
  void run() { update<<<1, 4>>>(data); } // expect: memspace-unallocated-pointer
};
void shadowed() { Shadowed().run(); }
void loopCopy() {
  std::vector<float *> all(2);
  for (auto p : all) cudaMalloc(&p, 16);
  update<<<1, 4>>>(all[0]); // expect: memspace-unallocated-pointer
}
void captureCopy() {
  float *d = nullptr;
  [d]() mutable { cudaMalloc(&d, 16); }();
  update<<<1, 4>>>(d); // expect: memspace-unallocated-pointer
}
void never(const float *h) { float *d; cudaMemcpy(d, h, 16, H2D); } // expect: memspace-unallocated-pointer
void hostSide(const float *d) { float *h; cudaMemcpy(h, d, 16, D2H); } // expect: memspace-unallocated-pointer
void tooEarly() { float *d = nullptr; Grid g{d}; cudaMalloc(&d, 16); update<<<1, 4>>>(g.cells); cudaFree(d); } // expect: memspace-unallocated-pointer
struct Plane { float *texels; };
static void intoCopy(Plane plane) { cudaMalloc(&plane.texels, 16); }
void releasedToo() { Plane plane; intoCopy(plane); cudaMemset(plane.texels, 0, 16); cudaFree(plane.texels); } // expect: memspace-unallocated-pointer

// Correct code.
__global__ void optional(float *out, const float *bias) { out[0] = bias ? bias[0] : 0; }
void nullIsTested(float *d) { optional<<<1, 1>>>(d, nullptr); float *none = nullptr; optional<<<1, 1>>>(d, none); }
template <bool UseBias> __global__ void variant(float *out, const float *bias) { if (UseBias) out[0] = bias[0]; }
void nullIsUnused(float *d) { float *bias = nullptr; variant<false><<<1, 1>>>(d, bias); }
__global__ void counted(float *out, int n) { if (threadIdx.x < n) out[threadIdx.x] = 0; }
void empty(int n, const float *h) {
  float *d = nullptr;
  if (n > 0) d = deviceFloats(n);
  cudaMemcpy(d, h, n * sizeof(float), H2D);
  counted<<<1, 32>>>(d, n);
  cudaFree(d);
}
static void scratch(float *p) { cudaMalloc(&p, 16); update<<<1, 4>>>(p); cudaFree(p); }
void parameterAsLocal() { scratch(nullptr); }
void fetch(float **);
void setElsewhere() { float *d; fetch(&d); update<<<1, 4>>>(d); }
void graphics(cudaGraphicsResource_t r) { float *d; size_t n; cudaGraphicsResourceGetMappedPointer((void **)&d, &n, r); update<<<1, 4>>>(d); }
void grownOnDemand(int turns) {
  float *d = nullptr; int capacity = 0;
  for (int i = 0; i < turns; ++i) {
    int n = rand() % 8 + 1;
    if (n > capacity) { cudaFree(d); d = deviceFloats(n); capacity = n; }
    update<<<1, n>>>(d);
  }
  cudaFree(d);
}

// A leak in an unrelated function does not explain a null pointer.
static void losesScratch() { float *scratch; cudaMalloc(&scratch, 64); } // expect: memspace-leak
static void clearsOptional(float *shifts, size_t bytes) { cudaMemset(shifts, 0, bytes); }
void unrelatedLeak(size_t bytes) { float *none = nullptr; losesScratch(); clearsOptional(none, bytes); }
