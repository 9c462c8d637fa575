// The CUDA runtime's C interface, for a machine with no toolkit. The API table knows parameters by
// their names, so these are the toolkit's.
#ifndef __CUDA_RUNTIME_API_H__
#define __CUDA_RUNTIME_API_H__
#ifdef CUDA_API_PER_THREAD_DEFAULT_STREAM
#define __CUDART_API_PER_THREAD_DEFAULT_STREAM
#endif
#include <driver_types.h>

#define CUDART_VERSION 13000

#ifdef __cplusplus
#define __OR(value) = value
extern "C" {
#else
#define __OR(value)
#endif
#define __STREAM cudaStream_t stream __OR(0)
#define __KIND enum cudaMemcpyKind kind
#define __GRID const void *func, dim3 gridDim, dim3 blockDim, void **args, size_t sharedMem
// A call, and its form that does not wait.
#define __BOTH(name, ...) cudaError_t name(__VA_ARGS__), name##Async(__VA_ARGS__, __STREAM);

const char *cudaGetErrorName(cudaError_t error), *cudaGetErrorString(cudaError_t error);
cudaError_t cudaGetLastError(void), cudaPeekAtLastError(void), cudaDeviceSynchronize(void),
    cudaDeviceReset(void), cudaProfilerStart(void), cudaProfilerStop(void),
    cudaDriverGetVersion(int *driverVersion), cudaRuntimeGetVersion(int *runtimeVersion),
    cudaGetDriverEntryPointByVersion(const char *symbol, void **funcPtr, unsigned cudaVersion,
                                     unsigned long long flags,
                                     enum cudaDriverEntryPointQueryResult *driverStatus __OR(0));

cudaError_t cudaGetDeviceCount(int *count), cudaGetDevice(int *device), cudaSetDevice(int device),
    cudaSetDeviceFlags(unsigned flags), cudaGetDeviceFlags(unsigned *flags),
    cudaGetDeviceProperties(struct cudaDeviceProp *prop, int device),
    cudaInitDevice(int device, unsigned deviceFlags, unsigned flags),
    cudaChooseDevice(int *device, const struct cudaDeviceProp *prop),
    cudaDeviceGetAttribute(int *value, enum cudaDeviceAttr attr, int device),
    cudaDeviceGetPCIBusId(char *pciBusId, int len, int device),
    cudaDeviceSetLimit(enum cudaLimit limit, size_t value),
    cudaDeviceGetLimit(size_t *pValue, enum cudaLimit limit),
    cudaDeviceSetCacheConfig(enum cudaFuncCache cacheConfig),
    cudaDeviceSetSharedMemConfig(enum cudaSharedMemConfig config),
    cudaDeviceGetStreamPriorityRange(int *leastPriority, int *greatestPriority),
    cudaDeviceCanAccessPeer(int *canAccessPeer, int device, int peerDevice),
    cudaDeviceEnablePeerAccess(int peerDevice, unsigned flags),
    cudaDeviceDisablePeerAccess(int peerDevice);

cudaError_t cudaMalloc(void **devPtr, size_t size), cudaMallocHost(void **ptr, size_t size),
    cudaMallocManaged(void **devPtr, size_t size, unsigned flags __OR(cudaMemAttachGlobal)),
    cudaHostAlloc(void **pHost, size_t size, unsigned flags),
    cudaMallocPitch(void **devPtr, size_t *pitch, size_t width, size_t height),
    cudaMalloc3D(struct cudaPitchedPtr *pitchedDevPtr, struct cudaExtent extent),
    cudaMallocArray(cudaArray_t *array, const struct cudaChannelFormatDesc *desc, size_t width,
                    size_t height __OR(0), unsigned flags __OR(0)),
    cudaMalloc3DArray(cudaArray_t *array, const struct cudaChannelFormatDesc *desc,
                      struct cudaExtent extent, unsigned flags __OR(0)),
    cudaMallocMipmappedArray(cudaMipmappedArray_t *mipmappedArray,
                             const struct cudaChannelFormatDesc *desc, struct cudaExtent extent,
                             unsigned numLevels, unsigned flags __OR(0)),
    cudaMallocAsync(void **devPtr, size_t size, cudaStream_t hStream),
    cudaMallocFromPoolAsync(void **ptr, size_t size, cudaMemPool_t memPool, cudaStream_t stream);
cudaError_t cudaFree(void *devPtr), cudaFreeHost(void *ptr), cudaFreeArray(cudaArray_t array),
    cudaFreeMipmappedArray(cudaMipmappedArray_t mipmappedArray),
    cudaFreeAsync(void *devPtr, cudaStream_t hStream);
cudaError_t cudaHostRegister(void *ptr, size_t size, unsigned flags), cudaHostUnregister(void *ptr),
    cudaHostGetDevicePointer(void **pDevice, void *pHost, unsigned flags),
    cudaHostGetFlags(unsigned *pFlags, void *pHost), cudaMemGetInfo(size_t *free, size_t *total),
    cudaPointerGetAttributes(struct cudaPointerAttributes *attributes, const void *ptr),
    cudaArrayGetInfo(struct cudaChannelFormatDesc *desc, struct cudaExtent *extent, unsigned *flags,
                     cudaArray_t array),
    cudaGetSymbolAddress(void **devPtr, const void *symbol),
    cudaGetSymbolSize(size_t *size, const void *symbol),
    cudaMemPrefetchAsync(const void *devPtr, size_t count, struct cudaMemLocation location,
                         unsigned flags, __STREAM),
    cudaMemAdvise(const void *devPtr, size_t count, enum cudaMemoryAdvise advice,
                  struct cudaMemLocation location),
    cudaIpcGetMemHandle(cudaIpcMemHandle_t *handle, void *devPtr),
    cudaIpcOpenMemHandle(void **devPtr, cudaIpcMemHandle_t handle, unsigned flags),
    cudaIpcCloseMemHandle(void *devPtr);
cudaError_t cudaDeviceGetDefaultMemPool(cudaMemPool_t *memPool, int device),
    cudaMemPoolCreate(cudaMemPool_t *memPool, const struct cudaMemPoolProps *poolProps),
    cudaMemPoolDestroy(cudaMemPool_t memPool),
    cudaMemPoolTrimTo(cudaMemPool_t memPool, size_t minBytesToKeep),
    cudaMemPoolGetAttribute(cudaMemPool_t memPool, enum cudaMemPoolAttr attr, void *value),
    cudaMemPoolSetAttribute(cudaMemPool_t memPool, enum cudaMemPoolAttr attr, void *value);

__BOTH(cudaMemcpy, void *dst, const void *src, size_t count, __KIND)
__BOTH(cudaMemcpyPeer, void *dst, int dstDevice, const void *src, int srcDevice, size_t count)
__BOTH(cudaMemcpy2D, void *dst, size_t dpitch, const void *src, size_t spitch, size_t width,
       size_t height, __KIND)
__BOTH(cudaMemcpy3D, const struct cudaMemcpy3DParms *p)
__BOTH(cudaMemcpyToArray, cudaArray_t dst, size_t wOffset, size_t hOffset, const void *src,
       size_t count, __KIND)
__BOTH(cudaMemcpyFromArray, void *dst, cudaArray_const_t src, size_t wOffset, size_t hOffset,
       size_t count, __KIND)
__BOTH(cudaMemcpy2DToArray, cudaArray_t dst, size_t wOffset, size_t hOffset, const void *src,
       size_t spitch, size_t width, size_t height, __KIND)
__BOTH(cudaMemcpy2DFromArray, void *dst, size_t dpitch, cudaArray_const_t src, size_t wOffset,
       size_t hOffset, size_t width, size_t height, __KIND)
__BOTH(cudaMemset, void *devPtr, int value, size_t count)
__BOTH(cudaMemset2D, void *devPtr, size_t pitch, int value, size_t width, size_t height)
__BOTH(cudaMemset3D, struct cudaPitchedPtr pitchedDevPtr, int value, struct cudaExtent extent)
cudaError_t cudaMemcpyToSymbol(const void *symbol, const void *src, size_t count,
                               size_t offset __OR(0), __KIND __OR(cudaMemcpyHostToDevice)),
    cudaMemcpyFromSymbol(void *dst, const void *symbol, size_t count, size_t offset __OR(0),
                         __KIND __OR(cudaMemcpyDeviceToHost)),
    cudaMemcpyToSymbolAsync(const void *symbol, const void *src, size_t count, size_t offset,
                            __KIND, __STREAM),
    cudaMemcpyFromSymbolAsync(void *dst, const void *symbol, size_t count, size_t offset, __KIND,
                              __STREAM);

cudaError_t cudaStreamCreate(cudaStream_t *pStream), cudaStreamDestroy(cudaStream_t stream),
    cudaStreamCreateWithFlags(cudaStream_t *pStream, unsigned flags),
    cudaStreamCreateWithPriority(cudaStream_t *pStream, unsigned flags, int priority),
    cudaStreamSynchronize(cudaStream_t stream), cudaStreamQuery(cudaStream_t stream),
    cudaStreamWaitEvent(cudaStream_t stream, cudaEvent_t event, unsigned flags __OR(0)),
    cudaStreamAddCallback(cudaStream_t stream, cudaStreamCallback_t callback, void *userData,
                          unsigned flags),
    cudaStreamAttachMemAsync(cudaStream_t stream, void *devPtr, size_t length __OR(0),
                             unsigned flags __OR(cudaMemAttachSingle)),
    cudaLaunchHostFunc(cudaStream_t stream, cudaHostFn_t fn, void *userData);
cudaError_t cudaEventCreate(cudaEvent_t *event), cudaEventDestroy(cudaEvent_t event),
    cudaEventCreateWithFlags(cudaEvent_t *event, unsigned flags),
    cudaEventRecord(cudaEvent_t event, __STREAM), cudaEventQuery(cudaEvent_t event),
    cudaEventSynchronize(cudaEvent_t event),
    cudaEventElapsedTime(float *ms, cudaEvent_t start, cudaEvent_t end);
cudaError_t cudaStreamBeginCapture(cudaStream_t stream, enum cudaStreamCaptureMode mode),
    cudaStreamEndCapture(cudaStream_t stream, cudaGraph_t *pGraph),
    cudaStreamIsCapturing(cudaStream_t stream, enum cudaStreamCaptureStatus *pCaptureStatus),
    cudaGraphCreate(cudaGraph_t *pGraph, unsigned flags), cudaGraphDestroy(cudaGraph_t graph),
    cudaGraphInstantiate(cudaGraphExec_t *pGraphExec, cudaGraph_t graph,
                         unsigned long long flags __OR(0)),
    cudaGraphLaunch(cudaGraphExec_t graphExec, cudaStream_t stream),
    cudaGraphExecDestroy(cudaGraphExec_t graphExec),
    cudaThreadExchangeStreamCaptureMode(enum cudaStreamCaptureMode *mode),
    cudaGraphClone(cudaGraph_t *pGraphClone, cudaGraph_t originalGraph),
    cudaGraphInstantiateWithFlags(cudaGraphExec_t *pGraphExec, cudaGraph_t graph,
                                  unsigned long long flags __OR(0)),
    cudaGraphUpload(cudaGraphExec_t graphExec, cudaStream_t stream),
    cudaGraphExecUpdate(cudaGraphExec_t hGraphExec, cudaGraph_t hGraph,
                        cudaGraphExecUpdateResultInfo *resultInfo),
    cudaGraphGetNodes(cudaGraph_t graph, cudaGraphNode_t *nodes, size_t *numNodes),
    cudaGraphDestroyNode(cudaGraphNode_t node),
    cudaGraphAddDependencies(cudaGraph_t graph, const cudaGraphNode_t *from,
                             const cudaGraphNode_t *to, const cudaGraphEdgeData *edgeData,
                             size_t numDependencies);
#define __NEW_NODE \
  cudaGraphNode_t *pGraphNode, cudaGraph_t graph, const cudaGraphNode_t *pDependencies, \
  size_t numDependencies
// The calls that add a kind of node, change it, and change it in an executable graph.
#define __NODE(kind, type, added) \
  cudaError_t cudaGraphAdd##kind##Node(__NEW_NODE, const struct type *added), \
      cudaGraph##kind##NodeSetParams(cudaGraphNode_t node, const struct type *pNodeParams), \
      cudaGraphExec##kind##NodeSetParams(cudaGraphExec_t hGraphExec, cudaGraphNode_t node, \
                                         const struct type *pNodeParams);
