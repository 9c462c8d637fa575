// A kernel has the same machine code with typed pointers as with raw ones.
// RUN: %python %S/Inputs/machine_code.py %s %t %root/include %nvcc

#include <memspace/memspace.hpp>

namespace ms = memspace;

struct particle {
  float x, y, z;
};

#define KERNEL extern "C" __global__ void

template <class In, class Out>
__device__ void saxpy(In x, Out y, float a, int n) {
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x)
    y[i] = a * x[i] + y[i];
}
KERNEL raw_saxpy(const float *x, float *y, float a, int n) { saxpy(x, y, a, n); }
KERNEL typed_saxpy(ms::device_ptr<const float> x, ms::managed_ptr<float> y, float a, int n) {
  saxpy(x, y, a, n);
}

template <class Pointer>
__device__ void step(Pointer p, unsigned n) {
  p += threadIdx.x;
  p->x = (p + n)->y + (*(p - 1)).z;
}
KERNEL raw_arithmetic(particle *p, unsigned n) { step(p, n); }
KERNEL typed_arithmetic(ms::device_ptr<particle> p, unsigned n) { step(p, n); }

KERNEL raw_span(float *values, size_t size) {
  if (threadIdx.x < size)
    values[threadIdx.x] *= 2;
}
KERNEL typed_span(ms::device_span<float> values) {
  if (threadIdx.x < values.size())
    values[threadIdx.x] *= 2;
}

KERNEL raw_control(float *p) { p[threadIdx.x] = 1; }
KERNEL typed_control(ms::device_ptr<float> p) { p[threadIdx.x] = 2; }

KERNEL cached_floats(ms::readonly_span<float> in, float *out) {
  for (float value : in)
    *out++ = value;
}
KERNEL cached_structs(ms::readonly_span<particle> in, particle *out) {
  out[threadIdx.x] = in[threadIdx.x];
}
