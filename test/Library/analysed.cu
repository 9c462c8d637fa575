// The analyser follows memory through deleters, resources and shared owners, with no false finding.
// RUN: %verify %s -- -I%root/include
#include "../Checks/Inputs/common.h"
#include <memspace/memspace.hpp>
#include <memspace/resource.hpp>
#include <memspace/shared_buffer.hpp>
namespace ms = memspace;
using floats = ms::device_buffer<float>;

static void giveBack(void *p) { cudaFree(p); }
void withDeleters() {
  auto a = floats::adopt(ms::device_span<float>::unchecked(deviceFloats(4), 4), giveBack);
  auto b = floats::adopt(ms::device_span<float>::unchecked(deviceFloats(4), 4), [](float *p) { cudaFree(p); });
  ms::launch(update, {1, 4}, a);
  b = std::move(a);
  ms::launch(update, {1, 4}, b);
}
void withAPartOfABlock() {
  float *block = deviceFloats(8);
  {
    auto part = floats::adopt(ms::device_span<float>::unchecked(block + 4, 4), [](float *) {});
    part.fill(1);
  }
  cudaFree(block);
}

struct Resource {
  void *allocate(size_t bytes, size_t) { void *p = nullptr; cudaMalloc(&p, bytes); return p; }
  void deallocate(void *p, size_t, size_t) { cudaFree(p); }
  bool operator==(const Resource &) const { return true; }
};
struct Arena {
  void *allocate(size_t bytes, size_t) { void *p = nullptr; cudaMalloc(&p, bytes); return p; }
  void deallocate(void *p, size_t, size_t) { cudaFree(p); }
};
float withResources(cudaStream_t stream) {
  Arena arena;
  auto a = floats::zeros(4, ms::from_resource(Resource()));
  auto b = floats::zeros(4, ms::from_resource(arena, stream));
  a.resize(8);
  ms::launch(update, {1, 4, 0, stream}, b);
  return a.load(0) + b.load(0);
}

void shared() {
  ms::shared_device_buffer<float> last;
  {
    ms::shared_buffer first = floats::zeros(4);
    last = first;
  }
  ms::launch(update, {1, 4}, last);
}

float resized(floats &outside, ms::stream &stream) {
  auto a = floats::zeros(4), b = floats::uninitialized(4, stream);
  auto m = ms::managed_buffer<float>::filled(4, 1);
  a.resize(8);
  b.fill_async(1, stream);
  b.resize(2);
  m.resize(8);
  outside.resize(3);
  update<<<1, 4, 0, stream>>>(ms::kernel_arg(b));
  a.store(0, m[7]);
  return a.load(0);
}

// Faults are still found.
float staleAfterResize() {
  auto a = floats::zeros(4);
  float *before = a.data().get();
  a.resize(8);
  update<<<1, 4>>>(before); // expect: memspace-use-after-free
  return *a.data().get(); // expect: memspace-device-deref
}
