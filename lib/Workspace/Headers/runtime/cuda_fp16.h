// CUDA's half-precision types, for a machine with no toolkit.
#pragma once
#include <vector_types.h>

#ifdef __cplusplus
struct __half {
  __half() = default;
  __host__ __device__ __half(double);
  __host__ __device__ operator float() const;
  __host__ __device__ __half &operator+=(__half), &operator-=(__half), &operator*=(__half),
      &operator/=(__half);
  unsigned short __x;
};
struct __align__(4) __half2 { __half x, y; };
typedef __half half;
typedef __half2 half2;

__host__ __device__ __half __float2half(float), __float2half_rn(float), __int2half_rn(int),
    __low2half(__half2), __high2half(__half2), __hadd(__half, __half), __hsub(__half, __half),
    __hmul(__half, __half), __hdiv(__half, __half), __hfma(__half, __half, __half);
__host__ __device__ __half2 __float2half2_rn(float), __floats2half2_rn(float, float),
    __float22half2_rn(float2), __halves2half2(__half, __half), __half2half2(__half),
    make_half2(__half, __half), __hadd2(__half2, __half2), __hsub2(__half2, __half2),
    __hmul2(__half2, __half2), __hfma2(__half2, __half2, __half2), operator+(__half2, __half2),
    operator-(__half2, __half2), operator*(__half2, __half2);
__host__ __device__ float __half2float(__half), __low2float(__half2), __high2float(__half2);
__host__ __device__ float2 __half22float2(__half2);
#endif
