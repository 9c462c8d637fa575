// A missing header is an error of the run, and what can still be read is checked.
// RUN: not %tidy --config={} --checks='-*,memspace-*' %s %flags | FileCheck %s

#include "not-installed.h"
// CHECK: error: 'not-installed.h' file not found
#include <cuda/std/version>
// CHECK-NOT: file not found

template <class T> void release(T *block) { cudaFree(block); }
// CHECK: broken.cu:[[@LINE-1]]:{{.*}}[memspace-mismatched-free]

struct Session {
  Session(const vendor::Shape &shape) { cudaMallocHost(&answers, shape.volume()); }
  ~Session() { cudaFree(answers); }
  // CHECK: broken.cu:[[@LINE-1]]:{{.*}}[memspace-mismatched-free]
  vendor::Plan *plan;
  float *answers;
};

template <class T> void unused() { T *d; cudaMalloc(&d, 16); cudaFreeHost(d); }
// CHECK: broken.cu:[[@LINE-1]]:{{.*}}[memspace-mismatched-free]

void run() {
  float *data;
  cudaMallocHost(&data, 16);
  release(data);
}
