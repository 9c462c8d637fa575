// The kernels of the example extension. They know nothing of Python or PyTorch.
#include <memspace/memspace.hpp>

namespace ms = memspace;

__global__ void scale(ms::readonly_span<float> in, ms::device_span<float> out, float factor) {
  const size_t i = size_t{blockIdx.x} * blockDim.x + threadIdx.x;
  if (i < out.size())
    out[i] = factor * in[i];
}
