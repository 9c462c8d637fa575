// Each part is a program of its own, because only main starts on a known device and context.
// RUN: rm -rf %t && split-file --leading-lines %s %t && %verify %t -- -I%S/Inputs

//--- no-context.cu
#include <cuda.h>
int main() {
  CUdeviceptr d;
  cuInit(0);
  cuMemAlloc(&d, 16); // expect: memspace-wrong-context
}

//--- popped.cu
#include <cuda.h>
int main() {
  CUcontext context; CUdevice device; CUdeviceptr d; float h[4] = {};
  cuInit(0); cuDeviceGet(&device, 0); cuDevicePrimaryCtxRetain(&context, device);
  cuCtxPushCurrent(context);
  cuMemAlloc(&d, 16);
  cuCtxPopCurrent(nullptr);
  cuMemcpyHtoD(d, h, 16); // expect: memspace-wrong-context
}

//--- threads.cu
#include <cuda.h>
#include <future>
#include <pthread.h>
#include <thread>
extern "C" unsigned long _beginthread(void (*)(void *), unsigned, void *);
extern "C" void *CreateThread(void *, size_t, unsigned (*)(void *), void *, unsigned, unsigned *);
struct Job {
  CUcontext context; CUdeviceptr d; float h[4];
  void fetch() { cuMemcpyDtoH(h, d, 16); } // expect: memspace-wrong-context
};
static void *posix(void *p) { cuMemsetD8(((Job *)p)->d, 0, 16); return nullptr; } // expect: memspace-wrong-context
static void crt(void *p) { cuMemsetD8(((Job *)p)->d, 0, 16); } // expect: memspace-wrong-context
static unsigned windows(void *p) { return cuMemsetD8(((Job *)p)->d, 0, 16); } // expect: memspace-wrong-context
static void binds(Job &job) { cuCtxSetCurrent(job.context); cuMemsetD8(job.d, 0, 16); }
int main() {
  Job job; pthread_t thread;
  cudaFree(0);
  cuCtxGetCurrent(&job.context);
  cuMemAlloc(&job.d, 16);
  pthread_create(&thread, nullptr, posix, &job); pthread_join(thread, nullptr);
  _beginthread(crt, 0, &job);
  CreateThread(nullptr, 0, windows, &job, 0, nullptr);
  std::thread(&Job::fetch, &job).join();
  std::async(std::launch::async, [&] { cuMemsetD8(job.d, 0, 16); }).get(); // expect: memspace-wrong-context
  // Correct code.
  std::async(std::launch::deferred, [&] { cuMemsetD8(job.d, 0, 16); }).get();
  std::thread(binds, std::ref(job)).join();
  std::thread([&] { cudaSetDevice(0); cuMemsetD8(job.d, 0, 16); }).join();
  std::thread([&] { cudaMemcpy(job.h, (void *)job.d, 16, cudaMemcpyDeviceToHost); }).join();
  std::thread([&] { cuMemFree(job.d); }).join();
}

//--- other-device.cu
#include "common.h"
int main() {
  float *d[2];
  for (int i = 0; i < 2; ++i) { cudaSetDevice(i); d[i] = deviceFloats(4); }
  for (int i = 0; i < 2; ++i) update<<<1, 4>>>(d[i]); // expect: memspace-wrong-context
}

//--- chosen-too-late.cu
#include "common.h"
int main() {
  float *d = deviceFloats(4);
  cudaSetDevice(1);
  update<<<1, 4>>>(d); // expect: memspace-wrong-context
}

//--- openmp.cu
#include "common.h"
int main() {
  cudaSetDevice(1);
  float *d = deviceFloats(16);
#pragma omp parallel for
  for (int i = 0; i < 4; ++i) update<<<1, 4>>>(d + 4 * i); // expect: memspace-wrong-context
}

//--- reset.cu
#include "common.h"
#include <memory>
struct Buffer { float *d = deviceFloats(4); ~Buffer() { cudaFree(d); } }; // expect: memspace-wrong-context
int main() {
  Buffer buffer;
  float *h = pinnedFloats(4), *m;
  cudaDeviceReset();
  printf("%f", h[0]); // expect: memspace-wrong-context
  m = managedFloats(4);
  cudaDeviceReset();
  printf("%f", m[0]); // expect: memspace-wrong-context
}

//--- correct-devices.cu
#include "common.h"
#include <omp.h>
#include <thread>
#include <vector>
struct DeviceGuard {
  int previous;
  explicit DeviceGuard(int device) { cudaGetDevice(&previous); cudaSetDevice(device); }
  ~DeviceGuard() { cudaSetDevice(previous); }
};
int main() {
  int count;
  cudaGetDeviceCount(&count);
  std::vector<float *> d(count);
  for (int i = 0; i < count; ++i) { cudaSetDevice(i); d[i] = deviceFloats(4); }
  for (int i = count - 1; i >= 0; --i) { cudaSetDevice(i); update<<<1, 4>>>(d[i]); }
#pragma omp parallel num_threads(count)
  { int i = omp_get_thread_num(); cudaSetDevice(i); update<<<1, 4>>>(d[i]); }
  std::vector<std::thread> workers;
  for (int i = 0; i < count; ++i) workers.emplace_back([&d, i] { cudaSetDevice(i); update<<<1, 4>>>(d[i]); });
  for (auto &worker : workers) worker.join();
  cudaSetDevice(0);
  float *first = deviceFloats(4), *everywhere = managedFloats(4), *second;
  { DeviceGuard guard(1); second = deviceFloats(4); cudaMemcpy(second, first, 16, D2D); update<<<1, 4>>>(everywhere); }
  update<<<1, 4>>>(first);
  cudaDeviceEnablePeerAccess(1, 0);
  transfer<<<1, 4>>>(first, second);
  for (float *p : d) cudaFree(p);
}

//--- correct-resets.cu
#include "common.h"
int main() {
  float *kept = deviceFloats(4);
  cudaSetDevice(1);
  cudaDeviceReset();
  cudaSetDevice(0);
  cudaFree(kept);
  for (int run = 0; run < 3; ++run) { float *d = deviceFloats(4); update<<<1, 4>>>(d); cudaFree(d); cudaDeviceReset(); }
}
