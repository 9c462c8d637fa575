// CUDA's qualifiers and vector types, for a machine with no toolkit.
#pragma once
#include <stddef.h>

#ifdef __CUDA__
#define __host__ __attribute__((host))
#define __device__ __attribute__((device))
#define __global__ __attribute__((global))
#define __shared__ __attribute__((shared))
#define __constant__ __attribute__((constant))
#define __managed__ __attribute__((managed))
#define __launch_bounds__(...) __attribute__((launch_bounds(__VA_ARGS__)))
#else
#define __host__
#define __device__
#define __global__
#define __shared__
#define __constant__
#define __managed__
#endif
#define __cudart_builtin__
#define __device_builtin__
#define __grid_constant__
#define __forceinline__ __inline__ __attribute__((always_inline))
#define __align__(n) __attribute__((aligned(n)))
#define CUDARTAPI
#define CUDART_CB

#define __MEMSPACE_VECTORS(name, T)                                                                \
  typedef struct name##1 { T x; } name##1;                                                         \
  typedef struct __align__(2 * sizeof(T)) name##2 { T x, y; } name##2;                             \
  typedef struct name##3 { T x, y, z; } name##3;                                                   \
  typedef struct __align__(sizeof(T) < 4 ? 4 * sizeof(T) : 16) name##4 { T x, y, z, w; } name##4;  \
  __host__ __device__ name##1 make_##name##1(T x);                                                 \
  __host__ __device__ name##2 make_##name##2(T x, T y);                                            \
  __host__ __device__ name##3 make_##name##3(T x, T y, T z);                                       \
  __host__ __device__ name##4 make_##name##4(T x, T y, T z, T w);
__MEMSPACE_VECTORS(char, signed char)
__MEMSPACE_VECTORS(uchar, unsigned char)
__MEMSPACE_VECTORS(short, short)
__MEMSPACE_VECTORS(ushort, unsigned short)
__MEMSPACE_VECTORS(int, int)
__MEMSPACE_VECTORS(uint, unsigned)
__MEMSPACE_VECTORS(long, long)
__MEMSPACE_VECTORS(ulong, unsigned long)
__MEMSPACE_VECTORS(longlong, long long)
__MEMSPACE_VECTORS(ulonglong, unsigned long long)
__MEMSPACE_VECTORS(float, float)
__MEMSPACE_VECTORS(double, double)
#undef __MEMSPACE_VECTORS

typedef struct dim3 {
  unsigned x, y, z;
#ifdef __cplusplus
  __host__ __device__ constexpr dim3(unsigned vx = 1, unsigned vy = 1, unsigned vz = 1)
      : x(vx), y(vy), z(vz) {}
  __host__ __device__ constexpr dim3(uint3 v) : x(v.x), y(v.y), z(v.z) {}
  __host__ __device__ constexpr operator uint3() const { return uint3{x, y, z}; }
#endif
} dim3;
