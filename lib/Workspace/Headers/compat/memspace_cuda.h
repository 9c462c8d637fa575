// Read before each file that uses CUDA, so that code written for CUDA 4 to 12 parses against the
// toolkit that is installed, whose CUDART_VERSION is __MEMSPACE_TOOLKIT. Nothing here is ever run.
#pragma once
#pragma GCC system_header

// A member that each version has brings the removed ones in with it. Defining their own names as
// macros would break variables that share them.
#if __MEMSPACE_TOOLKIT >= 13000
#define totalGlobalMem                                                                             \
  totalGlobalMem;                                                                                  \
  int clockRate, deviceOverlap, kernelExecTimeoutEnabled, computeMode, maxTexture1DLinear,         \
      memoryClockRate, singleToDoublePrecisionPerfRatio, cooperativeMultiDeviceLaunch
#endif
#if __MEMSPACE_TOOLKIT >= 11000
#define hostPointer                                                                                \
  hostPointer;                                                                                     \
  enum cudaMemoryType memoryType;                                                                  \
  int isManaged
#endif
#include "memspace_runtime.h"
#include <driver_types.h>
#undef totalGlobalMem
#undef hostPointer

#if defined(__cplusplus)
#include <cuda_runtime.h>
#define __MEMSPACE_DEFAULT(value) = value
#else
#include <cuda_runtime_api.h>
#define __MEMSPACE_DEFAULT(value)
#endif

#include "memspace_removed.h"
#include "memspace_textures.h"
#if defined(__CUDA__)
#include "memspace_nvcc.h"
#endif
