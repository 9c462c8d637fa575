// Offloaded regions are left out, and the rest of their functions is not. Computed goto, coroutines
// and lambdas that no visible code calls are lowered.
// RUN: memspace audit %s -- -std=c++20 > %t.plain 2>&1; FileCheck %s --implicit-check-not=[memspace- < %t.plain
#include <coroutine>
#include <stdlib.h>

#define ACC(directive) _Pragma(#directive)
#define EACH(i) _Pragma("omp target teams loop") for (int i = 0; i < 4; ++i)
static float *device() { float *d; cudaMalloc(&d, 16); return d; }
static float *pinned() { float *h; cudaMallocHost(&h, 16); return h; }
__global__ void clear(float *p) { *p = 0; }

void regions() {
  float *a = device(), *b = device(), *c = device(), *d = device(), *h = pinned(), plain[4];
#ifdef _OPENACC
#pragma acc parallel loop \
    deviceptr(a)
#endif
  for (int i = 0; i < 4; ++i) a[i] = 0;
  ACC(acc kernels deviceptr(b))
  { b[0] = 0; }
  EACH(i) c[i] = 0;
#pragma omp target is_device_ptr(d)
  d[0] = 0;
#pragma acc host_data use_device(plain)
  clear<<<1, 1>>>(plain);
#pragma acc data copy(plain)
  // CHECK: bodies.cu:[[@LINE+1]]:{{.*}}[memspace-mismatched-free]
  { cudaFree(h); }
}

void words() {
  const char *text = "\n#pragma acc parallel"; /*
#pragma acc parallel */
  // CHECK: bodies.cu:[[@LINE+1]]:{{.*}}[memspace-mismatched-free]
  cudaFree(pinned());
}

void jumps(bool early) {
  float *h = pinned();
  void *next = early ? &&wrong : &&right;
  goto *next;
wrong:
  // CHECK: bodies.cu:[[@LINE+1]]:{{.*}}[memspace-mismatched-free]
  free(h);
  return;
right:
  cudaFreeHost(h);
}

struct Task {
  struct promise_type {
    Task get_return_object();
    std::suspend_always initial_suspend(), yield_value(int);
    std::suspend_always final_suspend() noexcept;
    void return_value(float *), unhandled_exception();
  };
};
std::suspend_always released(cudaError_t);
Task steps(float *given) {
  float *h = pinned();
  co_await released(cudaFree(given));
  co_yield 1;
  // CHECK: bodies.cu:[[@LINE+1]]:{{.*}}[memspace-mismatched-free]
  cudaFree(h);
  co_return device();
}
// The body has not run yet.
void lazily() { float *d = device(); steps(d); cudaMemset(d, 0, 16); }

template <class F> void later(F);
void unseenCaller() {
  // CHECK: bodies.cu:[[@LINE+1]]:{{.*}}[memspace-mismatched-free]
  later([] { return cudaFree(pinned()); });
}
