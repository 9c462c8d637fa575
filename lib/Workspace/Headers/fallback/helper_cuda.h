// Stands in for the checking macros of the CUDA samples, which projects use without a copy.
#pragma once
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define checkCudaErrors(call) ((call) != 0 ? exit(1) : (void)0)
#define getLastCudaError(message) checkCudaErrors(cudaGetLastError())
#define printLastCudaError(message) ((void)cudaGetLastError())
#ifndef EXIT_WAIVED
#define EXIT_WAIVED 2
#endif
#ifndef MAX
#define MAX(a, b) ((a) > (b) ? (a) : (b))
#endif

int findCudaDevice(int, const char **), gpuDeviceInit(int), gpuGetMaxGflopsDeviceId(void),
    _ConvertSMVer2Cores(int, int), getCmdLineArgumentInt(int, const char **, const char *);
float getCmdLineArgumentFloat(int, const char **, const char *);
char *sdkFindFilePath(const char *, const char *);
#ifdef __cplusplus
template <class T> const char *_cudaGetErrorEnum(T);
bool checkCudaCapabilities(int, int), checkCmdLineFlag(int, const char **, const char *),
    getCmdLineArgumentString(int, const char **, const char *, char **);
#endif
