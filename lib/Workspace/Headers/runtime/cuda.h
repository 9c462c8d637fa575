// The CUDA driver's interface to memory, contexts and launches, for a machine with no toolkit.
#ifndef __cuda_cuda_h__
#define __cuda_cuda_h__
#ifdef CUDA_API_PER_THREAD_DEFAULT_STREAM
#define __CUDA_API_PER_THREAD_DEFAULT_STREAM
#endif
#include <stdint.h>
#include <stdlib.h>

#define CUDA_VERSION 13000
#define CUDAAPI
#define CUDA_CB

typedef enum cudaError_enum {
  CUDA_SUCCESS, CUDA_ERROR_INVALID_VALUE, CUDA_ERROR_OUT_OF_MEMORY, CUDA_ERROR_NOT_INITIALIZED,
  CUDA_ERROR_DEINITIALIZED, CUDA_ERROR_NO_DEVICE = 100, CUDA_ERROR_INVALID_DEVICE,
  CUDA_ERROR_INVALID_IMAGE = 200, CUDA_ERROR_INVALID_CONTEXT, CUDA_ERROR_FILE_NOT_FOUND = 301,
  CUDA_ERROR_INVALID_HANDLE = 400, CUDA_ERROR_NOT_FOUND = 500, CUDA_ERROR_NOT_READY = 600,
  CUDA_ERROR_ILLEGAL_ADDRESS = 700, CUDA_ERROR_LAUNCH_FAILED = 719, CUDA_ERROR_NOT_SUPPORTED = 801,
  CUDA_ERROR_UNKNOWN = 999
} CUresult;
typedef enum CUdevice_attribute_enum {
  CU_DEVICE_ATTRIBUTE_MAX_THREADS_PER_BLOCK = 1, CU_DEVICE_ATTRIBUTE_WARP_SIZE = 10,
  CU_DEVICE_ATTRIBUTE_CLOCK_RATE = 13, CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT = 16,
  CU_DEVICE_ATTRIBUTE_INTEGRATED = 18, CU_DEVICE_ATTRIBUTE_CAN_MAP_HOST_MEMORY,
  CU_DEVICE_ATTRIBUTE_COMPUTE_MODE, CU_DEVICE_ATTRIBUTE_UNIFIED_ADDRESSING = 41,
  CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR = 75, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR,
  CU_DEVICE_ATTRIBUTE_MANAGED_MEMORY = 83, CU_DEVICE_ATTRIBUTE_PAGEABLE_MEMORY_ACCESS = 88,
  CU_DEVICE_ATTRIBUTE_CONCURRENT_MANAGED_ACCESS
} CUdevice_attribute;
typedef enum CUpointer_attribute_enum {
  CU_POINTER_ATTRIBUTE_CONTEXT = 1, CU_POINTER_ATTRIBUTE_MEMORY_TYPE,
  CU_POINTER_ATTRIBUTE_DEVICE_POINTER, CU_POINTER_ATTRIBUTE_HOST_POINTER,
  CU_POINTER_ATTRIBUTE_IS_MANAGED = 8
} CUpointer_attribute;
typedef enum CUmemorytype_enum {
  CU_MEMORYTYPE_HOST = 1, CU_MEMORYTYPE_DEVICE, CU_MEMORYTYPE_ARRAY, CU_MEMORYTYPE_UNIFIED
} CUmemorytype;
enum { CU_MEM_ATTACH_GLOBAL = 1, CU_MEM_ATTACH_HOST, CU_MEM_ATTACH_SINGLE = 4 };
typedef enum CUstreamCaptureStatus_enum {
  CU_STREAM_CAPTURE_STATUS_NONE, CU_STREAM_CAPTURE_STATUS_ACTIVE, CU_STREAM_CAPTURE_STATUS_INVALIDATED
} CUstreamCaptureStatus;
enum { CU_STREAM_DEFAULT, CU_STREAM_NON_BLOCKING };
enum { CU_EVENT_DEFAULT, CU_EVENT_BLOCKING_SYNC, CU_EVENT_DISABLE_TIMING };
enum {
  CU_CTX_SCHED_AUTO, CU_CTX_SCHED_SPIN, CU_CTX_SCHED_YIELD, CU_CTX_SCHED_BLOCKING_SYNC = 4,
  CU_CTX_MAP_HOST = 8
};
enum { CU_COMPUTEMODE_DEFAULT, CU_COMPUTEMODE_PROHIBITED = 2 };
#define CU_MEMHOSTALLOC_PORTABLE 0x01
#define CU_MEMHOSTALLOC_DEVICEMAP 0x02
#define CU_MEMHOSTALLOC_WRITECOMBINED 0x04
#define CU_MEMHOSTREGISTER_PORTABLE 0x01
#define CU_MEMHOSTREGISTER_DEVICEMAP 0x02
#define CU_LAUNCH_PARAM_END ((void *)0x00)
#define CU_LAUNCH_PARAM_BUFFER_POINTER ((void *)0x01)
#define CU_LAUNCH_PARAM_BUFFER_SIZE ((void *)0x02)

