// What nvcc gives every CUDA file and Clang does not.
#pragma once
#pragma GCC system_header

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
