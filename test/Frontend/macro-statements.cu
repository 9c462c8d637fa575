// An unknown macro may run its statements later, or not at all.
// RUN: %verify %s
#include <cuda_runtime.h>
#include <vendor/macros.h>

__global__ void fill(float *p) { p[threadIdx.x] = 1; }
#define OBTAIN float *d; cudaMalloc(&d, 128)

void atExit() { OBTAIN; SCOPE_EXIT { cudaFree(d); }; fill<<<1, 32>>>(d); }
void deferred() { OBTAIN; DEFER(cudaFree(d)); fill<<<1, 32>>>(d); }
void onFailure() { OBTAIN; CHECK_OR_RETURN(vendor::run(), cudaFree(d)); cudaFree(d); }
void withBlock() { OBTAIN; CHECK_OR(vendor::run(), { vendor::log(); return; }); cudaFree(d); }
void sections() { OBTAIN; SECTION("one") { cudaFree(d); } SECTION("two") { cudaFree(d); } }
void exits(bool bad) { OBTAIN; if (bad) { cudaFree(d); VENDOR_FAIL; } cudaFree(d); }
float waits(float *d, cudaStream_t s) {
  float *h;
  cudaMallocHost(&h, 4);
  cudaMemcpyAsync(h, d, 4, cudaMemcpyDeviceToHost, s);
  VENDOR_SYNC;
  const float result = *h;
  cudaFreeHost(h);
  return result;
}

void assigns() { float h[32], *p = h; VENDOR_TO_DEVICE(p, 128); fill<<<1, 32>>>(p); }
void replaces() { float *p = new float[32]; VENDOR_PIN(p); cudaFreeHost(p); }
void onlyChecks() { float h[32], *p = h; CHECK_NE(p, nullptr); fill<<<1, 32>>>(p); } // expect: memspace-host-kernel-arg
void noMacro() { float h[32], *p = h; vendor::show(p); fill<<<1, 32>>>(p); } // expect: memspace-host-kernel-arg

// A wrong release is wrong whenever it runs, and a check runs its first argument at once.
void wrongAtExit() { OBTAIN; SCOPE_EXIT { cudaFreeHost(d); }; } // expect: memspace-mismatched-free
void wrongDeferred() { OBTAIN; DEFER(cudaFreeHost(d)); } // expect: memspace-mismatched-free
void checkedTwice() { OBTAIN; CHECK(cudaFree(d)); CHECK(cudaFree(d)); } // expect: memspace-double-free

__global__ void strided(float *p, int n) { KERNEL_LOOP(i, n) { p[i] = 0; } }
void inKernel() {
  float *h;
  cudaMallocHost(&h, 400);
  strided<<<1, 32>>>(h, 100); // expect: memspace-pinned-kernel-arg
  cudaFreeHost(h);
}
