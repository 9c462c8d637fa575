// RUN: %verify %s
#include "Inputs/common.h"
#include <cublas_v2.h>
#include <cufft.h>
#include <thread>

constexpr unsigned Apart = cudaStreamNonBlocking;
static cudaEvent_t recorded(cudaStream_t s) { cudaEvent_t e; cudaEventCreate(&e); cudaEventRecord(e, s); return e; }
__global__ void from(float *x, int first) { x[first + blockIdx.x * blockDim.x + threadIdx.x] = 1; }
__global__ void between(float *x, int low, int high) { int i = threadIdx.x; if (i >= low && i < high) x[i] = 1; }
__global__ void masked(float *x, const int *owner, int me) { if (owner[threadIdx.x] == me) x[threadIdx.x] = 1; }
__global__ void scatter(float *x, const int *where) { x[where[threadIdx.x]] = 1; }
__global__ void smooth(float *out, const float *in, int n) { int i = threadIdx.x; if (i > 0 && i < n - 1) out[i] = in[i - 1] + in[i + 1]; }
__global__ void edge(float *x) { x[0] = 0; }
__global__ void add(float *sum) { atomicAdd(sum, 1.f); }
__global__ void reads(float *out, float *in) { out[threadIdx.x] = in[threadIdx.x]; }
__global__ void ignores(float *x) {}
__global__ void awaits(volatile int *ready, float *x) { while (!*ready) {} x[threadIdx.x] += 1; }
__global__ void staged(float *x) { __shared__ float tile[64]; tile[threadIdx.x] = x[threadIdx.x]; x[threadIdx.x] = tile[0]; }
struct View { float *data; int count; };
__global__ void viewed(View v) { if (threadIdx.x < v.count) v.data[threadIdx.x] = 1; }
__constant__ float factor;
__global__ void scaled(float *x) { x[threadIdx.x] *= factor; }
void unseen(cudaStream_t);

// Kinds of stream.
void twoBlocking(float *d) {
  cudaStream_t a, b; cudaStreamCreate(&a); cudaStreamCreate(&b);
  produce<<<1, 64, 0, a>>>(d);
  update<<<1, 64, 0, b>>>(d); // expect: memspace-stream-race "on stream 'b' while kernel 'produce' may still be writing it on stream 'a'; record an event"
}
void blockingThenLegacy(float *d) { produce<<<1, 64, 0, newStream()>>>(d); update<<<1, 64>>>(d); update<<<1, 64, 0, newStream()>>>(d); }
void nonBlockingThenLegacy(float *d) { produce<<<1, 64, 0, newStream(Apart)>>>(d); update<<<1, 64>>>(d); } // expect: memspace-stream-race "queue it on stream 's' too"
void legacyThenNonBlocking(float *d) { cudaMemset(d, 0, 256); update<<<1, 64, 0, newStream(Apart)>>>(d); } // expect: memspace-stream-race "queue cudaMemset on stream 's' too"
void blockingCopy(float *d, float *h) { produce<<<1, 64, 0, newStream(Apart)>>>(d); cudaMemcpy(h, d, 256, D2H); } // expect: memspace-stream-race
void uploadFirst(float *d, float *h) { cudaMemcpy(d, h, 256, H2D); update<<<1, 64, 0, newStream(Apart)>>>(d); }
void flagsUnknown(float *d, unsigned flags) { produce<<<1, 64, 0, newStream(flags)>>>(d); update<<<1, 64>>>(d); }
void perThread(float *d) { produce<<<1, 64, 0, cudaStreamPerThread>>>(d); update<<<1, 64, 0, newStream()>>>(d); } // expect: memspace-stream-race
void perThreadAndLegacy(float *d) { produce<<<1, 64, 0, cudaStreamPerThread>>>(d); update<<<1, 64>>>(d); }
void twoThreads(float *d) {
  std::thread([=] { produce<<<1, 64, 0, cudaStreamPerThread>>>(d); }).join();
  update<<<1, 64, 0, cudaStreamPerThread>>>(d); // expect: memspace-stream-race "another thread's"
}
void threadWaits(float *d) {
  std::thread([=] { produce<<<1, 64, 0, cudaStreamPerThread>>>(d); cudaStreamSynchronize(cudaStreamPerThread); }).join();
  update<<<1, 64, 0, cudaStreamPerThread>>>(d);
}
void twoDevices(float *d) { cudaSetDevice(0); produce<<<1, 64>>>(d); cudaSetDevice(1); update<<<1, 64>>>(d); } // expect: memspace-stream-race "another device's"
void peerCopy(float *d, float *e) { cudaSetDevice(0); produce<<<1, 64>>>(d); cudaSetDevice(1); cudaMemcpyPeer(e, 1, d, 0, 256); update<<<1, 64>>>(e); }

