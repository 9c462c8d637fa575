// No header is missing here, but the build or an includer would declare these names.
// RUN: %verify %s
// RUN: memspace audit --fail-on=never %s 2>&1 | FileCheck %s
// CHECK: unknown type name 'REAL'
// CHECK: 0 not analysed

struct Grid {
  Grid() { cudaMallocHost((void **)&cells, CELLS * sizeof(REAL)); cudaMalloc((void **)&sums, CELLS); }
  ~Grid() {
    cudaFree(cells); // expect: memspace-mismatched-free
    cudaFree(sums);
  }
  REAL *cells, *sums;
};
