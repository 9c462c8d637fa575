// RUN: %verify %s
#include "Inputs/common.h"
#include <cublas_v2.h>
#include <cufft.h>
#include <curand.h>
#include <cusolverDn.h>
#include <cusparse.h>
#include <string>
#include <vector>

__device__ float resident[32], filled[32];
__managed__ float shared[32];
__device__ float *current;
static float global[32];

void heap() { float *h = (float *)malloc(128); update<<<1, 32>>>(h); } // expect: memspace-host-kernel-arg
void scalar() { float sum = 0; update<<<1, 1>>>(&sum); } // expect: memspace-host-kernel-arg
void globalArray() { update<<<1, 32>>>(global); } // expect: memspace-host-kernel-arg
void symbolName() { update<<<1, 32>>>(resident); } // expect: memspace-host-kernel-arg "cudaGetSymbolAddress"
void symbolInFill() { cudaMemset(filled, 0, 128); } // expect: memspace-host-kernel-arg
void vector() { std::vector<float> v(32); update<<<1, 32>>>(&v[0]); } // expect: memspace-host-kernel-arg
__global__ void text(const char *s) { printf("%c", s[0]); }
void literal() { text<<<1, 1>>>("abc"); } // expect: memspace-host-kernel-arg
void string() { std::string s = "abc"; text<<<1, 1>>>(s.c_str()); } // expect: memspace-host-kernel-arg
__global__ void byReference(int &count) { ++count; }
void reference() { int count = 0; byReference<<<1, 1>>>(count); } // expect: memspace-host-kernel-arg
__global__ void rows(float **table) { table[blockIdx.x][threadIdx.x] = 0; }
void hostTable() {
  float *table[2] = {deviceFloats(32), deviceFloats(32)};
  rows<<<2, 32>>>(table); // expect: memspace-host-kernel-arg
  cudaFree(table[0]); cudaFree(table[1]);
}
void hostRows(int n) {
  float **h = new float *[n], **d;
  for (int i = 0; i < n; ++i) h[i] = new float[32];
  cudaMalloc(&d, n * sizeof(float *));
  cudaMemcpy(d, h, n * sizeof(float *), H2D);
  rows<<<n, 32>>>(d); // expect: memspace-host-kernel-arg
  cudaFree(d);
}
struct Matrix {
  int n; float *cells;
  __device__ float &at(int i) { return cells[i]; }
};
__global__ void clear(Matrix *m) { m->at(threadIdx.x) = 0; }
void shallowCopy() {
  Matrix h{32, new float[32]}, *d;
  cudaMalloc(&d, sizeof h);
  cudaMemcpy(d, &h, sizeof h, H2D);
  clear<<<1, 32>>>(d); // expect: memspace-host-kernel-arg
  cudaFree(d);
}
void managedShell() {
  Matrix *m;
  CHECK(cudaMallocManaged(&m, sizeof *m));
  m->cells = (float *)malloc(128);
  clear<<<1, 32>>>(m); // expect: memspace-host-kernel-arg
  cudaFree(m);
}
template <class F> __global__ void forEach(F f) { f(threadIdx.x); }
struct Solver {
  float *cells = deviceFloats(32);
  ~Solver() { cudaFree(cells); }
  void step() { forEach<<<1, 32>>>([this] __device__(int i) { cells[i] = 0; }); } // expect: memspace-host-kernel-arg
  void stepByValue() { float *c = cells; forEach<<<1, 32>>>([c] __device__(int i) { c[i] = 0; }); }
};
void capturesThis() { Solver s; s.step(); s.stepByValue(); }
__global__ void useCurrent() { current[threadIdx.x] = 0; }
void throughSymbol() {
  float *h = new float[32];
  cudaMemcpyToSymbol(current, &h, sizeof h);
  useCurrent<<<1, 32>>>(); // expect: memspace-host-kernel-arg
}
__global__ void count(int *total) { atomicAdd(total, 1); }
void atomic() { int total = 0; count<<<1, 32>>>(&total); } // expect: memspace-host-kernel-arg

