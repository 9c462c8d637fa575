// The host meets queued work across threads, loops, managed variables, callbacks and MPI calls.
// RUN: %verify %s
#include "Inputs/common.h"
#include <atomic>
#include <mpi.h>
#include <mutex>
#include <thread>

static float sink;
__managed__ int total;
__global__ void count() { atomicAdd(&total, 1); }

void variable() { count<<<1, 64>>>(); sink = total; } // expect: memspace-unsynchronized-access
void variableAwaited() { count<<<1, 64>>>(); cudaDeviceSynchronize(); sink = total; }
void otherKernel(float *d) { update<<<1, 64>>>(d); sink = total; }

float *leftByThread(float *d) { float *h = pinnedFloats(64); std::thread([=] { cudaMemcpyAsync(h, d, 256, D2H, 0); }).join(); sink = *h; return h; } // expect: memspace-unsynchronized-access
float *awaitedByThread(float *d) { float *h = pinnedFloats(64); cudaMemcpyAsync(h, d, 256, D2H, 0); std::thread([] { cudaStreamSynchronize(0); }).join(); sink = *h; return h; }
float *readByThread(float *d) { float *h = pinnedFloats(64); cudaMemcpyAsync(h, d, 256, D2H, 0); std::thread([=] { sink = *h; }).join(); return h; } // expect: memspace-unsynchronized-access
float *toldLater(float *d) {
  float *h = pinnedFloats(64); std::atomic<bool> done{false};
  cudaMemcpyAsync(h, d, 256, D2H, 0);
  std::thread reader([&] { while (!done) {} sink = *h; });
  cudaStreamSynchronize(0); done = true; reader.join();
  return h;
}
float *heldAtGate(float *d) {
  float *h = pinnedFloats(64); std::mutex gate; gate.lock();
  std::thread uploader([&] { std::lock_guard<std::mutex> pass(gate); cudaMemcpyAsync(d, h, 256, H2D, 0); });
  *h = 1; gate.unlock(); uploader.join();
  return h;
}

float *nextLoop(float *d, int chunks) {
  float *h = pinnedFloats(64 * chunks); cudaStream_t s = newStream();
  for (int i = 0; i < chunks; ++i) cudaMemcpyAsync(h + 64 * i, d + 64 * i, 256, D2H, s);
  for (int i = 0; i < 64 * chunks; ++i) sink += h[i]; // expect: memspace-unsynchronized-access
  return h;
}
float *nextLoopWaits(float *d) {
  float *h = pinnedFloats(64 * 32); cudaStream_t s[32];
  for (int i = 0; i < 32; ++i) { cudaStreamCreate(&s[i]); cudaMemcpyAsync(h + 64 * i, d + 64 * i, 256, D2H, s[i]); }
  for (int i = 0; i < 32; ++i) { cudaStreamSynchronize(s[i]); sink += h[64 * i]; }
  return h;
}

struct Job { float *result; int id; float copy; };
static void CUDART_CB keep(void *data) { Job *job = static_cast<Job *>(data); job->copy = job->result[job->id]; } // expect: memspace-unsynchronized-access
static void CUDART_CB mark(void *data) { *static_cast<int *>(data) = 1; }
static void CUDART_CB print(void *data) { printf("%d\n", *static_cast<int *>(data)); }
static void CUDART_CB consume(void *data) { sink = *static_cast<float *>(data); }
static void CUDART_CB dispose(void *data) { delete static_cast<int *>(data); }
static void CUDART_CB tell(void *data) { sink = 1; *static_cast<std::atomic<bool> *>(data) = true; }
float *onOtherStream(float *d) { float *h = pinnedFloats(64); Job job{h, 0, 0}; cudaMemcpyAsync(h, d, 256, D2H, newStream()); cudaLaunchHostFunc(newStream(), keep, &job); cudaDeviceSynchronize(); return h; }
float *onSameStream(float *d, cudaStream_t s) { float *h = pinnedFloats(64); cudaMemcpyAsync(h, d, 256, D2H, s); cudaLaunchHostFunc(s, consume, h); return h; }
float *callbackIsNoWait(float *d, cudaStream_t s) { float *h = pinnedFloats(64); cudaMemcpyAsync(h, d, 256, D2H, s); cudaLaunchHostFunc(s, consume, h); printf("%f", *h); return h; } // expect: memspace-unsynchronized-access
void readsResult(cudaStream_t s) { int done = 0; cudaLaunchHostFunc(s, mark, &done); sink = done; cudaStreamSynchronize(s); } // expect: memspace-unsynchronized-access "the callback"
void reusesArgument(cudaStream_t s) { int id; for (int i = 0; i < 4; ++i) { id = i; cudaLaunchHostFunc(s, print, &id); } cudaStreamSynchronize(s); } // expect: memspace-unsynchronized-access
void argumentEnds(cudaStream_t s) { int id = 1; cudaLaunchHostFunc(s, print, &id); } // expect: memspace-use-after-free
void argumentLasts(cudaStream_t s) { int id = 1; cudaLaunchHostFunc(s, print, &id); cudaStreamSynchronize(s); }
void argumentIsOwned(cudaStream_t s) { cudaLaunchHostFunc(s, dispose, new int(1)); }
float *callbackTells(float *d, cudaStream_t s) { float *h = pinnedFloats(64); std::atomic<bool> done{false}; cudaMemcpyAsync(h, d, 256, D2H, s); cudaLaunchHostFunc(s, tell, &done); while (!done) {} sink = *h; return h; }

void sends(float *d, cudaStream_t s) { produce<<<1, 64, 0, s>>>(d); MPI_Send(d, 64, MPI_FLOAT, 1, 0, MPI_COMM_WORLD); } // expect: memspace-unsynchronized-access "MPI_Send reads"
void sendsAfterWait(float *d, cudaStream_t s) { produce<<<1, 64, 0, s>>>(d); cudaStreamSynchronize(s); MPI_Send(d, 64, MPI_FLOAT, 1, 0, MPI_COMM_WORLD); }
void sendsWhatIsRead(float *d, float *e) { transfer<<<1, 64>>>(e, d); MPI_Send(d, 64, MPI_FLOAT, 1, 0, MPI_COMM_WORLD); }
void receivesHalo(float *d) { produce<<<1, 64>>>(d + 8); MPI_Recv(d, 8, MPI_FLOAT, 1, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE); }
void receives(float *d, float *e) { transfer<<<1, 64>>>(e, d); MPI_Recv(d, 64, MPI_FLOAT, 1, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE); } // expect: memspace-unsynchronized-access
