// RUN: %verify %s
// RUN: rm -rf %t && mkdir -p %t/.git && sed 's|<nvml.h>|<absent/nvml.h>|' %s > %t/nvml.cu
// RUN: %verify %t/nvml.cu
// REQUIRES: cuda
// The management library leaves the current device alone, and fills in what it is given.
#include <nvml.h>

__global__ void touch(float *x) { x[0] = 1; }

int main() {
  unsigned count = 0;
  nvmlInit();
  nvmlDeviceGetCount(&count);
  if (count < 2)
    return 1;
  float *onFirst;
  cudaMalloc(&onFirst, 64);
  cudaSetDevice(1);
  touch<<<1, 1>>>(onFirst); // expect: memspace-wrong-context
  cudaFree(onFirst);
}
