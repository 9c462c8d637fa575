// RUN: %verify %s
// RUN: %verify %s --cuda-path=none
// The toolkit's make_ functions hand their pointers and positions on to a copy's description.
#include <cuda_runtime.h>

__global__ void fill(float *x) { x[threadIdx.x] = 1; }

static cudaMemcpy3DParms describe(void *to, void *from, cudaMemcpyKind kind, size_t plane = 0) {
  cudaMemcpy3DParms copy = {};
  copy.srcPtr = make_cudaPitchedPtr(from, 32, 8, 8);
  copy.srcPos = make_cudaPos(0, 0, plane);
  copy.dstPtr = make_cudaPitchedPtr(to, 32, 8, 8);
  copy.dstPos = make_cudaPos(0, 0, 0);
  copy.extent = make_cudaExtent(32, 8, 1);
  copy.kind = kind;
  return copy;
}

void directions() {
  float host[128] = {}, *device;
  cudaMalloc(&device, sizeof host);
  cudaMemcpy3DParms right = describe(device, host, cudaMemcpyHostToDevice);
  cudaMemcpy3D(&right);
  cudaMemcpy3DParms wrong = describe(host, device, cudaMemcpyHostToDevice);
  cudaMemcpy3D(&wrong); // expect: memspace-copy-direction
  cudaFree(device);
}

void planes(float *out, float *volume) {
  cudaStream_t first, second;
  cudaStreamCreate(&first);
  cudaStreamCreate(&second);
  fill<<<1, 64, 0, first>>>(volume);
  cudaMemcpy3DParms other = describe(out, volume, cudaMemcpyDeviceToDevice, 1);
  cudaMemcpy3DAsync(&other, second);
  cudaMemcpy3DParms same = describe(out, volume, cudaMemcpyDeviceToDevice);
  cudaMemcpy3DAsync(&same, second); // expect: memspace-stream-race
}
