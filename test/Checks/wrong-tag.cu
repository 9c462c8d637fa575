// RUN: %verify %s -- -I%root/include
#include "Inputs/common.h"
#include <memspace/memspace.hpp>
#include <vector>
namespace ms = memspace;

auto pinnedAsDevice() { return ms::device_ptr<float>::unchecked(pinnedFloats(4)); } // expect: memspace-wrong-tag
auto deviceAsHost() { return ms::host_ptr<float>::unchecked(deviceFloats(4) + 1); } // expect: memspace-wrong-tag
auto deduced() { return ms::unchecked_device_ptr(pinnedFloats(4)); } // expect: memspace-wrong-tag
auto castPastTheOverload() { ms::pinned_ptr<float> p; cudaMalloc((void **)&p, 16); return p; } // expect: memspace-wrong-tag

// The way out of a typed pointer is still checked.
float wayOut() { auto d = ms::device_buffer<float>::zeros(4); return *d.data().get(); } // expect: memspace-device-deref
void wayOutOfPinned() { auto h = ms::pinned_buffer<float>::zeros(4); update<<<1, 4>>>(h.data().get()); } // expect: memspace-pinned-kernel-arg
void oneFinding() { ms::pinned_ptr<float> p; cudaMalloc((void **)&p, 16); cudaFreeHost(p); } // expect: memspace-wrong-tag

// Correct code.
auto rightSpace() { return ms::device_ptr<float>::unchecked(deviceFloats(4)); }
auto forgetsPinning() { return ms::host_ptr<float>::unchecked(pinnedFloats(4)); }
auto unknown(float *raw) { return ms::device_ptr<float>::unchecked(raw); }
void typedCalls() {
  ms::pinned_ptr<float> h; ms::device_ptr<float> d;
  CHECK(cudaMallocHost(&h, 16)); CHECK(cudaMalloc(&d, 16));
  CHECK(cudaMemcpy(d, h, 16, H2D));
  update<<<1, 4>>>(ms::kernel_arg(d));
  cudaFree(d); cudaFreeHost(h);
}
void owners(std::vector<float> &values) {
  auto d = ms::device_buffer<float>::from(values);
  auto m = ms::mapped_buffer<float>::zeros(4);
  ms::launch(update, {1, 4}, d);
  update<<<1, 4>>>(m.data().device_side().get());
  d.copy_to(values);
}
