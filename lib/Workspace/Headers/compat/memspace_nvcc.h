// What nvcc gives every CUDA file and Clang does not.
#pragma once
#pragma GCC system_header

#include <assert.h>
#include <math.h>
#include <new>
#include <stdio.h>
#include <time.h>

#define __MEMSPACE_MIN_MAX(result, left, right)                                                    \
  __host__ result min(left, right);                                                                \
  __host__ result max(left, right);
__MEMSPACE_MIN_MAX(int, int, int)
__MEMSPACE_MIN_MAX(unsigned, unsigned, unsigned)
__MEMSPACE_MIN_MAX(unsigned, int, unsigned)
__MEMSPACE_MIN_MAX(unsigned, unsigned, int)
__MEMSPACE_MIN_MAX(long, long, long)
__MEMSPACE_MIN_MAX(unsigned long, unsigned long, unsigned long)
__MEMSPACE_MIN_MAX(unsigned long, long, unsigned long)
__MEMSPACE_MIN_MAX(unsigned long, unsigned long, long)
__MEMSPACE_MIN_MAX(long long, long long, long long)
__MEMSPACE_MIN_MAX(unsigned long long, unsigned long long, unsigned long long)
__MEMSPACE_MIN_MAX(unsigned long long, long long, unsigned long long)
__MEMSPACE_MIN_MAX(unsigned long long, unsigned long long, long long)
__MEMSPACE_MIN_MAX(float, float, float)
__MEMSPACE_MIN_MAX(double, double, double)
__MEMSPACE_MIN_MAX(double, float, double)
__MEMSPACE_MIN_MAX(double, double, float)
#undef __MEMSPACE_MIN_MAX

// Clang has these for the device alone. As templates they yield to a program's own.
#define __MEMSPACE_HOST_PAIR(T, prefix)                                                            \
  template <int = 0> __host__ T prefix##min(T, T);                                                 \
  template <int = 0> __host__ T prefix##max(T, T);
__MEMSPACE_HOST_PAIR(unsigned, u)
__MEMSPACE_HOST_PAIR(long long, ll)
__MEMSPACE_HOST_PAIR(unsigned long long, ull)
#undef __MEMSPACE_HOST_PAIR
template <int = 0> __host__ void sincos(float, float *, float *);

// Until CUDA 12, a kernel could wait for those that it launched.
extern "C" __device__ cudaError_t cudaDeviceSynchronize(void);

#ifndef __CUDACC_VER_MAJOR__
#define __CUDACC_VER_MAJOR__ (__MEMSPACE_TOOLKIT / 1000)
#define __CUDACC_VER_MINOR__ (__MEMSPACE_TOOLKIT % 1000 / 10)
#define __CUDACC_VER_BUILD__ 0
#endif

// Loads and stores with a cache hint. Clang has some, for some types, which then take precedence.
#define __MEMSPACE_HINTED_LOAD(name) template <class T> __device__ T name(const T *ptr) { return *ptr; }
#define __MEMSPACE_HINTED_STORE(name)                                                              \
  template <class T, class U> __device__ void name(T *ptr, U value) { *ptr = value; }
__MEMSPACE_HINTED_LOAD(__ldg)
__MEMSPACE_HINTED_LOAD(__ldca)
__MEMSPACE_HINTED_LOAD(__ldcg)
__MEMSPACE_HINTED_LOAD(__ldcs)
__MEMSPACE_HINTED_LOAD(__ldcv)
__MEMSPACE_HINTED_LOAD(__ldlu)
__MEMSPACE_HINTED_STORE(__stcg)
__MEMSPACE_HINTED_STORE(__stcs)
__MEMSPACE_HINTED_STORE(__stwb)
__MEMSPACE_HINTED_STORE(__stwt)
#undef __MEMSPACE_HINTED_LOAD
#undef __MEMSPACE_HINTED_STORE

// nvcc's built-in atomics, which take a scope after the order.
enum {
  __NV_ATOMIC_RELAXED, __NV_ATOMIC_CONSUME, __NV_ATOMIC_ACQUIRE, __NV_ATOMIC_RELEASE,
  __NV_ATOMIC_ACQ_REL, __NV_ATOMIC_SEQ_CST
};
enum {
  __NV_THREAD_SCOPE_THREAD, __NV_THREAD_SCOPE_BLOCK, __NV_THREAD_SCOPE_CLUSTER,
  __NV_THREAD_SCOPE_DEVICE, __NV_THREAD_SCOPE_SYSTEM
};
#define __MEMSPACE_ATOMIC(name)                                                                    \
  template <class T, class U> __device__ T __nv_atomic_##name(T *ptr, U value, int order, int scope = 4);
template <class T> __device__ T __nv_atomic_load_n(const T *ptr, int order, int scope = 4);
__device__ void __nv_atomic_thread_fence(int order, int scope = 4);
__MEMSPACE_ATOMIC(store_n)
__MEMSPACE_ATOMIC(exchange_n)
__MEMSPACE_ATOMIC(fetch_add)
__MEMSPACE_ATOMIC(fetch_sub)
__MEMSPACE_ATOMIC(fetch_and)
__MEMSPACE_ATOMIC(fetch_or)
__MEMSPACE_ATOMIC(fetch_xor)
__MEMSPACE_ATOMIC(fetch_min)
__MEMSPACE_ATOMIC(fetch_max)
#undef __MEMSPACE_ATOMIC
