// HIP's runtime, declared on top of CUDA's types so that one compiler mode reads both. It is read in
// place of ROCm's header, whose guard it takes. Attributes and errors have CUDA's numbers.
#ifndef HIP_INCLUDE_HIP_HIP_RUNTIME_API_H
#define HIP_INCLUDE_HIP_HIP_RUNTIME_API_H
#pragma GCC system_header

#include <stddef.h>
#include <stdint.h>
#ifdef __cplusplus
#include <cuda_runtime.h>
#else
#include <cuda_runtime_api.h>
#endif

#define HIP_VERSION_MAJOR 6
#define HIP_VERSION_MINOR 0
#define HIP_VERSION_PATCH 0
#define HIP_VERSION 60000000
#define HIP_SYMBOL(name) name

typedef enum hipError_t {
  hipSuccess, hipErrorInvalidValue, hipErrorOutOfMemory, hipErrorMemoryAllocation = 2,
  hipErrorNotInitialized, hipErrorDeinitialized, hipErrorInvalidConfiguration = 9,
  hipErrorInvalidSymbol = 13, hipErrorInvalidDevicePointer = 17, hipErrorInsufficientDriver = 35,
  hipErrorInvalidDeviceFunction = 98, hipErrorNoDevice = 100, hipErrorInvalidDevice,
  hipErrorInvalidHandle = 400, hipErrorNotFound = 500, hipErrorNotReady = 600,
  hipErrorIllegalAddress = 700, hipErrorPeerAccessAlreadyEnabled = 704,
  hipErrorPeerAccessNotEnabled, hipErrorHostMemoryAlreadyRegistered = 712,
  hipErrorHostMemoryNotRegistered, hipErrorLaunchFailure = 719, hipErrorNotSupported = 801,
  hipErrorUnknown = 999
} hipError_t;
typedef enum hipMemcpyKind {
  hipMemcpyHostToHost, hipMemcpyHostToDevice, hipMemcpyDeviceToHost, hipMemcpyDeviceToDevice,
  hipMemcpyDefault
} hipMemcpyKind;
typedef enum hipMemoryType {
  hipMemoryTypeUnregistered, hipMemoryTypeHost, hipMemoryTypeDevice, hipMemoryTypeManaged
} hipMemoryType;
typedef enum hipDeviceAttribute_t {
  hipDeviceAttributeMaxThreadsPerBlock = 1, hipDeviceAttributeMaxSharedMemoryPerBlock = 8,
  hipDeviceAttributeWarpSize = 10, hipDeviceAttributeClockRate = 13,
  hipDeviceAttributeMultiprocessorCount = 16, hipDeviceAttributeIntegrated = 18,
  hipDeviceAttributeCanMapHostMemory, hipDeviceAttributeComputeCapabilityMajor = 75,
  hipDeviceAttributeComputeCapabilityMinor, hipDeviceAttributeManagedMemory = 83,
  hipDeviceAttributePageableMemoryAccess = 88, hipDeviceAttributeConcurrentManagedAccess,
  hipDeviceAttributeCooperativeLaunch = 95,
  hipDeviceAttributePageableMemoryAccessUsesHostPageTables = 100
} hipDeviceAttribute_t;
typedef enum hipMemoryAdvise {
  hipMemAdviseSetReadMostly = 1, hipMemAdviseUnsetReadMostly, hipMemAdviseSetPreferredLocation,
  hipMemAdviseUnsetPreferredLocation, hipMemAdviseSetAccessedBy, hipMemAdviseUnsetAccessedBy,
  hipMemAdviseSetCoarseGrain = 100, hipMemAdviseUnsetCoarseGrain
} hipMemoryAdvise;
typedef enum hipStreamCaptureMode {
  hipStreamCaptureModeGlobal, hipStreamCaptureModeThreadLocal, hipStreamCaptureModeRelaxed
} hipStreamCaptureMode;

