// RUN: %verify %s
#include "Inputs/common.h"
#include <cublas_v2.h>
#include <numeric>
#include <vector>

// Each function returns its buffer, so that nothing leaks and no release waits.
static float *download(const float *d, cudaStream_t s) { float *h = pinnedFloats(64); cudaMemcpyAsync(h, d, 256, D2H, s); return h; }
static cudaEvent_t recorded(cudaStream_t s) { cudaEvent_t e; cudaEventCreate(&e); cudaEventRecord(e, s); return e; }
static float sink;
__managed__ float counter;

float *managed() { float *m = managedFloats(4); update<<<1, 4>>>(m); sink = m[0]; return m; } // expect: memspace-unsynchronized-access
void managedVariable() { update<<<1, 1>>>(&counter); sink = counter; } // expect: memspace-unsynchronized-access
float *onlyChecksErrors() { float *m = managedFloats(4); update<<<1, 4>>>(m); CHECK(cudaGetLastError()); sink = *m; return m; } // expect: memspace-unsynchronized-access
float *library(cublasHandle_t b) { float *m = managedFloats(4), two = 2; cublasSscal(b, 4, &two, m, 1); sink = *m; return m; } // expect: memspace-unsynchronized-access
float *otherStream(float *d) { float *h = download(d, newStream()); cudaStreamSynchronize(newStream()); sink = *h; return h; } // expect: memspace-unsynchronized-access
float *nonBlocking(float *d) { float *h = download(d, newStream(cudaStreamNonBlocking)); cudaStreamSynchronize(0); sink = *h; return h; } // expect: memspace-unsynchronized-access
float *eventTooEarly(float *d) {
  cudaStream_t s = newStream(); cudaEvent_t e = recorded(s);
  float *h = download(d, s);
  cudaEventSynchronize(e);
  sink = *h; // expect: memspace-unsynchronized-access
  return h;
}
float *destroyed(float *d) { cudaStream_t s = newStream(); float *h = download(d, s); cudaStreamDestroy(s); sink = *h; return h; } // expect: memspace-unsynchronized-access
float *queryIgnored(float *d) { cudaStream_t s = newStream(); float *h = download(d, s); cudaStreamQuery(s); sink = *h; return h; } // expect: memspace-unsynchronized-access
float *toFile(float *d, FILE *f) { float *h = download(d, 0); fwrite(h, 4, 64, f); return h; } // expect: memspace-unsynchronized-access
float *summed(float *d) { float *h = download(d, 0); sink = std::accumulate(h, h + 64, 0.f); return h; } // expect: memspace-unsynchronized-access
void refilled(float *d, FILE *f, cudaStream_t s) {
  float *h = pinnedFloats(64);
  while (fread(h, 4, 64, f) == 64) cudaMemcpyAsync(d, h, 256, H2D, s); // expect: memspace-unsynchronized-access
  cudaFreeHost(h);
}
void doubleBufferWithoutWait(float *d, int n) {
  float *h[2] = {pinnedFloats(64), pinnedFloats(64)};
  cudaStream_t s[2] = {newStream(), newStream()};
  for (int i = 0; i < n; ++i) {
    h[i % 2][0] = i; // expect: memspace-unsynchronized-access
    cudaMemcpyAsync(d + i % 2 * 64, h[i % 2], 256, H2D, s[i % 2]);
  }
  cudaFreeHost(h[0]); cudaFreeHost(h[1]);
}
void registered(float *d) {
  std::vector<float> v(64);
  cudaHostRegister(v.data(), 256, 0);
  cudaMemcpyAsync(v.data(), d, 256, D2H, newStream());
  sink = v[0]; // expect: memspace-unsynchronized-access
  cudaHostUnregister(v.data());
}

