// The language of CUDA files for a machine with no toolkit: Clang's own device library, and
// declarations of the rest.
#pragma once

#define __CUDACC__
#include <__clang_cuda_math_forward_declares.h>
#include <climits>
#include <cmath>
#include <cstdlib>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include <cuda.h>
#include <cuda_runtime.h>

#include <__clang_cuda_builtin_vars.h>
#include <__clang_cuda_libdevice_declares.h>
#include <__clang_cuda_device_functions.h>
#include <__clang_cuda_math.h>
#include <__clang_cuda_cmath.h>
#include <__clang_cuda_complex_builtins.h>

extern "C" {
unsigned __cudaPushCallConfiguration(dim3 gridDim, dim3 blockDim, size_t sharedMem = 0,
                                     void *stream = 0);
__device__ void *cudaGetParameterBuffer(size_t alignment, size_t size);
__device__ cudaError_t cudaLaunchDevice(void *func, void *parameterBuffer, dim3 gridDimension,
                                        dim3 blockDimension, unsigned sharedMemSize,
                                        cudaStream_t stream);
// What a kernel that launches others may call.
__device__ cudaError_t cudaGetLastError(void), cudaPeekAtLastError(void),
    cudaMalloc(void **devPtr, size_t size), cudaFree(void *devPtr),
    cudaStreamCreateWithFlags(cudaStream_t *pStream, unsigned flags),
    cudaStreamDestroy(cudaStream_t stream);
__device__ const char *cudaGetErrorString(cudaError_t error);
__device__ int printf(const char *, ...);
__device__ void *malloc(size_t) __attribute__((nothrow));
__device__ void free(void *) __attribute__((nothrow));
__device__ void __assert_fail(const char *, const char *, unsigned, const char *);
__host__ double rsqrt(double), rcbrt(double), erfinv(double), erfcinv(double), normcdf(double),
    normcdfinv(double), erfcx(double), sinpi(double), cospi(double);
__host__ float rsqrtf(float), rcbrtf(float), erfinvf(float), erfcinvf(float), normcdff(float),
    normcdfinvf(float), erfcxf(float), sinpif(float), cospif(float);
__host__ void sincospi(double, double *, double *), sincospif(float, float *, float *);
}
__host__ void sincospi(float, float *, float *);
namespace std {
__device__ inline void *malloc(size_t size) { return ::malloc(size); }
__device__ inline void free(void *ptr) { ::free(ptr); }
}

// Two arguments of any arithmetic types, of which int and int is Clang's.
#define __MEMSPACE_PAIR(result, left, right) __device__ result min(left, right), max(left, right);
#define __MEMSPACE_PAIRS(wide, narrow)                                                             \
  __MEMSPACE_PAIR(wide, wide, wide) __MEMSPACE_PAIR(wide, wide, narrow)                            \
  __MEMSPACE_PAIR(wide, narrow, wide)
__MEMSPACE_PAIRS(unsigned, int)
__MEMSPACE_PAIRS(unsigned long, long)
__MEMSPACE_PAIRS(unsigned long long, long long)
__MEMSPACE_PAIRS(double, float)
__MEMSPACE_PAIR(long, long, long)
__MEMSPACE_PAIR(long long, long long, long long)
__MEMSPACE_PAIR(float, float, float)

// Overloads and not templates, because programs add their own for other types.
#define __MEMSPACE_SCOPES(T, name, ...)                                                            \
  __device__ T name(T *address, __VA_ARGS__), name##_block(T *address, __VA_ARGS__),               \
      name##_system(T *address, __VA_ARGS__);
#define __MEMSPACE_INTEGER_ATOMICS(T)                                                              \
  __MEMSPACE_SCOPES(T, atomicAdd, T val) __MEMSPACE_SCOPES(T, atomicSub, T val)                    \
  __MEMSPACE_SCOPES(T, atomicExch, T val) __MEMSPACE_SCOPES(T, atomicMin, T val)                   \
  __MEMSPACE_SCOPES(T, atomicMax, T val) __MEMSPACE_SCOPES(T, atomicAnd, T val)                    \
  __MEMSPACE_SCOPES(T, atomicOr, T val) __MEMSPACE_SCOPES(T, atomicXor, T val)                     \
  __MEMSPACE_SCOPES(T, atomicCAS, T compare, T val)