#define hipHostMallocDefault 0U
#define hipHostMallocPortable 1U
#define hipHostMallocMapped 2U
#define hipHostMallocWriteCombined 4U
#define hipHostMallocNumaUser 0x20000000U
#define hipHostMallocCoherent 0x40000000U
#define hipHostMallocNonCoherent 0x80000000U
#define hipHostRegisterDefault 0U
#define hipHostRegisterPortable 1U
#define hipHostRegisterMapped 2U
#define hipMemAttachGlobal 1U
#define hipMemAttachHost 2U
#define hipDeviceMallocDefault 0U
#define hipDeviceMallocFinegrained 1U
#define hipDeviceMapHost 8U
#define hipStreamDefault 0U
#define hipStreamNonBlocking 1U
#define hipStreamPerThread ((hipStream_t)2)
#define hipEventDefault 0U
#define hipEventBlockingSync 1U
#define hipEventDisableTiming 2U
#define hipCpuDeviceId (-1)

typedef cudaStream_t hipStream_t;
typedef cudaEvent_t hipEvent_t;
typedef cudaGraph_t hipGraph_t;
typedef cudaGraphExec_t hipGraphExec_t;
typedef cudaMemPool_t hipMemPool_t;
typedef cudaArray_t hipArray_t;
typedef cudaIpcMemHandle_t hipIpcMemHandle_t;
typedef struct cudaExtent hipExtent;
typedef struct cudaPitchedPtr hipPitchedPtr;
typedef struct cudaChannelFormatDesc hipChannelFormatDesc;
typedef struct hipGraphNode *hipGraphNode_t;
typedef struct ihipModule_t *hipModule_t;
typedef struct ihipModuleSymbol_t *hipFunction_t;
typedef void *hipDeviceptr_t;
typedef int hipDevice_t;
typedef void (*hipHostFn_t)(void *userData);
typedef void (*hipStreamCallback_t)(hipStream_t stream, hipError_t status, void *userData);
typedef struct hipPointerAttribute_t {
  hipMemoryType type, memoryType;
  void *devicePointer, *hostPointer;
  int device, isManaged;
  unsigned allocationFlags;
} hipPointerAttribute_t;
typedef struct hipDeviceProp_t {
  char name[256], gcnArchName[256];
  size_t totalGlobalMem, sharedMemPerBlock, totalConstMem, maxSharedMemoryPerMultiProcessor;
  int major, minor, warpSize, regsPerBlock, maxThreadsPerBlock, maxThreadsDim[3], maxGridSize[3],
      clockRate, memoryClockRate, memoryBusWidth, multiProcessorCount, l2CacheSize, gcnArch,
      maxThreadsPerMultiProcessor, concurrentKernels, integrated, canMapHostMemory, managedMemory,
      concurrentManagedAccess, pageableMemoryAccess, cooperativeLaunch, pciBusID, pciDeviceID,
      pciDomainID;
} hipDeviceProp_t;

