// What nvcc includes before a CUDA file, as Clang must read it.
#pragma once
#pragma GCC system_header

#if defined(__CUDA__)
#if __has_include(<memspace_device.h>)
#include <memspace_device.h>
#else
#include <__clang_cuda_runtime_wrapper.h>
#endif
// Clang leaves it empty, and code written for nvcc says `#if __CUDACC__`.
#undef __CUDACC__
#define __CUDACC__ 1
#endif
