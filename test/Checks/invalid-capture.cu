// RUN: %verify %s
#include "Inputs/common.h"
#include <cublas_v2.h>
#include <thread>

constexpr cudaStreamCaptureMode Global = cudaStreamCaptureModeGlobal, Local = cudaStreamCaptureModeThreadLocal, Relaxed = cudaStreamCaptureModeRelaxed;
static cudaEvent_t recorded(cudaStream_t s) { cudaEvent_t e; cudaEventCreate(&e); cudaEventRecord(e, s); return e; }
static cudaStream_t begin(cudaStreamCaptureMode mode, unsigned flags = 0) { cudaStream_t s = newStream(flags); cudaStreamBeginCapture(s, mode); return s; }
static void end(cudaStream_t s) { cudaGraph_t g; cudaStreamEndCapture(s, &g); }
void unseen();

float *allocates() { float *d; cudaStream_t s = begin(Global); cudaMalloc(&d, 4); end(s); return d; } // expect: memspace-invalid-capture "not relaxed"
void releases(float *h) { cudaStream_t s = begin(Local); cudaFreeHost(h); end(s); } // expect: memspace-invalid-capture
float *relaxed() { float *d; cudaStream_t s = begin(Relaxed); cudaMalloc(&d, 4); end(s); return d; }
float *modeUnknown(cudaStreamCaptureMode mode) { float *d; cudaStream_t s = begin(mode); cudaMalloc(&d, 4); end(s); return d; }
float *afterwards() { float *d; end(begin(Global)); cudaMalloc(&d, 4); return d; }
void exchanged() {
  float *d; cudaStream_t s = begin(Global); cudaStreamCaptureMode mode = Relaxed;
  cudaThreadExchangeStreamCaptureMode(&mode); cudaMalloc(&d, 4); cudaThreadExchangeStreamCaptureMode(&mode);
  cudaFree(d); // expect: memspace-invalid-capture
  end(s);
}
void inOrder() { float *d; cudaStream_t s = begin(Global); cudaMallocAsync(&d, 256, s); produce<<<1, 64, 0, s>>>(d); cudaFreeAsync(d, s); free(malloc(4)); end(s); }
void onThread(float *d) { cudaStream_t s = begin(Local); std::thread t([=] { cudaFree(d); }); end(s); t.join(); }
void afterUnseenCode(float *d) { cudaStream_t s = begin(Global); unseen(); cudaFree(d); end(s); }

void waitsForItself() { cudaStream_t s = begin(Relaxed); cudaStreamSynchronize(s); end(s); } // expect: memspace-invalid-capture "being captured"
void waitsForDevice() { cudaStream_t s = begin(Relaxed); cudaDeviceSynchronize(); end(s); } // expect: memspace-invalid-capture
void waitsForEvent() { cudaStream_t s = begin(Relaxed); cudaEventSynchronize(recorded(s)); end(s); } // expect: memspace-invalid-capture
void waitsForOther() { cudaStream_t s = begin(Global); cudaStreamSynchronize(newStream()); end(s); } // expect: memspace-invalid-capture
void waitsForOtherRelaxed() { cudaStream_t s = begin(Relaxed); cudaStreamSynchronize(newStream()); end(s); }
static void waitUnlessCaptured(cudaStream_t s) { cudaStreamCaptureStatus status; cudaStreamIsCapturing(s, &status); if (status == cudaStreamCaptureStatusNone) cudaStreamSynchronize(s); }
void asksFirst() { cudaStream_t s = begin(Global); waitUnlessCaptured(s); end(s); }
struct Engine { cudaStream_t stream; void record(); };
void Engine::record() { cudaStreamBeginCapture(stream, Relaxed); cudaStreamSynchronize(stream); end(stream); } // expect: memspace-invalid-capture

void legacyKernel(float *d) { cudaStream_t s = begin(Relaxed); update<<<1, 64>>>(d); end(s); } // expect: memspace-invalid-capture "kernel 'update' uses the default stream"
void legacyCopy(float *d, float *h) { cudaStream_t s = begin(Global); cudaMemcpy(h, d, 4, D2H); end(s); } // expect: memspace-invalid-capture
void legacyLibrary(float *d, float *two) { cublasHandle_t b; cublasCreate(&b); cudaStream_t s = begin(Global); cublasSscal(b, 4, two, d, 1); end(s); } // expect: memspace-invalid-capture
void libraryOnStream(float *d, float *two) { cublasHandle_t b; cublasCreate(&b); cudaStream_t s = begin(Global); cublasSetStream(b, s); cublasSscal(b, 4, two, d, 1); end(s); }
void legacyBesideNonBlocking(float *d) { cudaStream_t s = begin(Global, cudaStreamNonBlocking); update<<<1, 64>>>(d); end(s); }
void ofLegacy() { cudaStreamBeginCapture(0, Global); end(0); } // expect: memspace-invalid-capture "cannot be captured"

void outsideEvent() { cudaEvent_t e = recorded(newStream()); cudaStream_t s = begin(Global); cudaStreamWaitEvent(s, e); end(s); } // expect: memspace-invalid-capture "recorded outside"
void externalEvent() { cudaEvent_t e = recorded(newStream()); cudaStream_t s = begin(Global); cudaStreamWaitEvent(s, e, cudaEventWaitExternal); end(s); }
void neverJoined(float *d) {
  cudaGraph_t g; cudaStream_t side = newStream(), s = begin(Global);
  cudaStreamWaitEvent(side, recorded(s)); update<<<1, 64, 0, side>>>(d);
  cudaStreamEndCapture(s, &g); // expect: memspace-invalid-capture "never joined"
}
void joined(float *d) { cudaStream_t side = newStream(), s = begin(Global); cudaStreamWaitEvent(side, recorded(s)); update<<<1, 64, 0, side>>>(d); cudaStreamWaitEvent(s, recorded(side)); end(s); }
void forkedWithoutWork() { cudaStream_t side = newStream(), s = begin(Global); cudaStreamWaitEvent(side, recorded(s)); end(s); }
void besideCapture(float *d) { cudaStream_t side = newStream(), s = begin(Global); update<<<1, 64, 0, side>>>(d); end(s); }
