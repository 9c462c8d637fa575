// Wraps the driver's header, in which CUDA 13 gave cuCtxCreate a fourth parameter.
#include_next <cuda.h>

#if CUDA_VERSION >= 13000 && !defined(__MEMSPACE_FIFTH)
#ifdef __cplusplus
extern "C"
#endif
CUresult cuCtxCreate_v2(CUcontext *pctx, unsigned flags, CUdevice dev);
#define __MEMSPACE_FIFTH(a, b, c, d, name, ...) name
#undef cuCtxCreate
#define cuCtxCreate(...) __MEMSPACE_FIFTH(__VA_ARGS__, cuCtxCreate_v4, cuCtxCreate_v2, )(__VA_ARGS__)
#endif
