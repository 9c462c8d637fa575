// Wraps the driver's header, in which CUDA 13 changed the parameters of some calls.
#include_next <cuda.h>

#if CUDA_VERSION >= 13000 && !defined(__MEMSPACE_FIFTH)
#ifdef __cplusplus
extern "C"
#endif
CUresult cuCtxCreate_v2(CUcontext *pctx, unsigned flags, CUdevice dev);
#define __MEMSPACE_FIFTH(a, b, c, d, name, ...) name
#undef cuCtxCreate
#define cuCtxCreate(...) __MEMSPACE_FIFTH(__VA_ARGS__, cuCtxCreate_v4, cuCtxCreate_v2, )(__VA_ARGS__)

#if defined(__cplusplus) && defined(cuMemAdvise)
// Programs include the header inside extern "C".
extern "C++" {
CUresult cuMemAdvise(CUdeviceptr devPtr, size_t count, CUmem_advise advice, CUdevice device);
CUresult cuMemPrefetchAsync(CUdeviceptr devPtr, size_t count, CUdevice dstDevice, CUstream hStream);
}
#endif
#endif