#ifdef __cplusplus
#define __OR(value) = value
extern "C" {
#else
#define __OR(value)
#endif
#define __STREAM hipStream_t stream __OR(0)
#define __GRID const void *function, dim3 blocks, dim3 threads, void **args
// A call, and its form that does not wait.
#define __BOTH(name, ...) hipError_t name(__VA_ARGS__), name##Async(__VA_ARGS__, __STREAM);

const char *hipGetErrorName(hipError_t), *hipGetErrorString(hipError_t);
hipError_t hipInit(unsigned), hipGetLastError(void), hipPeekAtLastError(void),
    hipDeviceSynchronize(void), hipDeviceReset(void), hipDriverGetVersion(int *),
    hipRuntimeGetVersion(int *), hipGetDeviceCount(int *), hipGetDevice(int *), hipSetDevice(int),
    hipSetDeviceFlags(unsigned), hipGetDeviceProperties(hipDeviceProp_t *, int),
    hipDeviceGetAttribute(int *, hipDeviceAttribute_t, int), hipMemGetInfo(size_t *, size_t *),
    hipDeviceGetStreamPriorityRange(int *, int *), hipDeviceCanAccessPeer(int *, int, int),
    hipDeviceEnablePeerAccess(int, unsigned), hipDeviceDisablePeerAccess(int);

hipError_t hipMalloc(void **, size_t), hipMallocHost(void **, size_t),
    hipMemAllocHost(void **, size_t), hipHostAlloc(void **, size_t, unsigned),
    hipHostMalloc(void **, size_t, unsigned __OR(0)), hipExtMallocWithFlags(void **, size_t, unsigned),
    hipMallocManaged(void **, size_t, unsigned __OR(hipMemAttachGlobal)),
    hipMallocPitch(void **, size_t *, size_t, size_t), hipMalloc3D(hipPitchedPtr *, hipExtent),
    hipMemAllocPitch(hipDeviceptr_t *, size_t *, size_t, size_t, unsigned),
    hipMallocArray(hipArray_t *, const hipChannelFormatDesc *, size_t, size_t __OR(0),
                   unsigned __OR(0)),
    hipMallocAsync(void **, size_t, hipStream_t),
    hipMallocFromPoolAsync(void **, size_t, hipMemPool_t, hipStream_t),
    hipDeviceGetDefaultMemPool(hipMemPool_t *, int);
hipError_t hipFree(void *), hipHostFree(void *), hipFreeHost(void *), hipFreeArray(hipArray_t),
    hipFreeAsync(void *, hipStream_t);
hipError_t hipHostRegister(void *, size_t, unsigned), hipHostUnregister(void *),
    hipHostGetDevicePointer(void **, void *, unsigned), hipHostGetFlags(unsigned *, void *),
    hipPointerGetAttributes(hipPointerAttribute_t *, const void *),
    hipGetSymbolAddress(void **, const void *), hipGetSymbolSize(size_t *, const void *),
    hipMemPrefetchAsync(const void *, size_t, int, __STREAM),
    hipMemAdvise(const void *, size_t, hipMemoryAdvise, int),
    hipIpcGetMemHandle(hipIpcMemHandle_t *, void *), hipIpcCloseMemHandle(void *),
    hipIpcOpenMemHandle(void **, hipIpcMemHandle_t, unsigned);

__BOTH(hipMemcpy, void *, const void *, size_t, hipMemcpyKind)
__BOTH(hipMemcpyHtoD, hipDeviceptr_t, const void *, size_t)
__BOTH(hipMemcpyDtoH, void *, hipDeviceptr_t, size_t)
__BOTH(hipMemcpyDtoD, hipDeviceptr_t, hipDeviceptr_t, size_t)
__BOTH(hipMemcpyPeer, void *, int, const void *, int, size_t)
__BOTH(hipMemcpy2D, void *, size_t, const void *, size_t, size_t, size_t, hipMemcpyKind)
__BOTH(hipMemcpy2DToArray, hipArray_t, size_t, size_t, const void *, size_t, size_t, size_t,
       hipMemcpyKind)
__BOTH(hipMemset, void *, int, size_t)
__BOTH(hipMemsetD8, hipDeviceptr_t, unsigned char, size_t)
__BOTH(hipMemsetD16, hipDeviceptr_t, unsigned short, size_t)
__BOTH(hipMemsetD32, hipDeviceptr_t, int, size_t)
__BOTH(hipMemset2D, void *, size_t, int, size_t, size_t)
hipError_t hipMemcpyWithStream(void *, const void *, size_t, hipMemcpyKind, hipStream_t),
    hipMemcpyToSymbol(const void *, const void *, size_t, size_t __OR(0),
                      hipMemcpyKind __OR(hipMemcpyHostToDevice)),
    hipMemcpyFromSymbol(void *, const void *, size_t, size_t __OR(0),
                        hipMemcpyKind __OR(hipMemcpyDeviceToHost)),
    hipMemcpyToSymbolAsync(const void *, const void *, size_t, size_t, hipMemcpyKind, __STREAM),
    hipMemcpyFromSymbolAsync(void *, const void *, size_t, size_t, hipMemcpyKind, __STREAM);

hipError_t hipStreamCreate(hipStream_t *), hipStreamCreateWithFlags(hipStream_t *, unsigned),
    hipStreamCreateWithPriority(hipStream_t *, unsigned, int), hipStreamDestroy(hipStream_t),
    hipStreamSynchronize(hipStream_t), hipStreamQuery(hipStream_t),
    hipStreamWaitEvent(hipStream_t, hipEvent_t, unsigned __OR(0)),
    hipStreamAddCallback(hipStream_t, hipStreamCallback_t, void *, unsigned),
    hipLaunchHostFunc(hipStream_t, hipHostFn_t, void *);
hipError_t hipEventCreate(hipEvent_t *), hipEventCreateWithFlags(hipEvent_t *, unsigned),
    hipEventDestroy(hipEvent_t), hipEventRecord(hipEvent_t, __STREAM), hipEventQuery(hipEvent_t),
    hipEventSynchronize(hipEvent_t), hipEventElapsedTime(float *, hipEvent_t, hipEvent_t);
hipError_t hipStreamBeginCapture(hipStream_t, hipStreamCaptureMode),
    hipStreamEndCapture(hipStream_t, hipGraph_t *), hipGraphCreate(hipGraph_t *, unsigned),
    hipGraphInstantiate(hipGraphExec_t *, hipGraph_t, hipGraphNode_t *, char *, size_t),
    hipGraphLaunch(hipGraphExec_t, hipStream_t), hipGraphDestroy(hipGraph_t),
    hipGraphExecDestroy(hipGraphExec_t);

hipError_t hipLaunchKernel(__GRID, size_t sharedMemBytes __OR(0), __STREAM),
    hipLaunchCooperativeKernel(__GRID, unsigned sharedMemBytes, hipStream_t),
    hipModuleLoad(hipModule_t *, const char *), hipModuleLoadData(hipModule_t *, const void *),
    hipModuleUnload(hipModule_t), hipModuleGetFunction(hipFunction_t *, hipModule_t, const char *),
    hipModuleGetGlobal(hipDeviceptr_t *, size_t *, hipModule_t, const char *),
    hipModuleLaunchKernel(hipFunction_t, unsigned, unsigned, unsigned, unsigned, unsigned, unsigned,
                          unsigned, hipStream_t, void **, void **);

#ifdef __cplusplus
}

