#include "memory.h"
#include <string.h>
__global__ void twice(float *p) { *p *= 2; }

float oneBlock() {
  float *d = deviceFloats(8);
  float x = d[0];
  memset(d, 0, 16);
  x += d[0];
  cudaFree(d);
  d = deviceFloats(8);
  x += d[0];
  cudaFree(d);
  return x;
}
void firstLeak() { float *a = deviceFloats(4); }
void secondLeak() { float *b = deviceFloats(4); }
void firstRelease() { float *a; cudaMallocHost(&a, 4); drop(a); }
void secondRelease() { float *b; cudaMallocHost(&b, 4); drop(b); }
void allocate(float *data) { cudaMalloc(&data, 16); }
void explained() { float *d = nullptr; allocate(d); cudaMemset(d, 0, 16); }
int earlyReturn(int mode) {
  float *a, *b;
  cudaMalloc(&a, 16);
  cudaMalloc(&b, 16);
  if (mode == 1) return 1;
  cudaFree(a); cudaFree(b);
  return 0;
}
void launches() {
  float *h = (float *)malloc(4);
  twice<<<1, 1>>>(h);
  twice<<<1, 1>>>(h);
}
float *scratch() { float *s; cudaMalloc(&s, 16); return s; }
void interior() { float *middle = scratch(); cudaFree(middle + 1); }
void besideInterior() { float *other = scratch(); }
