// RUN: %verify %s
#include "Inputs/common.h"
#include <cuda.h>
#include <vector>

__constant__ float weights[4];
__device__ float resident[4];

void swapped() { float h[4], *d = deviceFloats(4); cudaMemcpy(d, h, 16, D2H); cudaFree(d); } // expect: memspace-copy-direction
void bothHost() { float a[4], b[4] = {}; cudaMemcpy(a, b, 16, H2D); } // expect: memspace-copy-direction
void bothDevice() { float *d = deviceFloats(8); cudaMemcpy(d, d + 4, 16, H2D); cudaFree(d); } // expect: memspace-copy-direction
void addressOfPointer() { float h[2] = {}, *d = deviceFloats(2), *keep = d; cudaMemcpy(&d, h, 8, H2D); cudaFree(keep); } // expect: memspace-copy-direction
void pitched() {
  float h[16], *d; size_t pitch;
  cudaMallocPitch(&d, &pitch, 16, 4);
  cudaMemcpy2D(h, 16, d, pitch, 16, 4, H2D); // expect: memspace-copy-direction
  cudaFree(d);
}
void volume(cudaExtent extent) {
  std::vector<float> h(64);
  cudaMemcpy3DParms p = {0};
  cudaMalloc3D(&p.dstPtr, extent);
  p.srcPtr = make_cudaPitchedPtr(h.data(), 16, 4, 4);
  p.extent = extent;
  p.kind = D2H;
  cudaMemcpy3D(&p); // expect: memspace-copy-direction
  cudaFree(p.dstPtr.ptr);
}
void symbolFromDevice() { float *d = deviceFloats(4); cudaMemcpyToSymbol(weights, d, 16); cudaFree(d); } // expect: memspace-copy-direction
void symbolByCast() { float h[4] = {}; cudaMemcpyToSymbol((const char *)weights, h, 16); } // expect: memspace-copy-direction
void symbolByAddress() { float h[4]; cudaMemcpyFromSymbol(h, &resident, 16); } // expect: memspace-copy-direction
void symbolByName() { float h[4] = {}; cudaMemcpy(resident, h, 16, H2D); } // expect: memspace-copy-direction
void toArray(cudaArray_t a) { float h[4] = {}; cudaMemcpy2DToArray(a, 0, 0, h, 16, 16, 1, D2D); } // expect: memspace-copy-direction
void driver() { float h[4]; CUdeviceptr d; cuMemAlloc(&d, 16); cuMemcpyDtoH((void *)d, (CUdeviceptr)h, 16); cuMemFree(d); } // expect: memspace-copy-direction
template <class T> void download(T *to, const T *from, int n) { cudaMemcpy(to, from, n * sizeof(T), D2H); } // expect: memspace-copy-direction
void throughHelper() { float h[4] = {}, *d = deviceFloats(4); download(d, h, 4); cudaFree(d); }

// Correct code.
void tolerant() {
  float h[4] = {}, *d = deviceFloats(4), *m = managedFloats(4);
  cudaMemcpy(d, h, 16, cudaMemcpyDefault);
  cudaMemcpy(m, h, 16, H2D); cudaMemcpy(m, d, 16, D2H); cudaMemcpy(m, d, 16, D2D);
  cudaMemcpyToSymbol(weights, h, 16); cudaMemcpyToSymbol(weights, d, 16, 0, D2D);
  cudaMemcpyFromSymbol(h, resident, 16);
  cudaFree(d); cudaFree(m);
}
void computedKind(bool up) {
  float h[4] = {}, *d = deviceFloats(4);
  cudaMemcpy(up ? d : h, up ? h : d, 16, up ? H2D : D2H);
  cudaFree(d);
}
void storesAPointer() {
  float *d = deviceFloats(4), **slot;
  cudaMalloc(&slot, sizeof d);
  cudaMemcpy(slot, &d, sizeof d, H2D);
  cudaMemcpy(&d, slot, sizeof d, D2H);
  cudaFree(d); cudaFree(slot);
}
void volumeToArray(cudaArray_t a) {
  float h[64] = {};
  cudaMemcpy3DParms p = {0};
  p.srcPtr = make_cudaPitchedPtr(h, 16, 4, 4); p.dstArray = a; p.kind = H2D;
  cudaMemcpy3D(&p);
}
