// A comment or a disabled check covers its own fault alone, as it does for the command.
// RUN: %tidy --config={} --checks='-*,memspace-*,-memspace-unallocated-pointer' %s %flags | FileCheck %s --implicit-check-not=warning:

void block() {
  float *d;
  cudaMalloc(&d, 64);
  d[0] = 1; // NOLINT(memspace-device-deref)
  d[1] = 2;
  // CHECK: own-fault.cu:[[@LINE-1]]:{{.*}} warning: {{.*}} [memspace-device-deref]
  d[2] = 3;
  // CHECK: own-fault.cu:[[@LINE-1]]:{{.*}} note: and again here
  cudaFree(d);
}

static float *dev() {
  float *p;
  cudaMalloc(&p, 4); // NOLINT(memspace-leak)
  return p;
}
void accepted() { float *a = dev(); }
void fresh() { float *b = dev(); }
// CHECK: own-fault.cu:[[@LINE-1]]:{{.*}} warning: {{.*}} [memspace-leak]

static void allocate(float *data) { cudaMalloc(&data, 16); }
// CHECK: own-fault.cu:[[@LINE-1]]:{{.*}} warning: {{.*}} [memspace-leak]
void unallocated() {
  float *d = nullptr;
  allocate(d);
  cudaMemset(d, 0, 16);
}

#define DROP(p) cudaFreeHost(p) // NOLINT(memspace-mismatched-free)
void throughMacro() {
  float *d;
  cudaMalloc(&d, 4);
  DROP(d);
}