__NODE(Kernel, cudaKernelNodeParams, pNodeParams)
__NODE(Host, cudaHostNodeParams, pNodeParams)
__NODE(Memset, cudaMemsetParams, pMemsetParams)
__NODE(Memcpy, cudaMemcpy3DParms, pCopyParams)
cudaError_t cudaGraphAddEmptyNode(__NEW_NODE),
    cudaGraphAddChildGraphNode(__NEW_NODE, cudaGraph_t childGraph),
    cudaGraphAddMemcpyNode1D(__NEW_NODE, void *dst, const void *src, size_t count, __KIND);
#undef __NEW_NODE
#undef __NODE

cudaError_t cudaLaunchKernel(__GRID, cudaStream_t stream),
    cudaLaunchCooperativeKernel(__GRID, cudaStream_t stream),
    cudaLaunchKernelExC(const cudaLaunchConfig_t *config, const void *func, void **args),
    cudaFuncSetCacheConfig(const void *func, enum cudaFuncCache cacheConfig),
    cudaFuncGetAttributes(struct cudaFuncAttributes *attr, const void *func),
    cudaFuncSetAttribute(const void *func, enum cudaFuncAttribute attr, int value);

struct cudaChannelFormatDesc cudaCreateChannelDesc(int x, int y, int z, int w,
                                                   enum cudaChannelFormatKind f);
