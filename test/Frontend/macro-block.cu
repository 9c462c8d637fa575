// The statements in an unknown macro's argument are a gap, and cause no leak.
// RUN: not memspace audit --cuda-path=%cuda_path --no-cache %s 2>&1 | FileCheck %s --implicit-check-not=warning:
// CHECK: 2 GPU operations: 1 checked, 0 unresolved, 1 not analysed
#include <cuda_runtime.h>
#include <vendor/macros.h>

void onlyInBlock() {
  float *d;
  cudaMalloc(&d, 128);
  FINALLY({ cudaFree(d); });
}
