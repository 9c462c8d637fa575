# cuda_runtime_api.h and the overloads in cuda_runtime.h. Launches, streams, events and graphs are
# in cuda-streams.yaml.
library: CUDA runtime
api: runtime
prefixes: cuda
suffixes: _ptds _ptsz _v2 _v3 _v4
unlisted: cuda[A-Z]*

families:
  cudaFree: {also: cudaFreeAsync}
  cudaFreeHost: {}
  cudaFreeArray: {}

words:
  set-device: cudaSetDevice
  array: a CUDA array
  copy: cudaMemcpy
  copy-rows: cudaMemcpy2D
  copy-to-symbol: cudaMemcpyToSymbol
  copy-from-symbol: cudaMemcpyFromSymbol
  symbol-address: cudaGetSymbolAddress
  host-to-host: cudaMemcpyHostToHost
  host-to-device: cudaMemcpyHostToDevice
  device-to-host: cudaMemcpyDeviceToHost
  device-to-device: cudaMemcpyDeviceToDevice

advice:
  memset: use cudaMemset

roles:
  gpu-header: cuda cuda_runtime cuda_runtime_api cuda_gl_interop cuda_profiler_api
  gpu-namespace: cuda
  status-type: cudaError
  # What a program asks to learn whether the device can use pageable memory.
  pageable-access: pageableMemoryAccess* cudaDevAttrPageableMemoryAccess*
  # For `migrate`: headers that declare the runtime, and the member that takes a launch's arguments.
  runtime-header: cuda_runtime.h cuda_runtime_api.h
  includes-runtime: cuda_* driver_types*
  launch-arguments: kernelParams

# A name with a hyphen is what Model/Numbers.h asks for.
constants:
  mapped-flag cudaHostAllocMapped cudaHostRegisterMapped CU_MEMHOSTALLOC_DEVICEMAP: 2
  write-combined-flag cudaHostAllocWriteCombined CU_MEMHOSTALLOC_WRITECOMBINED: 4
  pinned-pool cudaMemAllocationTypePinned CU_MEM_ALLOCATION_TYPE_PINNED: 1
  managed-pool cudaMemAllocationTypeManaged CU_MEM_ALLOCATION_TYPE_MANAGED: 2
  pool-on-device cudaMemLocationTypeDevice CU_MEM_LOCATION_TYPE_DEVICE: 1
  host-to-host cudaMemcpyHostToHost: 0
  host-to-device cudaMemcpyHostToDevice: 1
  device-to-host cudaMemcpyDeviceToHost: 2
  device-to-device cudaMemcpyDeviceToDevice: 3
  pageable-access cudaDevAttrPageableMemoryAccess CU_DEVICE_ATTRIBUTE_PAGEABLE_MEMORY_ACCESS: 88
  host-page-tables cudaDevAttrPageableMemoryAccessUsesHostPageTables: 100

macros:
  live: access(pointer=devPtr, side=any, mode=read, optional)