__MEMSPACE_INTEGER_ATOMICS(int)
__MEMSPACE_INTEGER_ATOMICS(unsigned)
__MEMSPACE_INTEGER_ATOMICS(unsigned long long)
__MEMSPACE_SCOPES(unsigned, atomicInc, unsigned val)
__MEMSPACE_SCOPES(unsigned, atomicDec, unsigned val)
__MEMSPACE_SCOPES(long long, atomicMin, long long val)
__MEMSPACE_SCOPES(long long, atomicMax, long long val)
__MEMSPACE_SCOPES(unsigned short, atomicCAS, unsigned short compare, unsigned short val)
__MEMSPACE_SCOPES(float, atomicAdd, float val)
__MEMSPACE_SCOPES(float, atomicExch, float val)
__MEMSPACE_SCOPES(double, atomicAdd, double val)

#define __MEMSPACE_SHUFFLE(name)                                                                   \
  template <class T> __device__ T name(T var, int lane, int width = 32);                           \
  template <class T> __device__ T name##_sync(unsigned mask, T var, int lane, int width = 32);
__MEMSPACE_SHUFFLE(__shfl)
__MEMSPACE_SHUFFLE(__shfl_up)
__MEMSPACE_SHUFFLE(__shfl_down)
__MEMSPACE_SHUFFLE(__shfl_xor)
__device__ void __syncwarp(unsigned mask = ~0U), __nanosleep(unsigned);
__device__ int __all_sync(unsigned, int), __any_sync(unsigned, int), __dp4a(int, int, int);
__device__ unsigned __ballot_sync(unsigned, int), __activemask(), __isGlobal(const void *),
    __isShared(const void *), __fns(unsigned, unsigned, int),
    __funnelshift_l(unsigned, unsigned, unsigned), __funnelshift_r(unsigned, unsigned, unsigned);
__device__ size_t __cvta_generic_to_shared(const void *);
template <class T> __device__ unsigned __match_any_sync(unsigned, T);
template <class T> __device__ T __reduce_add_sync(unsigned, T);

#define __MEMSPACE_OBJECT_FETCH(name, ...)                                                         \
  template <class T> __device__ T name(cudaTextureObject_t, __VA_ARGS__);
__MEMSPACE_OBJECT_FETCH(tex1Dfetch, int)
__MEMSPACE_OBJECT_FETCH(tex1D, float)
__MEMSPACE_OBJECT_FETCH(tex2D, float, float)
__MEMSPACE_OBJECT_FETCH(tex3D, float, float, float)
__MEMSPACE_OBJECT_FETCH(tex2DLod, float, float, float)
__MEMSPACE_OBJECT_FETCH(tex1DLayered, float, int)
__MEMSPACE_OBJECT_FETCH(tex2DLayered, float, float, int)
__MEMSPACE_OBJECT_FETCH(texCubemap, float, float, float)
#define __MEMSPACE_OBJECT_SURFACE(prefix, ...)                                                     \
  template <class T>                                                                               \
  __device__ void prefix##write(T, cudaSurfaceObject_t, __VA_ARGS__, int mode = 0);                \
  template <class T>                                                                               \
  __device__ void prefix##read(T *, cudaSurfaceObject_t, __VA_ARGS__, int mode = 0);               \
  template <class T> __device__ T prefix##read(cudaSurfaceObject_t, __VA_ARGS__, int mode = 0);
__MEMSPACE_OBJECT_SURFACE(surf1D, int)
__MEMSPACE_OBJECT_SURFACE(surf2D, int, int)
__MEMSPACE_OBJECT_SURFACE(surf3D, int, int, int)
