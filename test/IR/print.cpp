// RUN: memspace dump-ir --cuda-path=none %s -- -DSIZE=16 | FileCheck %s --implicit-check-not=declare
// RUN: memspace dump-ir --cuda-path=none --system --places %s -- -DSIZE=16 | FileCheck %s --check-prefix=ALL
#include <cuda_runtime.h>

// CHECK: global $buffer size 8 defined
// ALL: global $buffer size 8 defined {{.*}} ; print.cpp:[[@LINE+1]]:7
void *buffer;

// CHECK: function @allocate(wanted)
// CHECK:   local &wanted size 4
// CHECK: b0:
// CHECK:   branch %{{[0-9]+}}, b[[THEN:[0-9]+]], b{{[0-9]+}}
// CHECK: b[[THEN]]:
// CHECK:   call @cudaMalloc($buffer, 16)
// ALL-DAG: argument "&buffer" address to-pointer
// ALL-DAG: declare @cudaMalloc(devPtr address{{.*}}, size{{.*}}) system
void allocate(int wanted) {
  if (wanted)
    cudaMalloc(&buffer, SIZE);
}
