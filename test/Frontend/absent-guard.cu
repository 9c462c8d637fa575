// An object of an unknown type that is never named again may wait in its destructor.
// RUN: %verify %s
#include <cuda_runtime.h>
#include <vendor/streams.h>

#define DOWNLOAD cudaMemcpyAsync(h, d, 4, cudaMemcpyDeviceToHost, s)
#define OBTAIN float *h; cudaMallocHost(&h, 4)

void constructed(float *d, cudaStream_t s, float &result) {
  OBTAIN;
  { vendor::SyncOnExit guard(s); DOWNLOAD; }
  result = *h;
  cudaFreeHost(h);
}
void returned(float *d, cudaStream_t s, float &result) {
  OBTAIN;
  { const auto guard = vendor::syncOnExit(s); DOWNLOAD; }
  result = *h;
  cudaFreeHost(h);
}
void stillInScope(float *d, cudaStream_t s, float &result) {
  OBTAIN;
  vendor::SyncOnExit guard(s);
  DOWNLOAD;
  result = *h; // expect: memspace-unsynchronized-access
  cudaFreeHost(h);
}
void aValue(float *d, cudaStream_t s, float &result) {
  OBTAIN;
  { vendor::Index skipped = 2; d += static_cast<int>(skipped); DOWNLOAD; }
  result = *h; // expect: memspace-unsynchronized-access
  cudaFreeHost(h);
}
void modelled(float *d, cudaStream_t s, float &result) {
  OBTAIN;
  { const at::cuda::CUDAGuard guard(0); DOWNLOAD; }
  result = *h; // expect: memspace-unsynchronized-access
  cudaFreeHost(h);
}

// A macro without arguments may release any member.
struct Pair {
  Pair() { cudaMalloc(&first, 4); cudaMalloc(&second, 4); }
  ~Pair() { cudaFree(first); VENDOR_FREE_MEMBERS(); }
  float *first, *second;
};