extern "C++" {
#define __TYPED template <class T> hipError_t
__TYPED hipMalloc(T **, size_t);
__TYPED hipHostMalloc(T **, size_t, unsigned = 0);
__TYPED hipHostAlloc(T **, size_t, unsigned = 0);
__TYPED hipMallocManaged(T **, size_t, unsigned = hipMemAttachGlobal);
__TYPED hipMallocPitch(T **, size_t *, size_t, size_t);
__TYPED hipMallocAsync(T **, size_t, hipStream_t);
__TYPED hipGetSymbolAddress(void **, const T &);
__TYPED hipMemcpyToSymbol(const T &, const void *, size_t, size_t = 0,
                          hipMemcpyKind = hipMemcpyHostToDevice);
__TYPED hipMemcpyFromSymbol(void *, const T &, size_t, size_t = 0,
                            hipMemcpyKind = hipMemcpyDeviceToHost);
__TYPED hipMemcpyToSymbolAsync(const T &, const void *, size_t, size_t, hipMemcpyKind, __STREAM);
__TYPED hipMemcpyFromSymbolAsync(void *, const T &, size_t, size_t, hipMemcpyKind, __STREAM);
__TYPED hipOccupancyMaxActiveBlocksPerMultiprocessor(int *, T, int, size_t);
__TYPED hipOccupancyMaxPotentialBlockSize(int *, int *, T, size_t = 0, int = 0);
#undef __TYPED
}
#endif

#undef __OR
#undef __STREAM
#undef __GRID
#undef __BOTH
#endif
