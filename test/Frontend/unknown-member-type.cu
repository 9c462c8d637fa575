// Every operation here compiles, but a member of an unknown type leaves its class without a layout.
// RUN: %verify %s
// RUN: memspace audit --fail-on=never %s 2>&1 | FileCheck %s
// CHECK: unknown type name 'Stopwatch'
// CHECK: 2 checked, 0 unresolved

struct Grid {
  Grid() { cudaMallocHost((void **)&cells, 64); }
  ~Grid() { cudaFree(cells); } // expect: memspace-mismatched-free
  Stopwatch *timer;
  float *cells;
};
