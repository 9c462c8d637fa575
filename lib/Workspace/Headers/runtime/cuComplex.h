// CUDA's complex numbers, for a machine with no toolkit.
#pragma once
#include <vector_types.h>

typedef float2 cuFloatComplex, cuComplex;
typedef double2 cuDoubleComplex;

#define __MEMSPACE_COMPLEX(C, T, f)                                                                \
  __host__ __device__ C make_##C(T r, T i), cuConj##f(C x), cuCadd##f(C x, C y),                   \
      cuCsub##f(C x, C y), cuCmul##f(C x, C y), cuCdiv##f(C x, C y);                               \
  __host__ __device__ T cuCreal##f(C x), cuCimag##f(C x), cuCabs##f(C x);
__MEMSPACE_COMPLEX(cuFloatComplex, float, f)
__MEMSPACE_COMPLEX(cuDoubleComplex, double, )
#undef __MEMSPACE_COMPLEX
__host__ __device__ cuComplex make_cuComplex(float x, float y);
