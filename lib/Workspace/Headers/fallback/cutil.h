// Stands in for the checking macros and helpers of the GPU Computing SDK, up to CUDA 4.2.
#pragma once
#include <stdio.h>
#include <stdlib.h>

#define __MEMSPACE_CHECKED(call) do { if ((call) != 0) exit(1); } while (0)
// These were blocks, so old code often leaves the semicolon out after them.
#define CUDA_SAFE_CALL(call) { if ((call) != 0) exit(1); }
#define CUDA_SAFE_CALL_NO_SYNC(call) CUDA_SAFE_CALL(call)
#define CU_SAFE_CALL(call) CUDA_SAFE_CALL(call)
#define CU_SAFE_CALL_NO_SYNC(call) CUDA_SAFE_CALL(call)
#define CUFFT_SAFE_CALL(call) CUDA_SAFE_CALL(call)
#define CUT_SAFE_CALL(call) if ((call) != CUTTrue) { exit(1); }
#define CUT_SAFE_MALLOC(call) { if (!(call)) exit(1); }
#define CUT_CONDITION(value) if (!(value)) { exit(1); }
// A debug build waits here, and to assume that it does cannot give a false finding.
#define CUT_CHECK_ERROR(message) { if (cudaDeviceSynchronize() != 0) exit(1); }
#define CUT_DEVICE_INIT(...) { cudaSetDevice(0); }
#define CUT_EXIT(argc, argv) exit(0);

typedef enum CUTBoolean { CUTFalse, CUTTrue } CUTBoolean;

#ifdef __cplusplus
extern "C" {
#endif
CUTBoolean cutCreateTimer(unsigned *), cutDeleteTimer(unsigned), cutStartTimer(unsigned),
    cutStopTimer(unsigned), cutResetTimer(unsigned);
float cutGetTimerValue(unsigned), cutGetAverageTimerValue(unsigned);
CUTBoolean cutCheckCmdLineFlag(int, const char **, const char *),
    cutGetCmdLineArgumenti(int, const char **, const char *, int *),
    cutGetCmdLineArgumentf(int, const char **, const char *, float *),
    cutGetCmdLineArgumentstr(int, const char **, const char *, char **);
CUTBoolean cutComparef(const float *, const float *, unsigned),
    cutComparei(const int *, const int *, unsigned),
    cutCompareub(const unsigned char *, const unsigned char *, unsigned),
    cutComparefe(const float *, const float *, unsigned, float),
    cutCompareL2fe(const float *, const float *, unsigned, float);
CUTBoolean cutLoadPGMf(const char *, float **, unsigned *, unsigned *),
    cutLoadPGMub(const char *, unsigned char **, unsigned *, unsigned *),
    cutLoadPPM4ub(const char *, unsigned char **, unsigned *, unsigned *),
    cutSavePGMf(const char *, float *, unsigned, unsigned),
    cutSavePGMub(const char *, unsigned char *, unsigned, unsigned),
    cutSavePPM4ub(const char *, unsigned char *, unsigned, unsigned);
char *cutFindFilePath(const char *, const char *);
void cutFree(void *);
#ifdef __cplusplus
CUTBoolean cutReadFilef(const char *, float **, unsigned *, bool = false),
    cutReadFilei(const char *, int **, unsigned *, bool = false),
    cutWriteFilef(const char *, const float *, unsigned, float, bool = false),
    cutWriteFilei(const char *, const int *, unsigned, bool = false);
}
#endif
