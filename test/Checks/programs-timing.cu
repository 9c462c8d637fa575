// Whole programs, each with a fault of waiting, devices or contexts, and its repair.
// RUN: rm -rf %t && split-file --leading-lines %s %t && %verify %t -- -I%S/Inputs
// RUN: memspace audit %t -- -I%S/Inputs -DFIXED | count 0

//--- singleton.cu
#include "common.h"
struct Workspace {
  float *data = deviceFloats(4);
  void close() { cudaFree(data); data = nullptr; } // expect: memspace-wrong-context
  ~Workspace() { close(); }
  static Workspace &get() { static Workspace only; return only; }
};
int main() { update<<<1, 4>>>(Workspace::get().data); FAULT_OR_FIX(, Workspace::get().close()); cudaDeviceReset(); }

//--- chosen-device.cu
#include "common.h"
#include <thread>
class Worker {
  int device_; float *data_; std::thread thread_;
  void loop() { FAULT_OR_FIX(, cudaSetDevice(device_)); update<<<1, 4>>>(data_); } // expect: memspace-wrong-context
public:
  explicit Worker(int device) : device_(device) { cudaSetDevice(device); data_ = deviceFloats(4); thread_ = std::thread(&Worker::loop, this); }
  ~Worker() { thread_.join(); cudaFree(data_); }
};
int main() { int count; cudaGetDeviceCount(&count); for (int i = 0; i < count; ++i) Worker worker(i); }

//--- two-contexts.cpp
#include <cuda.h>
int main() {
  CUcontext first, second; CUdeviceptr d;
  cuInit(0);
  cuCtxCreate(&first, nullptr, 0, 0);
  cuMemAlloc(&d, 16);
  cuCtxCreate(&second, nullptr, 0, 0);
#ifdef FIXED
  cuCtxDestroy(second);
#else
  cuCtxDestroy(first);
#endif
  cuMemsetD8(d, 0, 16); // expect: memspace-wrong-context
}

//--- converged.cu
#include "common.h"
__global__ void relax(int *changed) { *changed = 1; }
int main() {
  int *flag, *d; cudaStream_t s = newStream(cudaStreamNonBlocking);
  cudaMallocHost(&flag, sizeof *flag); cudaMalloc(&d, sizeof *d);
  do {
    relax<<<1, 1, 0, s>>>(d);
    cudaMemcpyAsync(flag, d, sizeof *d, D2H, s);
    cudaStreamSynchronize(FAULT_OR_FIX(nullptr, s));
  } while (*flag); // expect: memspace-unsynchronized-access
}

//--- pipeline.cu
#include "common.h"
struct Slot { float *host = pinnedFloats(64); cudaStream_t stream = newStream(); };
int main(int argc, char **) {
  Slot slots[2]; float *d = deviceFloats(64), sum = 0; int current = 0;
  for (int batch = 0; batch < 10 * argc; ++batch, current ^= 1) {
    cudaMemcpyAsync(slots[current].host, d, 256, D2H, slots[current].stream);
    if (batch == 0) continue;
    cudaStreamSynchronize(slots[FAULT_OR_FIX(current, 1 - current)].stream);
    sum += slots[1 - current].host[1]; // expect: memspace-unsynchronized-access
  }
  return sum > 0;
}

//--- unified-object.cu
#include "common.h"
struct Unified {
  void *operator new(size_t n) { void *p; CHECK(cudaMallocManaged(&p, n)); return p; }
  void operator delete(void *p) { cudaFree(p); }
};
struct Stats : Unified { int hits = 0; };
__global__ void tally(Stats *s) { atomicAdd(&s->hits, 1); }
int main() {
  Stats *s = new Stats;
  tally<<<1, 32>>>(s);
  FAULT_OR_FIX(, cudaDeviceSynchronize());
  printf("%d\n", s->hits); // expect: memspace-unsynchronized-access
  delete s;
}

//--- optional-wait.cu
#include "common.h"
#include <vector>
static void fetch(float *to, const float *from, cudaStream_t s, bool wait = false) { cudaMemcpyAsync(to, from, 16, D2H, s); if (wait) cudaStreamSynchronize(s); }
int main() {
  float *h = pinnedFloats(4), *d = deviceFloats(4);
  fetch(h, d, newStream(), FAULT_OR_FIX(false, true));
  std::vector<float> result(h, h + 4); // expect: memspace-unsynchronized-access
}

