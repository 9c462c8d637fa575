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

// If the first chunk takes everything, the others are empty.
void inChunks(size_t n, size_t chunk) {
  float *h = pinnedFloats(n), *d = deviceFloats(n);
  const cudaStream_t streams[] = {newStream(), newStream(), newStream()};
  size_t left = n;
  for (int i = 0; i < 3; ++i) {
    const size_t count = left < chunk ? left : chunk;
    cudaMemcpyAsync(h + i * chunk, d + i * chunk, count * sizeof(float), D2H, streams[i]);
    left -= count;
  }
  cudaDeviceSynchronize();
  cudaFree(d); cudaFreeHost(h);
}
void withRest(size_t rest) {
  float *h = pinnedFloats(64), *d = deviceFloats(64);
  cudaMemcpyAsync(h, d, 64 * sizeof(float), D2H, newStream());
  if (rest == 0) cudaMemcpyAsync(h + 8, d + 8, rest, D2H, newStream());
  cudaDeviceSynchronize();
  cudaFree(d); cudaFreeHost(h);
}
void chunksInOnePlace(size_t n, size_t chunk) {
  float *h = pinnedFloats(n), *d = deviceFloats(n);
  const cudaStream_t streams[] = {newStream(), newStream(), newStream()};
  size_t left = n;
  for (int i = 0; i < 3; ++i) {
    const size_t count = left < chunk ? left : chunk;
    cudaMemcpyAsync(h, d + i * chunk, count * sizeof(float), D2H, streams[i]); // expect: memspace-stream-race
    left -= count;
  }
  cudaDeviceSynchronize();
  cudaFree(d); cudaFreeHost(h);
}
