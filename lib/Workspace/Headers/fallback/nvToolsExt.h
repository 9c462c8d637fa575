// Stands in for the profiler's markers, which CUDA 12.9 left only in nvtx3/.
#pragma once
#if __has_include(<nvtx3/nvToolsExt.h>)
#include <nvtx3/nvToolsExt.h>
#else
#ifdef __cplusplus
extern "C" {
#endif
typedef unsigned long long nvtxRangeId_t;
int nvtxRangePushA(const char *), nvtxRangePop(void);
nvtxRangeId_t nvtxRangeStartA(const char *);
void nvtxRangeEnd(nvtxRangeId_t), nvtxMarkA(const char *);
#define nvtxRangePush nvtxRangePushA
#define nvtxRangeStart nvtxRangeStartA
#define nvtxMark nvtxMarkA
#ifdef __cplusplus
}
#endif
#endif
