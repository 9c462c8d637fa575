// RUN: grep -v '^ *//' %s > %t.cu
// RUN: %tidy --config={} --checks='-*,memspace-*' --export-fixes=%t.yaml --fix-notes %t.cu %flags
// RUN: FileCheck %s --input-file=%t.cu
// RUN: FileCheck %s --input-file=%t.yaml --check-prefix=YAML

#define CHECK_CALL(call) (void)(call)
#define RELEASE(pointer) cudaFree(pointer)

void run(float *unknown) {
  float *first, *second, *device;
  cudaMallocHost(&first, 16);
  cudaMallocHost(&second, 16);
  cudaMalloc(&device, 16);
  cudaMemcpy(device, first, 16, cudaMemcpyDeviceToHost);
  CHECK_CALL(cudaFree(first));
  RELEASE(second);
  cudaFree(device);
}

void configured() {
  float *p;
#ifdef NO_PINNING
  cudaMalloc(&p, 16);
#else
  cudaMallocHost(&p, 16);
#endif
  cudaFree(p);
}

// CHECK: #define RELEASE(pointer) cudaFree(pointer)
// CHECK: cudaMemcpy(device, first, 16, cudaMemcpyDeviceToHost);
// CHECK-NEXT: CHECK_CALL(cudaFreeHost(first));
// CHECK-NEXT: RELEASE(second);
// CHECK-NEXT: cudaFree(device);
// CHECK: #endif
// CHECK-NEXT: cudaFree(p);
// YAML-NOT: ReplacementText: cudaMemcpy
// YAML: ReplacementText: cudaFreeHost
