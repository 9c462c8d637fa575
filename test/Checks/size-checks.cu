// RUN: %verify %s
// A launcher that checks its sizes first still queues its work.
#include "Inputs/common.h"

__global__ void flip(float *x, int n, int stride) { if (threadIdx.x < n) x[threadIdx.x * stride] = 1; }
void complain(int);

static void quick(float *d, int n, int stride, cudaStream_t s) {
  if (n == 0 || stride < n) return;
  flip<<<1, 64, 0, s>>>(d, n, stride);
}
static void validated(float *d, int n, int stride, cudaStream_t s) {
  int info = 0;
  if (n < 0) info = -1;
  else if (stride < n) info = -3;
  if (info != 0) return complain(-info);
  flip<<<1, 64, 0, s>>>(d, n, stride);
}

void afterQuickReturn(float *d, int n, int stride, int block) {
  cudaStream_t a = newStream(), b = newStream();
  quick(d, n, stride, a);
  if (block > 1 && block < n) update<<<1, 64, 0, b>>>(d); // expect: memspace-stream-race
}
void afterValidation(float *d, int n, int stride, int rest) {
  cudaStream_t a = newStream(), b = newStream();
  validated(d, n, stride, a);
  if (rest > 0) update<<<1, 64, 0, b>>>(d); // expect: memspace-stream-race
}
float hostReads(const float *d, int rows, int columns) {
  float *h = pinnedFloats(4096);
  if (rows > 0 && columns > 0) cudaMemcpyAsync(h, d, rows * columns * sizeof(float), D2H, newStream());
  const float first = h[0]; // expect: memspace-unsynchronized-access
  cudaFreeHost(h);
  return first;
}

void waited(float *d, int n, int stride, int rest) {
  cudaStream_t a = newStream(), b = newStream();
  validated(d, n, stride, a);
  cudaStreamSynchronize(a);
  if (rest > 0) update<<<1, 64, 0, b>>>(d);
}
// Each pair of conditions may be tied in a way that is out of sight.
void waitedIfAny(float *d, int n, int stride, int total) {
  cudaStream_t a = newStream(), b = newStream();
  quick(d, n, stride, a);
  if (total > 0) cudaStreamSynchronize(a);
  update<<<1, 64, 0, b>>>(d);
}
void waitedIfBehind(float *d, int n, int stride, int done, int total) {
  cudaStream_t a = newStream(), b = newStream();
  quick(d, n, stride, a);
  if (done < total) cudaStreamSynchronize(a);
  update<<<1, 64, 0, b>>>(d);
}
void twoSwitches(float *d, int n, int first, int second) {
  cudaStream_t a = newStream(), b = newStream();
  if (first) flip<<<1, 64, 0, a>>>(d, n, 1);
  if (second) update<<<1, 64, 0, b>>>(d);
}
void orEmpty(float *d, int n, int stride, int total) {
  cudaStream_t a = newStream(), b = newStream();
  quick(d, n, stride, a);
  if (total == 0) update<<<1, 64, 0, b>>>(d);
}
void orFlagged(float *d, int n, int stride, bool isEmpty) {
  cudaStream_t a = newStream(), b = newStream();
  quick(d, n, stride, a);
  if (isEmpty) update<<<1, 64, 0, b>>>(d);
}
void smallOrLarge(float *d, int n, int total) {
  cudaStream_t a = newStream(), b = newStream();
  if (n < 100) flip<<<1, 64, 0, a>>>(d, n, 1);
  if (total >= 100) update<<<1, 64, 0, b>>>(d);
}
