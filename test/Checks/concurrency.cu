// Pointers that pass through futures, atomics and one-time initialisation.
// RUN: %verify %s
#include "Inputs/common.h"
#include <algorithm>
#include <atomic>
#include <future>
#include <list>
#include <mutex>
#include <pthread.h>
#include <thread>
#include <vector>
static float sink;

void fromAsync() { auto made = std::async(std::launch::async, pinnedFloats, size_t{4}); cudaFree(made.get()); } // expect: memspace-mismatched-free
void fromPromise() { std::promise<float *> p; auto f = p.get_future(); p.set_value(deviceFloats(4)); sink = *f.get(); } // expect: memspace-device-deref
void fromTask() { std::packaged_task<float *()> job([] { return deviceFloats(4); }); auto f = job.get_future(); std::thread(std::move(job)).join(); sink = *f.get(); } // expect: memspace-device-deref
void exchanged() { std::atomic<float *> latest{pinnedFloats(4)}; cudaFree(latest.exchange(nullptr)); } // expect: memspace-mismatched-free
void setOnce() { float *d = nullptr; std::once_flag flag; std::call_once(flag, [&] { d = deviceFloats(4); }); sink = *d; cudaFree(d); } // expect: memspace-device-deref
void oneCountTooFew() { std::atomic<int> users{1}; float *d = deviceFloats(4); if ((users -= 1) == 0) cudaFree(d); update<<<1, 4>>>(d); } // expect: memspace-use-after-free

// Correct code.
void deferred() { float *d = nullptr; auto later = std::async(std::launch::deferred, [&] { cudaMemset(d, 0, 16); cudaFree(d); }); d = deviceFloats(4); later.get(); }
void readAfterWait() {
  std::promise<void> go; auto started = go.get_future(); float *late = nullptr;
  auto echo = std::async(std::launch::async, [&] { started.wait(); return late; });
  cudaMalloc(&late, 16); go.set_value();
  float *got = echo.get(); cudaMemset(got, 0, 16); cudaFree(got);
}
struct Tile { float *d = deviceFloats(4); ~Tile() { cudaFree(d); } };
void manyFutures(int n) {
  std::vector<std::future<std::unique_ptr<Tile>>> all;
  for (int i = 0; i < n; ++i) all.push_back(std::async([] { return std::make_unique<Tile>(); }));
  for (auto &each : all) update<<<1, 4>>>(each.get()->d);
}
static void useOwnScratch(int device) { thread_local float *scratch; cudaSetDevice(device); if (!scratch) scratch = deviceFloats(4); update<<<1, 4>>>(scratch); cudaFree(scratch); }
static void oneEach() { std::thread(useOwnScratch, 0).join(); std::thread(useOwnScratch, 1).join(); }

static float *first, *second, *third;
static std::once_flag firstFlag;
static pthread_once_t secondFlag = PTHREAD_ONCE_INIT;
int main() {
  oneEach();
  for (int turn = 0; turn < 2; ++turn) {
    std::call_once(firstFlag, [] { first = deviceFloats(4); });
    pthread_once(&secondFlag, [] { second = deviceFloats(4); });
    cudaMemcpy(first, second, 16, D2D);
  }
  // This algorithm is an unknown call, and its lambda sets a global.
  int sizes[2] = {4, 8};
  std::none_of(sizes, sizes + 2, [](int n) { return !third && !(third = deviceFloats(n)); });
  cudaMemset(third, 0, 16);
}
