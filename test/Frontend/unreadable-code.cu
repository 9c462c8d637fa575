// Code that cannot be read may have changed any variable that it names, and no other.
// RUN: memspace audit --fail-on=never %s 2>/dev/null | FileCheck %s --implicit-check-not=error:
// REQUIRES: cuda
#include <cuda_runtime.h>

void readAsDeclaration() { float *p; cudaMallocHost(&p, 4); sdk::toDevice(&p); cudaFree(p); }
void byAddress() { float *p; cudaMallocHost(&p, 4); toDevice(&p, 4); cudaFree(p); }
void assigned() { float *p; cudaMallocHost(&p, 4); p = sdk::device<Real>(4); cudaFree(p); }
void byMacro() { float *p; cudaMallocHost(&p, 4); MOVE_TO_DEVICE(float, p, 4); cudaFree(p); }

// CHECK: :[[@LINE+1]]:{{.*}} error: {{.*}}[memspace-mismatched-free]
void notNamed(int n) { float *p; cudaMallocHost(&p, 4); report(n); cudaFree(p); }
// CHECK: :[[@LINE+1]]:{{.*}} error: {{.*}}[memspace-mismatched-free]
void insideMissingMacro() { float *p; SDK_CHECK(cudaMallocHost(&p, 4)); SDK_CHECK(cudaFree(p)); }
