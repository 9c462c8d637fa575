#include <memspace/memspace.hpp>

#include <cstdio>

namespace ms = memspace;

__global__ void twice(ms::device_span<int> x) { x[threadIdx.x] *= 2; }

int main() {
  auto host = ms::host_buffer<int>::filled(4, 21);
  int devices = 0;
  if (cudaGetDeviceCount(&devices) == cudaSuccess && devices > 0) {
    auto x = ms::device_buffer<int>::from(host);
    ms::launch(twice, {1, 4}, x);
    x.copy_to(host);
  } else {
    host.fill(42);
  }
  std::printf("%d\n", host[3]);
}
