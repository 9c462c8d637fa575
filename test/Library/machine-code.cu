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

// Without the promise, each turn loads and stores all three again.
#define ACCUMULATE                                                                                 \
  _Pragma("unroll") for (int j = 0; j < 16; ++j) {                                                 \
    a[threadIdx.x] += in[j];                                                                       \
    b[threadIdx.x] += 2 * in[j];                                                                   \
  }
KERNEL raw_restrict(const float *__restrict__ in, float *__restrict__ a, float *__restrict__ b) {
  ACCUMULATE
}
KERNEL typed_restrict(ms::device_ptr<const float> in, ms::device_ptr<float> a,
                      ms::managed_ptr<float> b) {
  ms::assume_restrict(in, a, b);
  ACCUMULATE
}
KERNEL raw_restrict_spans(const float *__restrict__ in, size_t, float *__restrict__ a, size_t,
                          float *__restrict__ b, size_t) {
  ACCUMULATE
}
KERNEL typed_restrict_spans(ms::device_span<const float> in, ms::device_span<float> a,
                            ms::device_span<float> b) {
  ms::assume_restrict(in, a, b);
  ACCUMULATE
}

#define MULTIPLY                                                                                   \
  for (int row = threadIdx.y, column = threadIdx.x, k = 0; k < n; ++k)                             \
    c[row * n + column] += a[row * n + k] * b[k * n + column];
KERNEL raw_product(const float *__restrict__ a, const float *__restrict__ b, float *__restrict__ c,
                   int n) {
  MULTIPLY
}
KERNEL typed_product(ms::device_ptr<const float> a, ms::device_ptr<const float> b,
                     ms::device_ptr<float> c, int n) {
  ms::assume_restrict(a, b, c);
  MULTIPLY
}

KERNEL raw_atomics(const float *in, float *sum, unsigned *flag) {
  atomicAdd(sum + 1, __ldg(in + threadIdx.x));
  atomicCAS(flag, 0, 1);
}
KERNEL typed_atomics(ms::device_ptr<const float> in, ms::device_ptr<float> sum,
                     ms::device_ptr<unsigned> flag) {
  atomicAdd(sum + 1, __ldg(in + threadIdx.x));
  atomicCAS(flag, 0, 1);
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
KERNEL cached_vectors(ms::readonly_span<float> in, float4 *out) {
  out[threadIdx.x] = in.as<float4>()[threadIdx.x];
}
