// A thread_local variable is exact in the first thread. Other threads have their own.
// RUN: %verify %s
#include <cstring>
#include <stdexcept>
#include <thread>

static void must(cudaError_t status) {
  if (status != cudaSuccess) throw std::runtime_error("out of memory");
}

// If the allocation throws, the old size stays, and the old pointer with it.
static void *staging(size_t bytes) {
  static thread_local void *block;
  static thread_local size_t room;
  if (room < bytes) {
    if (block) must(cudaFreeHost(block));
    void *wider = nullptr;
    must(cudaMallocHost(&wider, bytes));
    block = wider;
    room = bytes;
  }
  return block;
}

static thread_local float *scratch;
static void work() {
  cudaMalloc(&scratch, 16);
  cudaFree(scratch);
}

int main() {
  cudaMalloc(&scratch, 16);
  std::thread(work).join();
  cudaMemset(scratch, 0, 16);
  cudaFree(scratch);

  staging(64);
  try {
    staging(size_t(1) << 40);
  } catch (const std::runtime_error &) {
    memset(staging(8), 0, 8); // expect: memspace-use-after-free
  }
}
