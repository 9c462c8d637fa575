// Stands in for the later spellings of the GPU Computing SDK's checking macros.
#pragma once
#include <cuda_runtime.h>
#include <cutil.h>
#include <string.h>

#define cutilSafeCall(call) __MEMSPACE_CHECKED(call)
#define cutilSafeCallNoSync(call) __MEMSPACE_CHECKED(call)
#define cutilDrvSafeCall(call) __MEMSPACE_CHECKED(call)
#define cutilDrvSafeCallNoSync(call) __MEMSPACE_CHECKED(call)
#define cufftSafeCall(call) __MEMSPACE_CHECKED(call)
#define cutilCheckError(call) __MEMSPACE_CHECKED((call) != CUTTrue)
#define cutilSafeMalloc(call) __MEMSPACE_CHECKED(!(call))
#define cutilCondition(value) __MEMSPACE_CHECKED(!(value))
#define cutilSafeThreadSync() __MEMSPACE_CHECKED(cudaDeviceSynchronize())
#define cutilCheckMsg(message) cutilSafeThreadSync()
#define cutilCheckMsgAndSync(message) cutilSafeThreadSync()
#define cutilDeviceSynchronize cudaDeviceSynchronize
#define cutilDeviceReset cudaDeviceReset
#define cutilExit(argc, argv) exit(0)
#ifndef MIN
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#endif
#ifndef MAX
#define MAX(a, b) ((a) > (b) ? (a) : (b))
#endif

int cutGetMaxGflopsDeviceId(void), cutilDeviceInit(int, char **), cutilChooseCudaDevice(int, char **);
