// RUN: %verify %s
#include "Inputs/common.h"
#include <algorithm>
#include <fstream>
#include <iostream>
#include <numeric>
#include <vector>

void store() { float *d = deviceFloats(4); d[0] = 1; cudaFree(d); } // expect: memspace-device-deref
void printed() { float *d = deviceFloats(4); std::cout << *d; cudaFree(d); } // expect: memspace-device-deref
void cleared() { float *d = deviceFloats(4); memset(d, 0, 16); cudaFree(d); } // expect: memspace-device-deref
void fromFile(FILE *f) { float *d = deviceFloats(4); fread(d, 4, 4, f); cudaFree(d); } // expect: memspace-device-deref
void toStream(std::ofstream &f) { float *d = deviceFloats(4); f.write((char *)d, 16); cudaFree(d); } // expect: memspace-device-deref
void scanned() { float *d = deviceFloats(4); scanf("%f", &d[1]); cudaFree(d); } // expect: memspace-device-deref
void filled() { float *d = deviceFloats(4); std::fill(d, d + 4, 0.f); cudaFree(d); } // expect: memspace-device-deref
void summed(float &s) { float *d = deviceFloats(4); s = std::accumulate(d, d + 4, 0.f); cudaFree(d); } // expect: memspace-device-deref
void copied(std::vector<float> &v) { float *d = deviceFloats(4); std::copy(v.begin(), v.end(), d); cudaFree(d); } // expect: memspace-device-deref
void intoVector() { float *d = deviceFloats(4); std::vector<float> v(d, d + 4); cudaFree(d); } // expect: memspace-device-deref
void assigned(std::vector<float> &v) { float *d = deviceFloats(4); v.assign(d, d + 4); cudaFree(d); } // expect: memspace-device-deref
void larger(float &m) { float *d = deviceFloats(4); m = std::max(d[0], m); cudaFree(d); } // expect: memspace-device-deref
struct Node {
  int size; float *values;
  Node() : size(0) {} // expect: memspace-device-deref
  int count() const { return size; } // expect: memspace-device-deref
};
Node *deviceNode() { Node *n; CHECK(cudaMalloc(&n, sizeof(Node))); return n; }
int method() { Node *n = deviceNode(); int c = n->count(); cudaFree(n); return c; }
void constructed() { Node *n = deviceNode(); new (n) Node; cudaFree(n); }
void wholeStruct(Node &out) { Node *n = deviceNode(); out = *n; cudaFree(n); } // expect: memspace-device-deref
void memberReleased() { Node *n = deviceNode(); cudaFree(n->values); cudaFree(n); } // expect: memspace-device-deref
__global__ void byValue(Node n) {}
void atLaunch() { Node *n = deviceNode(); byValue<<<1, 1>>>(*n); cudaFree(n); } // expect: memspace-device-deref
void rowsOnDevice(int n) {
  float **rows;
  cudaMalloc(&rows, n * sizeof(float *));
  for (int i = 0; i < n; ++i) cudaMalloc(&rows[i], 16); // expect: memspace-device-deref
  cudaFree(rows);
}
static void CUDART_CB report(void *p) { printf("%f", *(float *)p); } // expect: memspace-device-deref
void inCallback(cudaStream_t s) { float *d = deviceFloats(1); cudaLaunchHostFunc(s, report, d); cudaFree(d); }
__host__ __device__ float first(const float *p) { return p[0]; } // expect: memspace-device-deref
float bothSides() { float *d = deviceFloats(1), x = first(d); cudaFree(d); return x; }
float fetchedStruct() {
  Node h, *d = deviceNode();
  float *values = h.values = deviceFloats(4);
  cudaMemcpy(d, &h, sizeof h, H2D);
  Node back;
  cudaMemcpy(&back, d, sizeof back, D2H);
  float x = back.values[0]; // expect: memspace-device-deref
  cudaFree(d); cudaFree(values);
  return x;
}
void inParallel(int n) {
  float *d = deviceFloats(n);
#pragma omp parallel for
  for (int i = 0; i < n; ++i) d[i] = 0; // expect: memspace-device-deref
  cudaFree(d);
}

// Correct code.
struct Block { int size; float cells[8]; };
void addresses(int i, float *h) {
  float *d = deviceFloats(8), &ref = d[i], *table[2] = {d, d + 4};
  cudaMemcpy(&d[i], h, sizeof(d[0]), H2D);
  cudaMemcpy(&ref, h, sizeof *d, H2D);
  update<<<1, 1>>>(table[i]);
  printf("%p %td", (void *)d, table[1] - d);
  Block *b;
  cudaMalloc(&b, sizeof *b);
  cudaMemcpy(b->cells, h, sizeof b->cells, H2D);
  cudaMemset(&(*b).size, 0, sizeof(int));
  cudaFree(b); cudaFree(d);
}
void managed() { float *m = managedFloats(4); std::fill_n(m, 4, 1.f); cudaFree(m); }
void rebound() { float *p = deviceFloats(4); cudaFree(p); p = new float[4]; p[0] = 1; delete[] p; }
struct Tensor {
  float *data; bool onDevice;
  float get() const { float x; if (onDevice) cudaMemcpy(&x, data, 4, D2H); else x = *data; return x; }
};
float tagged() { Tensor t{deviceFloats(1), true}; float x = t.get(); cudaFree(t.data); return x; }

// Naming a __device__ variable is reason enough to analyse a host function, but not one that may
// be meant for the device.
__constant__ float gain;
float onlyNames() { return gain; } // expect: memspace-device-deref
__host__ __device__ float eitherSide(float x) { return x * gain; }
__device__ float inLambda(float x) { return [x] { return x * gain; }(); }
