// A call that no model lists fails like any other: seldom, and not together with a second one.
// RUN: %verify %s
// RUN: not memspace audit %s 2>&1 | FileCheck %s
#include "../Checks/Inputs/common.h"

// CHECK: [[@LINE+3]]:{{.*}} is not released if a call fails
int afterLimit() {
  float *d;
  cudaMalloc(&d, 16); // expect: memspace-leak
  if (cudaDeviceSetLimit(cudaLimitStackSize, 4096) != cudaSuccess) return 1;
  return cudaFree(d);
}
void goesOn() { afterLimit(); cudaFree(deviceFloats(4)); }

// The program ends with the failure, and takes the memory with it.
static int run() {
  float *d = deviceFloats(4);
  if (cudaSetDeviceFlags(cudaDeviceMapHost) != cudaSuccess) return 1;
  cudaFree(d);
  return 0;
}
int main() { if (run() != 0) exit(1); }
