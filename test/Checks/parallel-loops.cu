// RUN: %verify %s
// Work stays queued from one of OpenMP's parallel loops to the next.
#include "Inputs/common.h"
#include <omp.h>

#define UPLOAD(stream) \
  cudaSetDevice(i); \
  cudaStreamCreateWithFlags(&s[i], cudaStreamNonBlocking); \
  cudaMemcpyAsync(d[i], h, 128, H2D, stream)

void leftOnDefault(int n, float **d, const float *h) {
  cudaStream_t s[8];
#pragma omp parallel for
  for (int i = 0; i < n; i++) { UPLOAD(0); }
#pragma omp parallel for
  for (int i = 0; i < n; i++) { cudaSetDevice(i); update<<<1, 32, 0, s[i]>>>(d[i]); } // expect: memspace-stream-race
}
void onOneStream(int n, float **d, const float *h) {
  cudaStream_t s[8];
#pragma omp parallel for
  for (int i = 0; i < n; i++) { UPLOAD(s[i]); }
#pragma omp parallel for
  for (int i = 0; i < n; i++) { cudaSetDevice(i); update<<<1, 32, 0, s[i]>>>(d[i]); }
}
void waitedInLoop(int n, float **d, const float *h) {
  cudaStream_t s[8];
#pragma omp parallel for
  for (int i = 0; i < n; i++) { UPLOAD(0); }
#pragma omp parallel for
  for (int i = 0; i < n; i++) { cudaSetDevice(i); cudaDeviceSynchronize(); }
  update<<<1, 32, 0, s[0]>>>(d[0]);
}
void waitedByOneThread(float *d) {
  cudaStream_t a = newStream(), b = newStream();
  produce<<<1, 32, 0, a>>>(d);
#pragma omp parallel
  if (omp_get_thread_num() == 0) cudaStreamSynchronize(a);
  update<<<1, 32, 0, b>>>(d);
}
void threadsOwnStream(int n, float *d) {
  produce<<<1, 32, 0, cudaStreamPerThread>>>(d);
#pragma omp parallel for
  for (int i = 0; i < n; i++) cudaStreamSynchronize(cudaStreamPerThread);
  update<<<1, 32, 0, newStream()>>>(d);
}
