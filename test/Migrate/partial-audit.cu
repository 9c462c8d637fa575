// A file that parses is migrated even if the audit could not follow all of it.
// RUN: %migrate && %match < main.cu
// RUN: not memspace audit --fail-on-partial --verbose 2>&1 | FileCheck %s --check-prefix=AUDIT
// AUDIT: the annotation of 'odd' is not understood

__attribute__((annotate("memspace:nonsense("))) void odd(void *);

int main() {
  float *d;
// CHECK: memspace::device_ptr<float> d;
  cudaMalloc(&d, 4);
  odd(d);
  cudaFree(d);
}
