// nvcc accepts this file, so it is analysed in full.
// RUN: %verify %s -- -I%root/include
// RUN: not memspace audit %s -- -I%root/include 2>&1 | FileCheck %s
// CHECK: warning: nvcc ignores __restrict__ on a typed pointer; remove it and call memspace::assume_restrict
// CHECK: 1 file analysed in full
#include <memspace/memspace.hpp>
namespace ms = memspace;
#define RESTRICT __restrict__

__global__ void pointer(ms::device_ptr<const float> __restrict__ in, float *out) { *out = *in; } // expect: memspace-ignored-restrict
__global__ void span(ms::device_span<float> RESTRICT out) { out[0] = 1; } // expect: memspace-ignored-restrict

// Correct code.
__global__ void raw(const float *__restrict__ in, ms::device_ptr<float> *__restrict__ table) { *table[0] = *in; }
__global__ void promised(ms::device_ptr<float> out) { ms::assume_restrict(out); }
