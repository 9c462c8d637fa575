// A group with an open finding stays raw until the finding is mended or suppressed.
// RUN: %migrate && %match < main.cu && FileCheck %s --check-prefix=LOG < log && %settled
// LOG: note: 'twice' stays raw: it has an open finding, memspace-double-free at main.cu:[[#]]
// LOG: typed 2 of 3 GPU allocations

static void release(float *block) { cudaFree(block); }
// CHECK: static void release(float *block) { cudaFree(block); }

int main() {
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
