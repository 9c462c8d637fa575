// A pointer with an open finding about its space stays raw until that is mended or suppressed, and
// nothing adopts it. Other findings are no reason, and are still found afterwards.
// RUN: %migrate && %match < main.cu && FileCheck %s --check-prefix=LOG < log && %settled
// LOG: note: 'inner' stays raw: it has an open finding, memspace-invalid-free at main.cu:[[#]]
// LOG: typed 3 of 4 GPU allocations
// RUN: not memspace audit | FileCheck %s --check-prefix=AUDIT
// AUDIT-DAG: in 'lost' {{.*}}[memspace-leak]
// AUDIT-DAG: through 'twice'{{.*}}[memspace-double-free]

static void release(float *block) { cudaFree(block); }
// CHECK: static void release(float *block) { cudaFree(block); }

static void forget() {
  float *lost;
// CHECK: memspace::device_ptr<float> lost;
  cudaMalloc(&lost, 4);
}

int main() {
  forget();
  float *inner, *twice, *accepted;
// CHECK:      float *inner;
// CHECK-NEXT: memspace::device_ptr<float> twice, accepted;
  cudaMalloc(&inner, 8);
  cudaMalloc(&twice, 4);
  cudaMalloc(&accepted, 8);
  release(inner + 1);
  cudaFree(twice);
  cudaFree(twice);
  cudaFree(accepted + 1); // NOLINT(memspace-invalid-free)
}
