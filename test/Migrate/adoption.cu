// A raw pointer whose space is known is adopted, so that what comes after it is checked.
// RUN: %migrate %unaudited && %match < main.cu && FileCheck %s --check-prefix=LOG < log
// RUN: %settled %unaudited && %compile main.cu

#include <cstdint>
#include <cstdlib>
#include <cuda.h>
#include <map>
#include <memory>

__global__ void kernel(const float *values) {}
void unseen(const float *values);
float *from_unseen();

// By its uses: all that is done with it is done on the device.
static void run(const float *in) { kernel<<<1, 1>>>(in); }
extern "C" void exported(float *given) { run(given + 1); }
// CHECK:      static void run(memspace::device_ptr<const float> in) { kernel<<<1, 1>>>(memspace::kernel_arg(in)); }
// CHECK-NEXT: extern "C" void exported(float *given) { run(memspace::unchecked_device_ptr(given + 1)); }
// LOG: note: a raw pointer is adopted for parameter 'in' of 'run' as device memory: it is used only on the device

// Not if the host may use it too, or code of which nothing is known.
static float either(const float *in, bool gpu) { return gpu ? kernel<<<1, 1>>>(in), 0 : *in; }
static void maybe(const float *in, bool gpu) { gpu ? kernel<<<1, 1>>>(in) : unseen(in); }
// CHECK:      static float either(const float *in, bool gpu) { return gpu ? kernel<<<1, 1>>>(in), 0 : *in; }
// CHECK-NEXT: static void maybe(const float *in, bool gpu) { gpu ? kernel<<<1, 1>>>(in) : unseen(in); }
// Nor is plain host memory ever adopted.
static void wrong(const float *in) { kernel<<<1, 1>>>(in); }
// CHECK: static void wrong(const float *in) { kernel<<<1, 1>>>(in); }

void doubtful(float *given, bool gpu) {
  either(given, gpu);
  maybe(given, gpu);
  float on_stack[4];
  wrong(on_stack);
  wrong(given);
  // This would only restate the launch.
  float *local = from_unseen();
// CHECK: float *local = from_unseen();
  kernel<<<1, 1>>>(local);
}

// A parameter that is only ever null takes the space of its uses.
static void optional(const float *bias) { kernel<<<1, 1>>>(bias); }
// CHECK: static void optional(memspace::device_ptr<const float> bias) { kernel<<<1, 1>>>(memspace::kernel_arg(bias)); }

// By the inference: a flag picks the allocator, or the pointer passes through what has no `*`.
static void *obtain(size_t bytes, bool pinned) {
  void *block;
  if (pinned)
    cudaMallocHost(&block, bytes);
  else
    cudaMalloc(&block, bytes);
  return block;
}
static void reserve(void **out, size_t bytes) { cudaMallocHost(out, bytes); }
#define ALLOCATE(p) cudaMalloc((void **)&p, 4)
struct AnyDeleter { void operator()(void *block) const { cudaFree(block); } };

int main() {
  optional(nullptr);
  float *staging = (float *)obtain(4, true);
  float *work = (float *)obtain(4, false);
// CHECK:      memspace::pinned_ptr<float> staging = memspace::unchecked_pinned_ptr((float *)obtain(4, true));
// CHECK-NEXT: memspace::device_ptr<float> work = memspace::unchecked_device_ptr((float *)obtain(4, false));
// LOG: note: a raw pointer is adopted for 'staging' as pinned memory: all that is seen to reach it is
  cudaMemcpy(work, staging, 4, cudaMemcpyHostToDevice);

  int *filled, *in_macro;
  reserve((void **)&filled, 4);
  ALLOCATE(in_macro);
// CHECK:      memspace::pinned_ptr<int> filled;
// CHECK-NEXT: memspace::device_ptr<int> in_macro;
// CHECK-NEXT: reserve((void **)&filled, 4);
// CHECK-NEXT: ALLOCATE(in_macro);
// LOG: note: 'filled' is filled through a cast, and taken to be pinned memory
  cudaMemcpy(in_macro, filled, 4, cudaMemcpyHostToDevice);

  CUdeviceptr address;
  cuMemAlloc(&address, 4);
  float *driver = (float *)address;
// CHECK: memspace::device_ptr<float> driver = memspace::unchecked_device_ptr((float *)address);
  kernel<<<1, 1>>>(driver);

  std::unique_ptr<float, AnyDeleter> owner(work);
  run(owner.get());
// CHECK: run(memspace::unchecked_device_ptr(owner.get()));

  // A pool that is carved at aligned addresses.
  char *pool;
  cudaMalloc(&pool, 1024);
  float *carved = (float *)(((uintptr_t)pool + 255) & ~(uintptr_t)255);
// CHECK: memspace::device_ptr<float> carved = memspace::unchecked_device_ptr((float *)(((uintptr_t)pool.get() + 255) & ~(uintptr_t)255));
  run(carved);
}
