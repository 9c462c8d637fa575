// RUN: %verify %s
// Races that depend on a branch.
#include "Inputs/common.h"

// A launch that is left on the default stream, in one of many cases.
template <int> __global__ void variant(float *x) { x[threadIdx.x] = 1; }
static void dispatch(float *d, int kind, cudaStream_t s, cudaStream_t last) {
  switch (kind) {
  case 1: variant<1><<<1, 64, 0, s>>>(d); break;
  case 2: variant<2><<<1, 64, 0, s>>>(d); break;
  case 3: variant<3><<<1, 64, 0, s>>>(d); break;
  case 4: variant<4><<<1, 64, 0, s>>>(d); break;
  case 5: variant<5><<<1, 64, 0, s>>>(d); break;
  case 6: variant<6><<<1, 64, 0, last>>>(d); break;
  }
}
void oneCaseLeftBehind(float *d, int kind) {
  cudaStream_t s = newStream(cudaStreamNonBlocking);
  dispatch(d, kind, s, 0);
  update<<<1, 64, 0, s>>>(d); // expect: memspace-stream-race
}
void allCasesOnStream(float *d, int kind) {
  cudaStream_t s = newStream(cudaStreamNonBlocking);
  dispatch(d, kind, s, s);
  update<<<1, 64, 0, s>>>(d);
}

// Where the caller's stream is null, it is the default one.
void copiesEitherWay(float *d, float *h, cudaStream_t s) {
  produce<<<1, 32, 0, s>>>(d);
  if (s) cudaMemcpyAsync(h, d, 128, D2H, s);
  else cudaMemcpy(h, d, 128, D2H);
}
void waitsIfGiven(float *d, float *h, cudaStream_t s) {
  produce<<<1, 32, 0, s>>>(d);
  if (s) cudaStreamSynchronize(s);
  cudaMemcpy(h, d, 128, D2H);
}
void waitsIfNotGiven(float *d, float *h, cudaStream_t s) {
  produce<<<1, 32, 0, s>>>(d);
  if (!s) cudaStreamSynchronize(s);
  cudaMemcpy(h, d, 128, D2H); // expect: memspace-stream-race
}
