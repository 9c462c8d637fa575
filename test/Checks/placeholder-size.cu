// RUN: %verify %s
#include "Inputs/common.h"

// One byte keeps a place until the size is known.
static int *cells;
void reservePlace() { cudaMalloc(&cells, 1); }
void resize(int n) { cudaFree(cells); cudaMalloc(&cells, n * sizeof(int)); }
int oneByteForAnInt() {
  int *d, result;
  cudaMalloc(&d, 1);
  cudaMemcpy(&result, d, sizeof(int), D2H); // expect: memspace-size-mismatch
  cudaFree(d);
  return result;
}
