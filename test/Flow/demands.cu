// No kind of memory is both a copy's device side and the host's to free, whoever the caller is.
// RUN: %verify %s
#include <cstdlib>

__global__ void scale(float *data) { data[threadIdx.x] *= 2; }

void consume(float *data, const float *from, bool run) {
  cudaMemcpy(data, from, 64, cudaMemcpyHostToDevice);
  if (run) scale<<<1, 16>>>(data);
  cudaDeviceSynchronize();
  free(data); // expect: memspace-mismatched-free "device memory to cudaMemcpy"
}
void wipe(float *data) {
  cudaMemset(data, 0, 64);
  if (data) delete[] data; // expect: memspace-mismatched-free
}

void consumeSource(float *to, float *data) {
  cudaMemcpy(to, data, 64, cudaMemcpyHostToDevice);
  free(data);
}
void anyKind(float *data, const float *from) {
  cudaMemcpy(data, from, 64, cudaMemcpyDefault);
  free(data);
}
void either(float *data, bool onDevice, bool isManaged) {
  if (onDevice || isManaged) cudaMemset(data, 0, 64);
  if (!onDevice && !isManaged) free(data);
}
void registered(float *data) {
  cudaMemset(data, 0, 64);
  cudaHostUnregister(data);
  free(data);
}
void replaced(float *data) {
  cudaMemset(data, 0, 64);
  data = (float *)malloc(64);
  free(data);
}
