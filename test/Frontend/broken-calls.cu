// Calls and names that depend on a missing header.
// RUN: %python %root/test/bench/verify.py %s
#include <cuda_runtime.h>
#include <vendor/config.h>

// A class that is passed by value stays a value when another argument does not compile.
struct Job { int size; };
struct Span { float *data; };
__global__ void byValue(int n, uint4 words, float *out) { out[n] = words.x; }
__global__ void throughSpan(int n, Span span) { span.data[n] = 0; }
void value(Job *job, float *d) { uint4 words = {}; byValue<<<1, 1>>>(job->lost, words, d); }
void kernelIsMissing(float *d) { uint4 words = {}; vendorKernel<<<1, 1>>>(words, d); }
void missingKernelGetsAddress() { uint4 words = {}; vendorKernel<<<1, 1>>>(&words); } // expect: memspace-host-kernel-arg
void holdsHostMemory(Job *job) {
  float h[4];
  Span span = {h};
  throughSpan<<<1, 1>>>(job->lost, span); // expect: memspace-host-kernel-arg
}
static void clear(int, Span span) { span.data = nullptr; }
void copyIsCleared(Job *job) {
  Span span;
  cudaMallocHost(&span.data, 16);
  clear(job->lost, span);
  cudaFree(span.data); // expect: memspace-mismatched-free
}

// A macro makes the names, as for Fortran.
struct Mesh { float *staging, *field; };
extern "C" void MANGLE_(prepare, PREPARE)(long *handle) {
  Mesh *mesh = new Mesh;
  cudaMallocHost(&mesh->staging, 16);
  cudaMalloc(&mesh->field, 16);
  *handle = (long)mesh;
}
extern "C" void MANGLE_(finish, FINISH)(long *handle) {
  Mesh *mesh = (Mesh *)*handle;
  cudaFree(mesh->staging); // expect: memspace-mismatched-free
  cudaFree(mesh->field);
}
float *TYPED(obtain, float)(int n) { float *p; cudaMalloc(&p, n * sizeof(float)); return p; }
double *TYPED(obtain, double)(int n) { double *p; cudaMallocHost(&p, n * sizeof(double)); return p; }
void callsThem() {
  cudaFree(TYPED(obtain, float)(4));
  cudaFree(TYPED(obtain, double)(4)); // expect: memspace-mismatched-free
}

// What the preprocessor skips is not code that Clang has dropped.
void besideSkippedText() {
  float *p;
  cudaMallocHost(&p, 16);
#if 0
  show(p);
#else
  cudaMemset(p, 0, 16);
#endif
#ifdef __APPLE__
  show(p);
#endif
  cudaFree(p); // expect: memspace-mismatched-free
}
void besideDroppedText() {
  float *p;
  cudaMallocHost(&p, 16);
#ifndef __APPLE__
  replace p with device memory;
#endif
  cudaFree(p);
}