groups:
  # Allocations
  - common: make-context status
    functions:
      cudaMalloc(devPtr, size): allocate(to=*devPtr, space=device, family=cudaFree, bytes=size)
      cudaMallocPitch(devPtr, pitch, width, height):
        allocate(to=*devPtr, space=device, family=cudaFree, bytes=width, count=height, pitch=*pitch)
      cudaMalloc3D(pitchedDevPtr, _):
        output(pointer=pitchedDevPtr) allocate(to=*pitchedDevPtr, space=device, family=cudaFree)
      cudaMallocManaged(devPtr, size, ...):
        allocate(to=*devPtr, space=managed, family=cudaFree, bytes=size)
      cudaMallocAsync(devPtr, size, hStream):
        allocate(to=*devPtr, space=device, family=cudaFree, bytes=size, stream=hStream)
      # A pool may hold the memory of another device, or of the host.
      cudaMallocAsync|cudaMallocFromPoolAsync(ptr, size, memPool, stream):
        enable-peer allocate(to=*ptr, space=device, family=cudaFree, bytes=size, stream=stream,
        pool=memPool)
      cudaMemPoolCreate(memPool, poolProps):
        create-pool(to=*memPool, flags=*poolProps:32, value=*poolProps+8:32)
      cudaDeviceGetDefaultMemPool|cudaDeviceGetMemPool(memPool, _):
        create-pool(to=*memPool, flags=#1, value=#1)
      cudaMemGetDefaultMemPool|cudaMemGetMemPool(memPool, location, type):
        create-pool(to=*memPool, flags=type, value=*location:32)
      cudaGraphicsResourceGetMappedPointer(devPtr, size, _):
        lend(to=*devPtr, space=device, family=cudaGraphicsUnmapResources) output(pointer=size)
      cudaExternalMemoryGetMappedBuffer(devPtr, _, _):
        allocate(to=*devPtr, space=device, family=cudaFree)
      cudaMemPoolImportPointer(ptr, _, _):
        enable-peer allocate(to=*ptr, space=device, family=cudaFree)
      cudaLibraryGetGlobal(dptr, bytes, _, _):
        lend(to=*dptr, space=device, family=cudaLibraryUnload) output(pointer=bytes)
      cudaLibraryGetManaged(dptr, bytes, _, _):
        lend(to=*dptr, space=managed, family=cudaLibraryUnload) output(pointer=bytes)
      cudaMallocHost(ptr, size): allocate(to=*ptr, space=pinned, family=cudaFreeHost, bytes=size)
      cudaMallocHost(ptr, size, flags):
        allocate(to=*ptr, space=pinned, family=cudaFreeHost, bytes=size, flags=flags)
      cudaHostAlloc(pHost, size, flags):
        allocate(to=*pHost, space=pinned, family=cudaFreeHost, bytes=size, flags=flags)
      cudaMallocArray|cudaMalloc3DArray(array, ...):
        allocate(to=*array, space=array, family=cudaFreeArray)
      cudaMallocMipmappedArray(mipmappedArray, ...):
        allocate(to=*mipmappedArray, space=array, family=cudaFreeMipmappedArray)
      cudaIpcOpenMemHandle(devPtr, _, _):
        enable-peer allocate(to=*devPtr, space=device, family=cudaIpcCloseMemHandle)

      cudaFree(devPtr): wait(unless-pooled=devPtr) release(pointer=devPtr, family=cudaFree)
      cudaFreeAsync(devPtr, hStream): release(pointer=devPtr, family=cudaFree, stream=hStream)
      cudaFreeHost(ptr): wait release(pointer=ptr, family=cudaFreeHost)
      cudaFreeArray(array): wait release(pointer=array, family=cudaFreeArray)
      cudaFreeMipmappedArray(mipmappedArray):
        wait release(pointer=mipmappedArray, family=cudaFreeMipmappedArray)
      cudaIpcCloseMemHandle(devPtr): wait release(pointer=devPtr, family=cudaIpcCloseMemHandle)

  # Addresses
  - common: make-context status
    functions:
      cudaHostRegister(ptr, size, flags): register(pointer=ptr, bytes=size, flags=flags)
      cudaHostUnregister(ptr): wait unregister(pointer=ptr)
      cudaHostGetDevicePointer(pDevice, pHost, _): device-address(to=*pDevice, pointer=pHost)
      cudaGetSymbolAddress(devPtr, symbol): symbol-address(to=*devPtr, pointer=symbol)
      cudaPointerGetAttributes(attributes, ptr): inspect(pointer=ptr) output(pointer=attributes)
      cudaHostGetFlags(pFlags, pHost): inspect(pointer=pHost) output(pointer=pFlags)
      cudaMemPrefetchAsync|cudaMemAdvise(devPtr, ...):
        access(pointer=devPtr, side=any, mode=read, optional)
      cudaMemRangeGetAttribute(data, _, _, devPtr, _): $live output(pointer=data)
      cudaMemRangeGetAttributes(data, _, _, _, devPtr, _): $live escape(pointer=data, contents)
      cudaMem{Prefetch,Discard,DiscardAndPrefetch}BatchAsync(dptrs, ...):
        access(pointer=*dptrs, side=any, mode=read, optional)
      cudaIpcGetMemHandle(handle, devPtr):
        access(pointer=devPtr, side=device, mode=read, optional) output(pointer=handle)
      cudaMemPoolExportPointer(exportData, ptr):
        access(pointer=ptr, side=any, mode=read, optional) output(pointer=exportData)
      cudaGetSymbolSize(size, _): output(pointer=size)
      cudaGetTextureObjectResourceDesc|cudaGetSurfaceObjectResourceDesc(pResDesc, _):
        output(pointer=pResDesc)
      cudaStreamAttachMemAsync(_, devPtr, ...):
        access(pointer=devPtr, side=any, mode=read, optional)
      cudaBindTexture|cudaBindTexture2D(_, _, devPtr, ...):
        access(pointer=devPtr, side=device, mode=read, optional)
      # Every kind of resource starts with its pointer or its array.
      cudaCreateTextureObject|cudaCreateSurfaceObject(_, pResDesc, ...):
        access(pointer=*pResDesc+8, side=device, mode=read, optional) escape(pointer=*pResDesc+8)
        output(pointer=0)

  # Copies
  - common: make-context status
    functions:
      cudaMemcpy(dst, src, count, kind):
        copy(to=dst, from=src, to-side=kind, from-side=kind, bytes=count, kind=kind, stream=#0,
        blocking=#1)
      cudaMemcpyAsync(dst, src, count, kind, stream):
        copy(to=dst, from=src, to-side=kind, from-side=kind, bytes=count, kind=kind, stream=stream)
      cudaMemcpy2D(dst, _, src, _, width, height, kind):
        copy(to=dst, from=src, to-side=kind, from-side=kind, bytes=width, count=height, kind=kind,
        stream=#0, blocking=#1)
      # No size: the host may use the gaps between the rows while the copy runs.
      cudaMemcpy2DAsync(dst, _, src, _, _, _, kind, stream):
        copy(to=dst, from=src, to-side=kind, from-side=kind, kind=kind, stream=stream)
      # The offsets are those of dstPtr.ptr, srcPtr.ptr and kind. An end that is an array is null.
      cudaMemcpy3D(p):
        copy(to=*p+96, from=*p+32, to-side=kind, from-side=kind, kind=*p+152:32, stream=#0,
        blocking=#1, optional, positioned)
      cudaMemcpy3DAsync(p, stream):
        copy(to=*p+96, from=*p+32, to-side=kind, from-side=kind, kind=*p+152:32, stream=stream,
        optional, positioned)
      # The offsets are those of dstPtr.ptr and srcPtr.ptr.
      cudaMemcpy3DPeer(p):
        copy(to=*p+104, from=*p+32, to-side=device, from-side=device, stream=#0, blocking=#1,
        optional, positioned)
      cudaMemcpy3DPeerAsync(p, stream):
        copy(to=*p+104, from=*p+32, to-side=device, from-side=device, stream=stream, optional,
        positioned)
      # Of a batch, the first copy is checked, and what the others write is not followed.
      cudaMemcpyBatchAsync(dsts, srcs, ...):
        wait access(pointer=*srcs, side=any, mode=read, optional)
        access(pointer=*dsts, side=any, mode=write, optional) escape(pointer=dsts, contents)
      cudaMemcpy3DBatchAsync(_, opList, ...): wait escape(pointer=opList, contents)
      cudaMemcpyPeer(dst, _, src, _, count):
        copy(to=dst, from=src, to-side=device, from-side=device, bytes=count, stream=#0,
        blocking=#1)
      cudaMemcpyPeerAsync(dst, _, src, _, count, stream):
        copy(to=dst, from=src, to-side=device, from-side=device, bytes=count, stream=stream)

      cudaMemcpyToSymbol(symbol, src, count, offset, kind):
        copy(to=symbol, from=src, to-side=symbol, from-side=kind, bytes=count, value=offset,
        kind=kind, stream=#0, blocking=#1)
      cudaMemcpyToSymbolAsync(symbol, src, count, offset, kind, stream):
        copy(to=symbol, from=src, to-side=symbol, from-side=kind, bytes=count, value=offset,
        kind=kind, stream=stream)
      cudaMemcpyFromSymbol(dst, symbol, count, offset, kind):
        copy(to=dst, from=symbol, to-side=kind, from-side=symbol, bytes=count, value=offset,
        kind=kind, stream=#0, blocking=#1)
      cudaMemcpyFromSymbolAsync(dst, symbol, count, offset, kind, stream):
        copy(to=dst, from=symbol, to-side=kind, from-side=symbol, bytes=count, value=offset,
        kind=kind, stream=stream)

      cudaMemcpyToArray(_, _, _, src, count, kind):
        copy(from=src, from-side=kind, bytes=count, kind=kind, stream=#0, blocking=#1)
      cudaMemcpyToArrayAsync(_, _, _, src, count, kind, stream):
        copy(from=src, from-side=kind, bytes=count, kind=kind, stream=stream)
      cudaMemcpyFromArray(dst, _, _, _, count, kind):
        copy(to=dst, to-side=kind, bytes=count, kind=kind, stream=#0, blocking=#1)
      cudaMemcpyFromArrayAsync(dst, _, _, _, count, kind, stream):
        copy(to=dst, to-side=kind, bytes=count, kind=kind, stream=stream)
      cudaMemcpy2DToArray(_, _, _, src, _, _, _, kind):
        copy(from=src, from-side=kind, kind=kind, stream=#0, blocking=#1)
      cudaMemcpy2DToArrayAsync(_, _, _, src, _, _, _, kind, stream):
        copy(from=src, from-side=kind, kind=kind, stream=stream)
      cudaMemcpy2DFromArray(dst, _, _, _, _, _, _, kind):
        copy(to=dst, to-side=kind, kind=kind, stream=#0, blocking=#1)
      cudaMemcpy2DFromArrayAsync(dst, _, _, _, _, _, _, kind, stream):
        copy(to=dst, to-side=kind, kind=kind, stream=stream)
      cudaMemcpyArrayToArray|cudaMemcpy2DArrayToArray(dst, _, _, src, ...):
        access(pointer=dst, side=any, mode=write) access(pointer=src, side=any, mode=read)

      cudaMemset(devPtr, value, count):
        fill(pointer=devPtr, side=device, value=value, bytes=count, stream=#0, blocking=#1)
      cudaMemsetAsync(devPtr, value, count, stream):
        fill(pointer=devPtr, side=device, value=value, bytes=count, stream=stream)
      cudaMemset2D(devPtr, _, _, _, _): fill(pointer=devPtr, side=device, stream=#0, blocking=#1)
      cudaMemset2DAsync(devPtr, _, _, _, _, stream):
        fill(pointer=devPtr, side=device, stream=stream)
      cudaMemset3D(pitchedDevPtr, _, _):
        fill(pointer=*pitchedDevPtr, side=device, stream=#0, blocking=#1)
      cudaMemset3DAsync(pitchedDevPtr, _, _, stream):
        fill(pointer=*pitchedDevPtr, side=device, stream=stream)

  # Devices
  - common: make-context status
    functions:
      cudaSetDevice|cudaGLSetGLDevice(device): set-device(value=device)
      cudaSetValidDevices(_, _): set-device
      cudaGetDevice(device): get-device(to=*device:32)
      cudaDeviceReset|cudaThreadExit(): wait reset-device
      cudaDeviceEnablePeerAccess|cudaMemPoolSetAccess(...): enable-peer
      cudaDeviceDisablePeerAccess|cudaDeviceCanAccessPeer|cudaMemPoolTrimTo(...): ""

  # Their untyped pointers are a kernel, a setting, or what a callback is to be given.
  - common: make-context status
    functions:
      cudaFuncSet{CacheConfig,Attribute,SharedMemConfig}(...): inputs
      cudaFuncGet{Attributes,Name}|cudaGetFuncBySymbol|cudaGetKernel(_, _): output(pointer=0)
      cudaFuncGetParamInfo(_, _, _, _): output(pointer=2) output(pointer=3)
      cudaOccupancyMaxPotentialBlockSize*(...): output(pointer=0) output(pointer=1)
      cudaOccupancy*(...): output(pointer=0)
      cudaMemPoolSetAttribute|cudaDeviceSetGraphMemAttribute(_, _, _): inputs
      cudaMemPoolGetAttribute|cudaDeviceGetGraphMemAttribute(_, _, value): output(pointer=value)
      cudaMemPoolExportToShareableHandle|cudaMemPoolImportFromShareableHandle(_, _, _, _):
        enable-peer output(pointer=0)
      cudaDeviceGetNvSciSyncAttributes|cudaGetExportTable|cudaLibraryGetUnifiedFunction(...):
        output(pointer=0)
      cudaLibraryLoadData|cudaLibraryLoadFromFile(library, _, _, _, ...):
        output(pointer=library) escape(pointer=3)
      cudaGetDriverEntryPoint|cudaGetDriverEntryPointByVersion(_, funcPtr, ...):
        output(pointer=funcPtr)
      cudaDeviceRegisterAsyncNotification(_, callbackFunc, userData, callback):
        escape(pointer=callbackFunc) escape(pointer=userData) output(pointer=callback)
      cudaLogsRegisterCallback(callbackFunc, userData, callback_out):
        escape(pointer=callbackFunc) escape(pointer=userData) output(pointer=callback_out)
      cudaUserObjectCreate(object_out, ptr, destroy, _, _):
        escape(pointer=ptr) escape(pointer=destroy) output(pointer=object_out)

  # These give their thread no context.
  - functions:
      cudaDeviceGetAttribute(value, attr, _): get-attribute(to=*value:32, value=attr) status
      cudaGetDeviceProperties(prop, _): output(pointer=prop) status
      cudaGetDeviceCount|cudaDriverGetVersion|cudaRuntimeGetVersion(_): output(pointer=0) status
      cudaGetLastError|cudaPeekAtLastError(): status
      cudaGetErrorString|cudaGetErrorName(_): ""