void blas(cublasHandle_t h, float *y) { float x[4] = {}, one = 1; cublasSaxpy(h, 4, &one, x, 1, y, 1); } // expect: memspace-host-kernel-arg
void batched(cublasHandle_t h, float *a, int *info) {
  float *list[] = {a};
  cublasSgetrfBatched(h, 4, list, 4, nullptr, info, 1); // expect: memspace-host-kernel-arg
}
void fft(cufftHandle p, cufftComplex *out) { std::vector<float> in(8); cufftExecR2C(p, in.data(), out); } // expect: memspace-host-kernel-arg
void solver(cusolverDnHandle_t h, float *a, float *work) {
  int info;
  cusolverDnSgetrf(h, 4, 4, a, 4, work, nullptr, &info); // expect: memspace-host-kernel-arg
}
void sparse() { float x[4] = {}; cusparseDnVecDescr_t v; cusparseCreateDnVec(&v, 4, x, CUDA_R_32F); } // expect: memspace-host-kernel-arg
void randomOnDevice() {
  curandGenerator_t g; float x[4];
  curandCreateGenerator(&g, CURAND_RNG_PSEUDO_DEFAULT);
  curandGenerateUniform(g, x, 4); // expect: memspace-host-kernel-arg
}
void textureOverHost(cudaTextureObject_t *texture) {
  static float texels[4];
  cudaResourceDesc resource = {}; cudaTextureDesc sampling = {};
  resource.resType = cudaResourceTypeLinear; resource.res.linear.devPtr = texels;
  cudaCreateTextureObject(texture, &resource, &sampling, nullptr); // expect: memspace-host-kernel-arg
}

// Correct code.
void randomOnHost() {
  curandGenerator_t g; float x[4];
  curandCreateGeneratorHost(&g, CURAND_RNG_PSEUDO_DEFAULT);
  curandGenerateUniform(g, x, 4);
}
void scalars(cublasHandle_t h, float *x) {
  float dot, *d = deviceFloats(1);
  cublasSdot(h, 4, x, 1, x, 1, &dot);
  cublasSetPointerMode(h, CUBLAS_POINTER_MODE_DEVICE);
  cublasSdot(h, 4, x, 1, x, 1, d);
  cudaFree(d);
}
void managedVariable() { update<<<1, 32>>>(shared); }
void symbolAddress() { float *p; cudaGetSymbolAddress((void **)&p, resident); update<<<1, 32>>>(p); }
void deepCopy() {
  Matrix h{32, new float[32]}, *d;
  float *cells = deviceFloats(32);
  cudaMalloc(&d, sizeof h);
  cudaMemcpy(d, &h, sizeof h, H2D);
  cudaMemcpy(&d->cells, &cells, sizeof cells, H2D);
  clear<<<1, 32>>>(d);
  cudaFree(d); cudaFree(cells);
}
__global__ void attach(Matrix *m, float *cells) { m->cells = cells; }
void patchedByKernel() {
  Matrix h{32, new float[32]}, *d;
  float *cells = deviceFloats(32);
  cudaMalloc(&d, sizeof h);
  cudaMemcpy(d, &h, sizeof h, H2D);
  attach<<<1, 1>>>(d, cells);
  clear<<<1, 32>>>(d);
  cudaFree(d); cudaFree(cells);
}
void byProperty() {
  cudaDeviceProp p; float x[32];
  cudaGetDeviceProperties(&p, 0);
  if (p.pageableMemoryAccess) update<<<1, 32>>>(x);
  cudaDeviceSynchronize();
}
void byAttribute() {
  int able = 0;
  cudaDeviceGetAttribute(&able, cudaDevAttrPageableMemoryAccess, 0);
  float *x = able ? new float[32] : managedFloats(32);
  update<<<1, 32>>>(x);
  cudaDeviceSynchronize();
  if (able) delete[] x; else cudaFree(x);
}
void byQuery() {
  float x[32]; cudaPointerAttributes a;
  if (cudaPointerGetAttributes(&a, x) == cudaSuccess && a.devicePointer) update<<<1, 32>>>(x);
}
__global__ void maybe(float *out, const float *extra, bool useExtra) { out[0] = useExtra ? extra[0] : 0; }
void switchedOff(float *d) { float unused[1]; maybe<<<1, 1>>>(d, unused, false); }
__global__ void printAddress(const void *p) { printf("%p", p); }
void onlyPrinted() { int x; printAddress<<<1, 1>>>(&x); }
