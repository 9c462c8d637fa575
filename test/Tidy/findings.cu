// RUN: %tidy --config={} --checks='-*,memspace-*' %s %flags | FileCheck %s --check-prefixes=FREE,LEAK --implicit-check-not='[memspace'
// RUN: %tidy --config={} --checks='-*,memspace-leak' %s %flags | FileCheck %s --check-prefix=LEAK --implicit-check-not='[memspace'
// RUN: %tidy --config={} --checks='-*,memspace-raw-pointer' %s %flags | FileCheck %s --check-prefix=RAW
// RUN: not %tidy --config={} --checks='-*,memspace-*' --warnings-as-errors='memspace-*' %s %flags

static float *staging() {
  float *block;
  cudaMallocHost(&block, 16);
  // RAW: findings.cu:[[@LINE-1]]:3: warning: {{.*}}[memspace-raw-pointer]
  return block;
}

void released() {
  float *data = staging();
  cudaFree(data);
  // FREE: findings.cu:[[@LINE-1]]:3: warning: {{.*}}cudaFreeHost{{.*}} [memspace-mismatched-free]
  // FREE: findings.cu:8:3: note:
}

void lost() {
  float *data;
  cudaMalloc(&data, 16);
  // LEAK: findings.cu:[[@LINE-1]]:3: warning: {{.*}} [memspace-leak]
}

void accepted() {
  cudaFree(staging()); // NOLINT(memspace-mismatched-free)
  // NOLINTNEXTLINE
  cudaFree(staging());
}