// Events and waits.
void waits(float *d) { cudaStream_t a = newStream(), b = newStream(); produce<<<1, 64, 0, a>>>(d); cudaStreamWaitEvent(b, recorded(a)); update<<<1, 64, 0, b>>>(d); }
void recordedEarly(float *d) {
  cudaStream_t a = newStream(), b = newStream(); cudaEvent_t e = recorded(a);
  produce<<<1, 64, 0, a>>>(d); cudaStreamWaitEvent(b, e);
  update<<<1, 64, 0, b>>>(d); // expect: memspace-stream-race
}
void recordedAgain(float *d) {
  cudaStream_t a = newStream(), b = newStream();
  produce<<<1, 64, 0, a>>>(d); cudaEvent_t e = recorded(a); cudaEventRecord(e, b); cudaStreamWaitEvent(b, e);
  update<<<1, 64, 0, b>>>(d); // expect: memspace-stream-race
}
void eventUnknown(float *d, cudaEvent_t e) { cudaStream_t a = newStream(), b = newStream(); produce<<<1, 64, 0, a>>>(d); cudaStreamWaitEvent(b, e); update<<<1, 64, 0, b>>>(d); }
void waitUnseen(float *d) { cudaStream_t a = newStream(), b = newStream(); produce<<<1, 64, 0, a>>>(d); unseen(a); update<<<1, 64, 0, b>>>(d); }
void waitsSometimes(float *d, bool timed) {
  cudaStream_t a = newStream(), b = newStream();
  produce<<<1, 64, 0, a>>>(d);
  if (timed) cudaStreamSynchronize(a);
  update<<<1, 64, 0, b>>>(d); // expect: memspace-stream-race
}