typedef unsigned long long CUdeviceptr;
typedef int CUdevice;
typedef struct CUctx_st *CUcontext;
typedef struct CUmod_st *CUmodule;
typedef struct CUfunc_st *CUfunction;
typedef struct CUarray_st *CUarray;
typedef struct CUstream_st *CUstream;
typedef struct CUevent_st *CUevent;
typedef struct CUctxCreateParams_st {
  struct CUexecAffinityParam_st *execAffinityParams;
  int numExecAffinityParams;
  struct CUctxCigParam_st *cigParams;
} CUctxCreateParams;
typedef struct CUDA_MEMCPY2D_st {
  size_t srcXInBytes, srcY; CUmemorytype srcMemoryType; const void *srcHost; CUdeviceptr srcDevice;
  CUarray srcArray; size_t srcPitch;
  size_t dstXInBytes, dstY; CUmemorytype dstMemoryType; void *dstHost; CUdeviceptr dstDevice;
  CUarray dstArray; size_t dstPitch;
  size_t WidthInBytes, Height;
} CUDA_MEMCPY2D;
typedef struct CUDA_MEMCPY3D_st {
  size_t srcXInBytes, srcY, srcZ, srcLOD; CUmemorytype srcMemoryType; const void *srcHost;
  CUdeviceptr srcDevice; CUarray srcArray; void *reserved0; size_t srcPitch, srcHeight;
  size_t dstXInBytes, dstY, dstZ, dstLOD; CUmemorytype dstMemoryType; void *dstHost;
  CUdeviceptr dstDevice; CUarray dstArray; void *reserved1; size_t dstPitch, dstHeight;
  size_t WidthInBytes, Height, Depth;
} CUDA_MEMCPY3D;
typedef enum CUmemLocationType_enum {
  CU_MEM_LOCATION_TYPE_INVALID, CU_MEM_LOCATION_TYPE_DEVICE, CU_MEM_LOCATION_TYPE_HOST,
  CU_MEM_LOCATION_TYPE_HOST_NUMA
} CUmemLocationType;
typedef enum CUmemAccess_flags_enum {
  CU_MEM_ACCESS_FLAGS_PROT_NONE, CU_MEM_ACCESS_FLAGS_PROT_READ, CU_MEM_ACCESS_FLAGS_PROT_READWRITE = 3
} CUmemAccess_flags;
typedef struct CUmemLocation_st { CUmemLocationType type; int id; } CUmemLocation;
typedef struct CUmemAccessDesc_st { CUmemLocation location; CUmemAccess_flags flags; } CUmemAccessDesc;