cudaError_t cudaCreateTextureObject(cudaTextureObject_t *pTexObject,
                                    const struct cudaResourceDesc *pResDesc,
                                    const struct cudaTextureDesc *pTexDesc,
                                    const struct cudaResourceViewDesc *pResViewDesc),
    cudaDestroyTextureObject(cudaTextureObject_t texObject),
    cudaCreateSurfaceObject(cudaSurfaceObject_t *pSurfObject,
                            const struct cudaResourceDesc *pResDesc),
    cudaDestroySurfaceObject(cudaSurfaceObject_t surfObject),
    cudaGraphicsMapResources(int count, cudaGraphicsResource_t *resources, __STREAM),
    cudaGraphicsUnmapResources(int count, cudaGraphicsResource_t *resources, __STREAM),
    cudaGraphicsSubResourceGetMappedArray(cudaArray_t *array, cudaGraphicsResource_t resource,
                                          unsigned arrayIndex, unsigned mipLevel),
    cudaGraphicsUnregisterResource(cudaGraphicsResource_t resource),
    cudaGraphicsResourceGetMappedPointer(void **devPtr, size_t *size,
                                         cudaGraphicsResource_t resource);

#ifdef __cplusplus
}
#endif
#undef __OR
#undef __STREAM
#undef __KIND
#undef __GRID
#undef __BOTH
#endif
