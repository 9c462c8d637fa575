// The basic types of NPP. Its functions get stand-ins, as its model knows their parameters.
#pragma once
#include <cuda_runtime_api.h>

typedef unsigned char Npp8u;
typedef signed char Npp8s;
typedef unsigned short Npp16u;
typedef short Npp16s;
typedef unsigned Npp32u;
typedef int Npp32s;
typedef unsigned long long Npp64u;
typedef long long Npp64s;
typedef float Npp32f;
typedef double Npp64f;

typedef int NppStatus;
enum { NPP_NO_ERROR, NPP_SUCCESS = 0 };

typedef struct { int x, y; } NppiPoint;
typedef struct { int width, height; } NppiSize;
typedef struct { int x, y, width, height; } NppiRect;
typedef struct {
  cudaStream_t hStream;
  int nCudaDeviceId, nMultiProcessorCount, nMaxThreadsPerMultiProcessor, nMaxThreadsPerBlock;
  size_t nSharedMemPerBlock;
  int nCudaDevAttrComputeCapabilityMajor, nCudaDevAttrComputeCapabilityMinor;
  unsigned nStreamFlags;
  int nReserved0;
} NppStreamContext;

// This is missing too, which is what calls for the stand-ins.
#include <nppcore.h>