#ifdef __cplusplus
extern "C" {
#endif
// A call, and its form that does not wait.
#define __BOTH(name, ...) CUresult name(__VA_ARGS__), name##Async(__VA_ARGS__, CUstream hStream);

CUresult cuInit(unsigned Flags), cuDriverGetVersion(int *driverVersion),
    cuGetErrorName(CUresult error, const char **pStr),
    cuGetErrorString(CUresult error, const char **pStr), cuDeviceGetCount(int *count),
    cuDeviceGet(CUdevice *device, int ordinal), cuDeviceGetName(char *name, int len, CUdevice dev),
    cuDeviceTotalMem(size_t *bytes, CUdevice dev),
    cuDeviceGetAttribute(int *pi, CUdevice_attribute attrib, CUdevice dev),
    cuDeviceComputeCapability(int *major, int *minor, CUdevice dev);
#define cuCtxCreate cuCtxCreate_v4
CUresult cuCtxCreate_v4(CUcontext *pctx, CUctxCreateParams *ctxCreateParams, unsigned flags,
                        CUdevice dev),
    cuCtxDestroy(CUcontext ctx), cuCtxSetCurrent(CUcontext ctx), cuCtxGetCurrent(CUcontext *pctx),
    cuCtxPushCurrent(CUcontext ctx), cuCtxPopCurrent(CUcontext *pctx), cuCtxSynchronize(void),
    cuCtxGetDevice(CUdevice *device), cuCtxEnablePeerAccess(CUcontext peerContext, unsigned Flags),
    cuDevicePrimaryCtxRetain(CUcontext *pctx, CUdevice dev), cuDevicePrimaryCtxRelease(CUdevice dev),
    cuDevicePrimaryCtxReset(CUdevice dev);

CUresult cuMemAlloc(CUdeviceptr *dptr, size_t bytesize), cuMemAllocHost(void **pp, size_t bytesize),
    cuMemHostAlloc(void **pp, size_t bytesize, unsigned Flags),
    cuMemAllocManaged(CUdeviceptr *dptr, size_t bytesize, unsigned flags),
    cuMemAllocPitch(CUdeviceptr *dptr, size_t *pPitch, size_t WidthInBytes, size_t Height,
                    unsigned ElementSizeBytes),
    cuMemAllocAsync(CUdeviceptr *dptr, size_t bytesize, CUstream hStream),
    cuMemFreeHost(void *p), cuMemGetInfo(size_t *free, size_t *total),
    cuMemHostRegister(void *p, size_t bytesize, unsigned Flags), cuMemHostUnregister(void *p),
    cuMemHostGetDevicePointer(CUdeviceptr *pdptr, void *p, unsigned Flags),
    cuPointerGetAttribute(void *data, CUpointer_attribute attribute, CUdeviceptr ptr);
CUresult cuMemAddressReserve(CUdeviceptr *ptr, size_t size, size_t alignment, CUdeviceptr addr,
                             unsigned long long flags),
    cuMemAddressFree(CUdeviceptr ptr, size_t size), cuMemUnmap(CUdeviceptr ptr, size_t size),
    cuMemSetAccess(CUdeviceptr ptr, size_t size, const CUmemAccessDesc *desc, size_t count);
__BOTH(cuMemFree, CUdeviceptr dptr)
__BOTH(cuMemcpy, CUdeviceptr dst, CUdeviceptr src, size_t ByteCount)
__BOTH(cuMemcpyHtoD, CUdeviceptr dstDevice, const void *srcHost, size_t ByteCount)
__BOTH(cuMemcpyDtoH, void *dstHost, CUdeviceptr srcDevice, size_t ByteCount)
__BOTH(cuMemcpyDtoD, CUdeviceptr dstDevice, CUdeviceptr srcDevice, size_t ByteCount)
__BOTH(cuMemcpy2D, const CUDA_MEMCPY2D *pCopy)
__BOTH(cuMemcpy3D, const CUDA_MEMCPY3D *pCopy)
__BOTH(cuMemsetD8, CUdeviceptr dstDevice, unsigned char uc, size_t N)
__BOTH(cuMemsetD16, CUdeviceptr dstDevice, unsigned short us, size_t N)
__BOTH(cuMemsetD32, CUdeviceptr dstDevice, unsigned ui, size_t N)

CUresult cuStreamCreate(CUstream *phStream, unsigned Flags), cuStreamDestroy(CUstream hStream),
    cuStreamSynchronize(CUstream hStream), cuStreamQuery(CUstream hStream),
    cuStreamWaitEvent(CUstream hStream, CUevent hEvent, unsigned Flags),
    cuStreamIsCapturing(CUstream hStream, CUstreamCaptureStatus *captureStatus),
    cuStreamWriteValue32(CUstream stream, CUdeviceptr addr, uint32_t value, unsigned flags),
    cuEventCreate(CUevent *phEvent, unsigned Flags), cuEventDestroy(CUevent hEvent),
    cuEventRecord(CUevent hEvent, CUstream hStream), cuEventSynchronize(CUevent hEvent),
    cuEventQuery(CUevent hEvent),
    cuEventElapsedTime(float *pMilliseconds, CUevent hStart, CUevent hEnd);
CUresult cuModuleLoad(CUmodule *module, const char *fname), cuModuleUnload(CUmodule hmod),
    cuModuleLoadData(CUmodule *module, const void *image),
    cuModuleGetFunction(CUfunction *hfunc, CUmodule hmod, const char *name),
    cuModuleGetGlobal(CUdeviceptr *dptr, size_t *bytes, CUmodule hmod, const char *name),
    cuLaunchKernel(CUfunction f, unsigned gridDimX, unsigned gridDimY, unsigned gridDimZ,
                   unsigned blockDimX, unsigned blockDimY, unsigned blockDimZ,
                   unsigned sharedMemBytes, CUstream hStream, void **kernelParams, void **extra);

#undef __BOTH
#ifdef __cplusplus
}
#endif
#endif
