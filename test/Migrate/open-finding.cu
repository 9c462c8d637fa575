// A group with an open finding stays raw until the finding is mended or suppressed. A leak is
// no reason, and is still found afterwards.
// RUN: %migrate && %match < main.cu && FileCheck %s --check-prefix=LOG < log && %settled
// LOG: note: 'twice' stays raw: it has an open finding, memspace-double-free at main.cu:[[#]]
// LOG: typed 3 of 4 GPU allocations
// RUN: not memspace audit | FileCheck %s --check-prefix=AUDIT
// AUDIT: in 'lost' {{.*}}[memspace-leak]

static void release(float *block) { cudaFree(block); }
// CHECK: static void release(float *block) { cudaFree(block); }

static void forget() {
  float *lost;
// CHECK: memspace::device_ptr<float> lost;
  cudaMalloc(&lost, 4);
}

int main() {
  forget();
  float *twice, *once, *accepted;
// CHECK:      float *twice;
// CHECK-NEXT: memspace::device_ptr<float> once, accepted;
  cudaMalloc(&twice, 4);
  cudaMalloc(&once, 4);
  cudaMalloc(&accepted, 4);
  release(twice);
  release(twice);
  cudaFree(once);
  cudaFree(accepted);
  cudaFree(accepted); // NOLINT(memspace-double-free)
}