// Correct code.
float *readsAnUpload(float *d) { float *h = pinnedFloats(64); cudaMemcpyAsync(d, h, 256, H2D); sink = *h; return h; }
float *readsAnInput(float *d) { float *m = managedFloats(4); transfer<<<1, 4>>>(d, m); sink = *m; return m; }
float *blockingCopy(float *d) { float *h = download(d, newStream()); cudaMemcpy(&sink, d, 4, D2H); sink = *h; return h; }
float *releaseWaits(float *d) { float *h = download(d, newStream(cudaStreamNonBlocking)); cudaFree(d); sink = *h; return h; }
float *polled(float *d) { cudaStream_t s = newStream(); float *h = download(d, s); cudaEvent_t e = recorded(s); while (cudaEventQuery(e) == cudaErrorNotReady) {} sink = *h; return h; }
float *chained(float *d) {
  cudaStream_t a = newStream(cudaStreamNonBlocking), b = newStream(cudaStreamNonBlocking);
  float *h = download(d, a);
  cudaStreamWaitEvent(b, recorded(a)); cudaStreamSynchronize(b);
  sink = *h;
  return h;
}
float *timedOnDefaultStream(float *d) { float *h = download(d, newStream()); cudaEventSynchronize(recorded(0)); sink = *h; return h; }
static void CUDART_CB consume(void *p) { sink = *(float *)p; }
float *inCallback(float *d) { cudaStream_t s = newStream(); float *h = download(d, s); cudaLaunchHostFunc(s, consume, h); return h; }
float *libraryStream(cublasHandle_t b) {
  float *m = managedFloats(4), two = 2; cudaStream_t s = newStream(cudaStreamNonBlocking);
  cublasSetStream(b, s); cublasSscal(b, 4, &two, m, 1); cudaStreamSynchronize(s);
  sink = *m;
  return m;
}
float *otherHalf(float *d) { float *h = pinnedFloats(64); cudaMemcpyAsync(d, h, 128, H2D); h[32] = 1; return h; }
void chunked(float *d, int n, int chunk) {
  float *h = pinnedFloats(n * chunk); cudaStream_t s = newStream();
  for (int i = 0; i < n; ++i) {
    for (int j = 0; j < chunk; ++j) h[i * chunk + j] = j;
    cudaMemcpyAsync(d + i * chunk, h + i * chunk, chunk * sizeof(float), H2D, s);
  }
  cudaFreeHost(h);
}
void ringOfEvents(float *d, int n) {
  float *h[3]; cudaEvent_t done[3]; cudaStream_t s = newStream();
  for (int i = 0; i < 3; ++i) { h[i] = pinnedFloats(64); cudaEventCreate(&done[i]); }
  for (int i = 0; i < n; ++i) {
    if (i >= 3) cudaEventSynchronize(done[i % 3]);
    h[i % 3][0] = i;
    cudaMemcpyAsync(d, h[i % 3], 256, H2D, s);
    cudaEventRecord(done[i % 3], s);
  }
  for (float *p : h) cudaFreeHost(p);
}
void streamEach(float *d, int n) {
  std::vector<cudaStream_t> s(n); std::vector<float *> h(n);
  for (int i = 0; i < n; ++i) { s[i] = newStream(); h[i] = download(d, s[i]); }
  for (int i = 0; i < n; ++i) { cudaStreamSynchronize(s[i]); sink = *h[i]; }
  for (float *p : h) cudaFreeHost(p);
}
float *captured(float *d, cudaGraph_t *g) {
  cudaStream_t s = newStream();
  cudaStreamBeginCapture(s, cudaStreamCaptureModeRelaxed);
  float *h = download(d, s);
  cudaStreamEndCapture(s, g);
  h[0] = 1;
  return h;
}
float *spinsOnAFlag() {
  float *h, *d;
  cudaHostAlloc(&h, 4, cudaHostAllocMapped); cudaHostGetDevicePointer(&d, h, 0);
  produce<<<1, 1>>>(d);
  while (*(volatile float *)h == 0) {}
  return h;
}
void waitSomehow();
float *unknownCall(float *d) { float *h = download(d, 0); waitSomehow(); sink = *h; return h; }