// Which bytes.
void slices(float *d, int n) { produce<<<1, 64, 0, newStream()>>>(d); produce<<<1, 64, 0, newStream()>>>(d + n); produce<<<1, 64, 0, newStream()>>>(d + 64); }
void slicesByArgument(float *d) { from<<<1, 64, 0, newStream()>>>(d, 0); from<<<1, 64, 0, newStream()>>>(d, 64); }
void sameSlice(float *d) { from<<<1, 64, 0, newStream()>>>(d, 64); produce<<<1, 64, 0, newStream()>>>(d + 64); } // expect: memspace-stream-race
void slicesByGuard(float *d, int half, int n) { between<<<1, 64, 0, newStream()>>>(d, 0, half); between<<<1, 64, 0, newStream()>>>(d, half, n); }
void slicesByData(float *d, const int *owner) { masked<<<1, 64, 0, newStream()>>>(d, owner, 0); masked<<<1, 64, 0, newStream()>>>(d, owner, 1); }
void indicesByData(float *d, const int *where) { scatter<<<1, 64, 0, newStream()>>>(d, where); scatter<<<1, 64, 0, newStream()>>>(d, where + 64); }
float *wholeBlock(const int *where) { float *d = deviceFloats(64); cudaMemsetAsync(d, 0, 256, newStream()); scatter<<<1, 64, 0, newStream()>>>(d, where); return d; } // expect: memspace-stream-race
void halo(float *out, float *in) { smooth<<<1, 64, 0, newStream()>>>(out, in, 64); edge<<<1, 1, 0, newStream()>>>(out); }
void stencilTwice(float *out, float *in) { smooth<<<1, 64, 0, newStream()>>>(out, in, 64); smooth<<<1, 64, 0, newStream()>>>(out, in, 64); } // expect: memspace-stream-race
void copyInSlice(float *d, float *h) { cudaMemcpyAsync(d + 32, h, 256, H2D, newStream()); from<<<1, 8, 0, newStream()>>>(d, 40); } // expect: memspace-stream-race
void copyBesideSlice(float *d, float *h) { cudaMemcpyAsync(d + 32, h, 256, H2D, newStream()); from<<<1, 8, 0, newStream()>>>(d, 96); }
void columns(float *d, float *h) { cudaMemcpy2D(d, 256, h, 128, 128, 8, D2D); cudaMemcpy2DAsync(d + 32, 256, h, 128, 128, 8, D2D, newStream(Apart)); }
void twoReaders(float *a, float *b, float *in) { reads<<<1, 64, 0, newStream()>>>(a, in); reads<<<1, 64, 0, newStream()>>>(b, in); }
void writeAfterRead(float *a, float *in) { reads<<<1, 64, 0, newStream()>>>(a, in); produce<<<1, 64, 0, newStream()>>>(in); } // expect: memspace-stream-race "may still be reading it"
void atomics(float *sum) { add<<<1, 64, 0, newStream()>>>(sum); add<<<1, 64, 0, newStream()>>>(sum); }
void atomicThenCopy(float *sum, float *h) { add<<<1, 64, 0, newStream()>>>(sum); cudaMemcpyAsync(h, sum, 4, D2H, newStream()); } // expect: memspace-stream-race
float *unused() { float *d = deviceFloats(64); cudaMemsetAsync(d, 0, 256, newStream()); ignores<<<1, 64, 0, newStream()>>>(d); return d; }
void ordersItself(int *ready, float *d, float *h) { awaits<<<1, 64, 0, newStream()>>>(ready, d); cudaStream_t s = newStream(); cudaMemcpyAsync(d, h, 256, H2D, s); cudaMemsetAsync(ready, 1, 4, s); }
void sharedMemory(float *d) { staged<<<1, 64, 0, newStream()>>>(d); staged<<<1, 64, 0, newStream()>>>(d + 64); }
float *inStruct() { View v{deviceFloats(64), 64}; viewed<<<1, 64, 0, newStream()>>>(v); update<<<1, 64, 0, newStream()>>>(v.data); return v.data; } // expect: memspace-stream-race
void constantOnEachDevice(float *d, float *h, int *ids) { cudaSetDevice(ids[0]); scaled<<<1, 64, 0, newStream()>>>(d); cudaSetDevice(ids[1]); cudaMemcpyToSymbolAsync(factor, h, 4, 0, H2D, newStream()); }
void constantMemory(float *d, float *h) { cudaSetDevice(0); scaled<<<1, 64, 0, newStream()>>>(d); cudaMemcpyToSymbolAsync(factor, h, 4, 0, H2D, newStream()); } // expect: memspace-stream-race

// Rings, pools and repeated calls.
void ring(float *d, int turns) {
  cudaStream_t s[3] = {newStream(), newStream(), newStream()};
  for (int i = 0; i < turns; ++i) update<<<1, 64, 0, s[i % 3]>>>(d + i % 3 * 64);
}
void ringOfTooFewSlots(float *d, int turns) {
  cudaStream_t s[3] = {newStream(), newStream(), newStream()};
  for (int i = 0; i < turns; ++i) update<<<1, 64, 0, s[i % 3]>>>(d + i % 2 * 64); // expect: memspace-stream-race
}
void pool(float *d) {
  cudaStream_t s[40];
  for (cudaStream_t &each : s) cudaStreamCreate(&each);
  for (int i = 0; i < 40; ++i) update<<<1, 64, 0, s[i]>>>(d + i * 64);
  for (int i = 39; i >= 0; --i) cudaStreamSynchronize(s[i]);
  update<<<1, 64, 0, newStream()>>>(d);
}
static void step(float *d, float *h, cudaStream_t up, cudaStream_t work, bool waitsForLast) {
  if (waitsForLast) cudaStreamWaitEvent(up, recorded(work));
  cudaMemcpyAsync(d, h, 256, H2D, up); // expect: memspace-stream-race
  cudaStreamWaitEvent(work, recorded(up));
  update<<<1, 64, 0, work>>>(d);
}
void leftOver(float *d, float *h) { cudaStream_t up = newStream(), work = newStream(); step(d, h, up, work, false); step(d, h, up, work, false); }

