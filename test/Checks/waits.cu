// Which calls make the host wait, as docs/checks/unsynchronized-access.md lists them.
// RUN: %verify %s
#include "Inputs/common.h"
#include <condition_variable>
#include <cuda.h>
#include <pthread.h>

struct Download {
  float *h = pinnedFloats(64); cudaStream_t s = newStream();
  explicit Download(const float *d) { cudaMemcpyAsync(h, d, 16, D2H, s); }
  ~Download() { cudaFreeHost(h); }
};

// One device.
float otherDevice(float *d) { cudaSetDevice(0); Download x(d); cudaSetDevice(1); cudaDeviceSynchronize(); return x.h[0]; } // expect: memspace-unsynchronized-access
float otherDefaultStream() {
  float *m = managedFloats(4); cudaSetDevice(1); produce<<<1, 1>>>(m); cudaSetDevice(0); cuCtxSynchronize();
  float first = m[0]; // expect: memspace-unsynchronized-access
  cudaFree(m); return first;
}
float sameDevice(float *d) { cudaSetDevice(1); Download x(d); cudaSetDevice(0); cudaSetDevice(1); cudaDeviceSynchronize(); return x.h[0]; }
float everyDevice(float *d, int n) { cudaSetDevice(5); Download x(d); for (int i = 0; i < n; ++i) { cudaSetDevice(i); cudaDeviceSynchronize(); } return x.h[0]; }
float chosenDevice(float *d, int k) { cudaSetDevice(0); Download x(d); cudaSetDevice(k); cudaDeviceSynchronize(); return x.h[0]; }
float chained(float *d, bool onDefault) {
  cudaSetDevice(0); Download x(d); cudaEvent_t e; cudaEventCreate(&e); cudaEventRecord(e, x.s);
  cudaSetDevice(1); cudaStreamWaitEvent(onDefault ? nullptr : newStream(), e); cudaDeviceSynchronize(); return x.h[0];
}
float onlyRecorded(float *d) {
  cudaSetDevice(0); Download x(d); cudaEvent_t e; cudaEventCreate(&e); cudaEventRecord(e, x.s);
  cudaSetDevice(1); cudaDeviceSynchronize(); return x.h[0]; // expect: memspace-unsynchronized-access
}

// Releases.
float freeOfPool(float *d) { CUdeviceptr old; cuMemAllocAsync(&old, 4, 0); Download x(d); cuMemFree(old); return x.h[0]; } // expect: memspace-unsynchronized-access
float freeOfNull(float *d) { Download x(d); cudaFree(nullptr); return x.h[0]; } // expect: memspace-unsynchronized-access
float freeOfPlain(float *d) { float *old = deviceFloats(1); Download x(d); cudaFree(old); return x.h[0]; }
float freeOfUnknown(float *d) { Download x(d); cudaFree(d); return x.h[0]; }

// Copies and fills.
float betweenHosts(float *d) { Download x(d); cudaMemcpyAsync(x.h + 8, x.h + 16, 16, cudaMemcpyDefault, x.s); return x.h[0] + x.h[8]; }
float fromManaged() { float *m = managedFloats(4), *h = pinnedFloats(4); cudaMemcpyAsync(h, m, 16, cudaMemcpyDefault, newStream());
  float first = h[0]; // expect: memspace-unsynchronized-access
  cudaFree(m); cudaFreeHost(h); return first; }
float fillOfManaged(float *d) { float *m = managedFloats(4); Download x(d); cudaMemset(m, 0, 16); float first = x.h[0]; cudaFree(m); return first; }

// The driver's strided copies.
static CUDA_MEMCPY2D rowsInto(float *h, CUdeviceptr d) {
  CUDA_MEMCPY2D c = {}; c.srcMemoryType = CU_MEMORYTYPE_DEVICE; c.srcDevice = d; c.dstMemoryType = CU_MEMORYTYPE_HOST; c.dstHost = h;
  c.srcPitch = c.dstPitch = c.WidthInBytes = 16; c.Height = 2; return c;
}
void rows(CUdeviceptr d, float *out) { float *h = pinnedFloats(8); auto c = rowsInto(h, d); cuMemcpy2DAsync(&c, newStream());
  *out = h[0]; // expect: memspace-unsynchronized-access
  cudaFreeHost(h); }
void rowsWaitedFor(CUdeviceptr d, float *out) { float *h = pinnedFloats(8); auto c = rowsInto(h, d); cuMemcpy2D(&c); *out = h[0]; cudaFreeHost(h); }
void laterRows(CUdeviceptr d, float *out) { float *h = pinnedFloats(16); auto c = rowsInto(h, d); c.dstY = 2; cuMemcpy2DAsync(&c, newStream()); *out = h[0]; cudaFreeHost(h); }
void unusedMember(CUdeviceptr d, float *out) { float *h = pinnedFloats(8); auto c = rowsInto(h, d); c.dstMemoryType = CU_MEMORYTYPE_DEVICE; c.dstDevice = d; cuMemcpy2DAsync(&c, newStream()); *out = h[0]; cudaFreeHost(h); }
void planes(CUarray a) {
  float *h = pinnedFloats(8); CUDA_MEMCPY3D c; memset(&c, 0, sizeof c);
  c.srcMemoryType = CU_MEMORYTYPE_HOST; c.srcHost = h; c.dstMemoryType = CU_MEMORYTYPE_ARRAY; c.dstArray = a; cuMemcpy3DAsync(&c, newStream());
  h[0] = 1; // expect: memspace-unsynchronized-access
  cudaFreeHost(h);
}

// Calls without a row.
float question(float *d) { Download x(d); size_t a, b; cudaMemGetInfo(&a, &b); CUstreamCaptureStatus is; cuStreamIsCapturing(x.s, &is); cudaThreadExchangeStreamCaptureMode(nullptr); return x.h[0]; } // expect: memspace-unsynchronized-access
float signalled(float *d, CUdeviceptr flag) { Download x(d); cuStreamWriteValue32(x.s, flag, 1, 0); return x.h[0]; }

// Another thread may have waited.
float condition(float *d, std::condition_variable &v, std::unique_lock<std::mutex> &l) { Download x(d); v.wait(l); return x.h[0]; }
static void untilDone(pthread_cond_t *v, pthread_mutex_t *m, const int *done) { while (!*done) pthread_cond_wait(v, m); }
float posixCondition(float *d, pthread_cond_t *v, pthread_mutex_t *m, int *done) { Download x(d); untilDone(v, m, done); return x.h[0]; }

// Defined this late, it has no effect: nvcc has included the runtime's header already.
#define CUDA_API_PER_THREAD_DEFAULT_STREAM
float legacyStream(float *d) { Download x(d); cudaStreamSynchronize(0); return x.h[0]; }
