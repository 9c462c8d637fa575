// What a kernel does in a statement that cannot be parsed is not known, so only a pointer that is
// an argument of its own is taken to be used.
// RUN: not memspace audit %s 2>&1 | FileCheck %s --implicit-check-not=error:
#include <stdlib.h>

struct Shape { int width; float *forTheHost; };
__global__ void fill(Shape shape, float *out) { out[undeclared(shape.width)] = 0; }

int main() {
  Shape shape{4, (float *)malloc(16)};
  float *pageable = (float *)malloc(16);
  // CHECK: :[[@LINE+1]]:{{.*}} error: {{.*}} 'pageable'
  fill<<<1, 4>>>(shape, pageable);
}