// A function that is given a stream.
void given(float *d, cudaStream_t s) { cudaMemsetAsync(d, 0, 256); update<<<1, 64, 0, s>>>(d); } // expect: memspace-stream-race "queue cudaMemsetAsync on the caller's stream too"
void givenThroughout(float *d, cudaStream_t s) { cudaMemsetAsync(d, 0, 256, s); update<<<1, 64, 0, s>>>(d); }
void givenAndWaited(float *d, float *h, cudaStream_t s) { update<<<1, 64, 0, s>>>(d); cudaStreamSynchronize(s); cudaMemcpy(h, d, 256, D2H); }
void givenButIndependent(float *d, float *e, cudaStream_t s) { cudaMemset(e, 0, 256); update<<<1, 64, 0, s>>>(d); }
void givenOrNull(float *d, cudaStream_t s) { if (s) cudaMemsetAsync(d, 0, 256, s); else cudaMemset(d, 0, 256); update<<<1, 64, 0, s>>>(d); }
void givenTwo(float *d, cudaStream_t s, cudaStream_t t) { produce<<<1, 64, 0, s>>>(d); update<<<1, 64, 0, t>>>(d); }
void callerShows(float *d, cudaStream_t s) { cudaMemset(d, 0, 256); update<<<1, 64, 0, s>>>(d); }
void itsCaller(float *d) { callerShows(d, newStream()); }
struct Solver { cudaStream_t stream; float *d; void run(); };
void Solver::run() { cudaMemset(d, 0, 256); update<<<1, 64, 0, stream>>>(d); }

// Libraries.
void blasByDefault(float *d, float *two) {
  cublasHandle_t blas; cublasCreate(&blas);
  produce<<<1, 64, 0, newStream(Apart)>>>(d);
  cublasSscal(blas, 64, two, d, 1); // expect: memspace-stream-race
}
void blasOnStream(float *d, float *two, cudaStream_t s) { cublasHandle_t blas; cublasCreate(&blas); cublasSetStream(blas, s); produce<<<1, 64, 0, s>>>(d); cublasSscal(blas, 64, two, d, 1); }
void blasUnknown(cublasHandle_t blas, float *d, float *two) { produce<<<1, 64, 0, newStream(Apart)>>>(d); cublasSscal(blas, 64, two, d, 1); }
void blasElsewhere(cublasHandle_t blas, float *d, float *two) { cublasSetStream(blas, newStream()); cublasSscal(blas, 64, two, d, 1); update<<<1, 64, 0, newStream()>>>(d); } // expect: memspace-stream-race
void fftByDefault(float *d, cufftComplex *out, cudaStream_t s) { cufftHandle plan; cufftPlan1d(&plan, 64, CUFFT_R2C, 1); produce<<<1, 64, 0, s>>>(d); cufftExecR2C(plan, d, out); } // expect: memspace-stream-race
void fftOnStream(float *d, cufftComplex *out, cudaStream_t s) { cufftHandle plan; cufftPlan1d(&plan, 64, CUFFT_R2C, 1); cufftSetStream(plan, s); produce<<<1, 64, 0, s>>>(d); cufftExecR2C(plan, d, out); }
void fftOfOneInput(float *d, float *e, cufftComplex *out) { cufftHandle plan; cufftPlan1d(&plan, 64, CUFFT_R2C, 1); reads<<<1, 64, 0, newStream(Apart)>>>(e, d); cufftExecR2C(plan, d, out); }

// Stream-ordered memory.
void usedEarly() {
  cudaStream_t a = newStream(), b = newStream(); float *d; cudaMallocAsync(&d, 256, a);
  produce<<<1, 64, 0, b>>>(d); // expect: memspace-stream-race "before it is ordered with its allocation"
  cudaDeviceSynchronize(); cudaFreeAsync(d, a);
}
void handedOver() {
  cudaStream_t a = newStream(), b = newStream(); float *d; cudaMallocAsync(&d, 256, a);
  cudaStreamWaitEvent(b, recorded(a)); produce<<<1, 64, 0, b>>>(d); cudaFreeAsync(d, b);
}
void overtaken() {
  cudaStream_t a = newStream(), b = newStream(); float *d; cudaMallocAsync(&d, 256, a); produce<<<1, 64, 0, a>>>(d);
  cudaFreeAsync(d, b); // expect: memspace-use-after-free "while kernel 'produce' may still be writing it"
}
void pooledIsNotAwaited(cudaStream_t s) { float *d; cudaMallocAsync(&d, 256, s); produce<<<1, 64, 0, s>>>(d); cudaFree(d); } // expect: memspace-use-after-free
void pooledAndAwaited(cudaStream_t s) { float *d; cudaMallocAsync(&d, 256, s); produce<<<1, 64, 0, s>>>(d); cudaStreamSynchronize(s); cudaFree(d); }
