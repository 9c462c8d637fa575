// Host code that is given up is a gap if it can reach GPU memory, through a global too.
// RUN: not memspace audit --no-cache %s 2>&1 | FileCheck %s
// CHECK: 'report' is given GPU memory, and takes too many steps to follow
#include "../Checks/Inputs/common.h"
static int table[64]; static float *dev;
#define TEN(c) c c c c c c c c c c
static float report(int n) {
  TEN(TEN(for (int i = 0; i < n; ++i) for (int j = 0; j < n; ++j) for (int k = 0; k < n; ++k) table[k] += i * j;))
  TEN(TEN(for (int i = 0; i < n; ++i) for (int j = 0; j < n; ++j) for (int k = 0; k < n; ++k) table[k] += i * j;))
  float *p = dev;
  return p[0];
}
int main(int argc, char **) {
  dev = (float*)malloc(4); report(argc); free(dev);
  cudaMalloc(&dev, 16);
  report(argc);
  cudaFree(dev);
}