//--- per-thread-stream.cpp
#define CUDA_API_PER_THREAD_DEFAULT_STREAM
#include <cuda_runtime.h>
int main() {
  float *h, *d; cudaStream_t s; const auto D2H = cudaMemcpyDeviceToHost;
  cudaMallocHost(&h, 16); cudaMalloc(&d, 16); cudaStreamCreate(&s);
  cudaMemcpyAsync(h, d, 16, D2H, s);
#ifdef FIXED
  cudaStreamSynchronize(s);
#endif
  cudaStreamSynchronize(0);
  return h[0] > 0; // expect: memspace-unsynchronized-access
}

//--- wrapped-stream.cu
#include "common.h"
#include <memory>
class Stream {
  std::shared_ptr<CUstream_st> handle_{newStream(cudaStreamNonBlocking), cudaStreamDestroy};
public:
  operator cudaStream_t() const { return handle_.get(); }
  void wait() const { CHECK(cudaStreamSynchronize(*this)); }
};
int main() {
  Stream compute, copy; float *h = pinnedFloats(4), *d = deviceFloats(4);
  cudaMemcpyAsync(h, d, 16, D2H, copy);
  FAULT_OR_FIX(compute, copy).wait();
  return h[0] > 0; // expect: memspace-unsynchronized-access
}

//--- driver-buffer.cpp
#include <cuda.h>
#include <memory>
#include <vector>
struct Context { CUcontext handle; Context() { cuInit(0); cuCtxCreate(&handle, nullptr, 0, 0); } ~Context() { cuCtxDestroy(handle); } };
struct Buffer { CUdeviceptr address = 0; Buffer() { cuMemAlloc(&address, 16); } ~Buffer() { cuMemFree(address); } }; // expect: memspace-wrong-context
struct Engine {
#ifdef FIXED
  Context context; std::vector<std::unique_ptr<Buffer>> buffers;
#else
  std::vector<std::unique_ptr<Buffer>> buffers; Context context;
#endif
};
int main() { Engine e; e.buffers.push_back(std::make_unique<Buffer>()); }

//--- task-queue.cpp
#include <condition_variable>
#include <cuda.h>
#include <functional>
#include <mutex>
#include <queue>
#include <thread>
int main() {
  CUcontext context; CUdeviceptr d; std::queue<std::function<void()>> tasks; std::mutex lock;
  cuInit(0); cuCtxCreate(&context, nullptr, 0, 0); cuMemAlloc(&d, 16);
  tasks.push([=] { cuMemsetD8(d, 0, 16); }); // expect: memspace-wrong-context
  std::thread worker([&] {
#ifdef FIXED
    cuCtxSetCurrent(context);
#endif
    std::unique_lock<std::mutex> hold(lock);
    while (!tasks.empty()) { auto task = std::move(tasks.front()); tasks.pop(); task(); }
  });
  worker.join();
}

//--- device-from-option.cu
#include "common.h"
#include <thread>
int main(int argc, char **argv) {
  const int device = argc > 1 ? atoi(argv[1]) : 1;
  cudaSetDevice(device);
  float *d = deviceFloats(4);
  std::thread([=] { FAULT_OR_FIX(, cudaSetDevice(device)); update<<<1, 4>>>(d); }).join(); // expect: memspace-wrong-context
}

//--- reset-between-runs.cu
#include "common.h"
static float *workspace() { static float *cached = nullptr; if (FAULT_OR_FIX(!cached, true)) cached = deviceFloats(4); return cached; }
int main() { for (int run = 0; run < 2; ++run) { update<<<1, 4>>>(workspace()); cudaDeviceReset(); } } // expect: memspace-wrong-context

//--- logged.cu
#include "common.h"
#include <chrono>
#include <iostream>
#include <random>
#include <sstream>
struct Job { std::string name = "job"; float *h = pinnedFloats(4), *d = deviceFloats(4); std::mt19937 random; };
int main() {
  Job job; std::ostringstream log; std::uniform_real_distribution<float> noise;
  auto start = std::chrono::steady_clock::now();
  for (int i = 0; i < 4; ++i) job.h[i] = noise(job.random);
  cudaMemcpyAsync(job.h, job.d, 16, D2H);
  log << job.name << ' ' << job.d << (std::chrono::steady_clock::now() - start).count() << std::endl;
  FAULT_OR_FIX(, cudaDeviceSynchronize());
  std::cout << log.str() << job.h[0]; // expect: memspace-unsynchronized-access
}
