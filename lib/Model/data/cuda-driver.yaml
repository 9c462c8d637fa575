# cuda.h. Its memory and the runtime's are interchangeable. Launches, streams, events and graphs are
# in cuda-streams.yaml.
library: CUDA driver
api: driver
prefixes: cu
suffixes: _ptds _ptsz _v2 _v3 _v4
unlisted: cu[A-Z]* !cuFile*

families:
  cudaFree: {release: cuMemFree, also: cuMemFreeAsync, takes: integer}
  cudaFreeHost: {release: cuMemFreeHost}
  cudaFreeArray: {release: cuArrayDestroy}

roles:
  status-type: cudaError_enum
  pageable-access: CU_DEVICE_ATTRIBUTE_PAGEABLE_MEMORY_ACCESS*

constants:
  host-tag CU_MEMORYTYPE_HOST: 1
  device-tag CU_MEMORYTYPE_DEVICE: 2
  array-tag CU_MEMORYTYPE_ARRAY: 3

macros:
  live: access(pointer=dptr, side=any, mode=read, optional)
  on-device: access(pointer=dptr, side=device, mode=read, optional)
  tensor-map:
    access(pointer=globalAddress, side=device, mode=read, optional) output(pointer=tensorMap)

groups:
  # Allocations
  - common: need-context status
    functions:
      cuMemAlloc(dptr, bytesize): allocate(to=*dptr, space=device, family=cudaFree, bytes=bytesize)
      cuMemAllocPitch(dptr, pPitch, WidthInBytes, Height, _):
        allocate(to=*dptr, space=device, family=cudaFree, bytes=WidthInBytes, count=Height,
        pitch=*pPitch)
      cuGraphicsResourceGetMappedPointer(pDevPtr, pSize, _):
        lend(to=*pDevPtr, space=device, family=cuGraphicsUnmapResources) output(pointer=pSize)
      cuExternalMemoryGetMappedBuffer(devPtr, _, _):
        allocate(to=*devPtr, space=device, family=cudaFree)
      cuModuleGetGlobal(dptr, bytes, _, _):
        lend(to=*dptr, space=device, family=cuModuleUnload) output(pointer=bytes)
      cuLibraryGetGlobal(dptr, bytes, _, _):
        lend(to=*dptr, space=device, family=cuLibraryUnload) output(pointer=bytes)
      cuLibraryGetManaged(dptr, bytes, _, _):
        lend(to=*dptr, space=managed, family=cuLibraryUnload) output(pointer=bytes)
      cuMemAllocManaged(dptr, bytesize, _):
        allocate(to=*dptr, space=managed, family=cudaFree, bytes=bytesize)
      cuMemAllocHost(pp, bytesize):
        allocate(to=*pp, space=pinned, family=cudaFreeHost, bytes=bytesize)
      cuMemHostAlloc(pp, bytesize, Flags):
        allocate(to=*pp, space=pinned, family=cudaFreeHost, bytes=bytesize, flags=Flags)
      cuArrayCreate|cuArray3DCreate(pHandle, _):
        allocate(to=*pHandle, space=array, family=cudaFreeArray)
      cuMipmappedArrayCreate(pHandle, _, _):
        allocate(to=*pHandle, space=array, family=cudaFreeMipmappedArray)
      cuIpcOpenMemHandle(pdptr, _, _):
        enable-peer allocate(to=*pdptr, space=device, family=cudaIpcCloseMemHandle)
      cuMemHostRegister(p, bytesize, Flags): register(pointer=p, bytes=bytesize, flags=Flags)
      cuMemHostGetDevicePointer(pdptr, p, _): device-address(to=*pdptr, pointer=p)

  # Copies
  - common: need-context status
    functions:
      cuMemcpy(dst, src, ByteCount): copy(to=dst, from=src, bytes=ByteCount, stream=#0, blocking=#1)
      cuMemcpyAsync(dst, src, ByteCount, hStream):
        copy(to=dst, from=src, bytes=ByteCount, stream=hStream)
      cuMemcpyHtoD(dstDevice, srcHost, ByteCount):
        copy(to=dstDevice, from=srcHost, to-side=device, from-side=host, bytes=ByteCount, stream=#0,
        blocking=#1)
      cuMemcpyHtoDAsync(dstDevice, srcHost, ByteCount, hStream):
        copy(to=dstDevice, from=srcHost, to-side=device, from-side=host, bytes=ByteCount,
        stream=hStream)
      cuMemcpyDtoH(dstHost, srcDevice, ByteCount):
        copy(to=dstHost, from=srcDevice, to-side=host, from-side=device, bytes=ByteCount, stream=#0,
        blocking=#1)
      cuMemcpyDtoHAsync(dstHost, srcDevice, ByteCount, hStream):
        copy(to=dstHost, from=srcDevice, to-side=host, from-side=device, bytes=ByteCount,
        stream=hStream)
      cuMemcpyDtoD(dstDevice, srcDevice, ByteCount):
        copy(to=dstDevice, from=srcDevice, to-side=device, from-side=device, bytes=ByteCount,
        stream=#0, blocking=#1)
      cuMemcpyDtoDAsync(dstDevice, srcDevice, ByteCount, hStream):
        copy(to=dstDevice, from=srcDevice, to-side=device, from-side=device, bytes=ByteCount,
        stream=hStream)
      cuMemcpyPeer(dstDevice, _, srcDevice, _, ByteCount):
        copy(to=dstDevice, from=srcDevice, to-side=device, from-side=device, bytes=ByteCount,
        stream=#0, blocking=#1)
      cuMemcpyPeerAsync(dstDevice, _, srcDevice, _, ByteCount, hStream):
        copy(to=dstDevice, from=srcDevice, to-side=device, from-side=device, bytes=ByteCount,
        stream=hStream)
      cuMemcpyHtoA(_, _, srcHost, ByteCount):
        copy(from=srcHost, from-side=host, bytes=ByteCount, stream=#0, blocking=#1)
      cuMemcpyHtoAAsync(_, _, srcHost, ByteCount, hStream):
        copy(from=srcHost, from-side=host, bytes=ByteCount, stream=hStream)
      cuMemcpyAtoH(dstHost, _, _, ByteCount):
        copy(to=dstHost, to-side=host, bytes=ByteCount, stream=#0, blocking=#1)
      cuMemcpyAtoHAsync(dstHost, _, _, ByteCount, hStream):
        copy(to=dstHost, to-side=host, bytes=ByteCount, stream=hStream)
      cuMemcpyDtoA(_, _, srcDevice, ByteCount):
        copy(from=srcDevice, from-side=device, bytes=ByteCount, stream=#0)
      cuMemcpyAtoD(dstDevice, _, _, ByteCount):
        copy(to=dstDevice, to-side=device, bytes=ByteCount, stream=#0)
      # The offsets are those of dstMemoryType and srcMemoryType.
      cuMemcpy2D|cuMemcpy2DUnaligned(pCopy):
        copy(to=*pCopy+72:32, from=*pCopy+16:32, to-side=tagged, from-side=tagged, stream=#0,
        blocking=#1, optional)
      cuMemcpy2DAsync(pCopy, hStream):
        copy(to=*pCopy+72:32, from=*pCopy+16:32, to-side=tagged, from-side=tagged, stream=hStream,
        optional)
      cuMemcpy3D|cuMemcpy3DPeer(pCopy):
        copy(to=*pCopy+120:32, from=*pCopy+32:32, to-side=tagged, from-side=tagged, stream=#0,
        blocking=#1, optional)
      cuMemcpy3DAsync|cuMemcpy3DPeerAsync(pCopy, hStream):
        copy(to=*pCopy+120:32, from=*pCopy+32:32, to-side=tagged, from-side=tagged, stream=hStream,
        optional)

      cuMemsetD8(dstDevice, uc, N):
        fill(pointer=dstDevice, side=device, value=uc, bytes=N, stream=#0, blocking=#1)
      cuMemsetD16(dstDevice, us, N):
        fill(pointer=dstDevice, side=device, value=us, bytes=#2, count=N, stream=#0, blocking=#1)
      cuMemsetD32(dstDevice, ui, N):
        fill(pointer=dstDevice, side=device, value=ui, bytes=#4, count=N, stream=#0, blocking=#1)
      cuMemsetD8Async(dstDevice, uc, N, hStream):
        fill(pointer=dstDevice, side=device, value=uc, bytes=N, stream=hStream)
      cuMemsetD16Async(dstDevice, us, N, hStream):
        fill(pointer=dstDevice, side=device, value=us, bytes=#2, count=N, stream=hStream)
      cuMemsetD32Async(dstDevice, ui, N, hStream):
        fill(pointer=dstDevice, side=device, value=ui, bytes=#4, count=N, stream=hStream)
      cuMemsetD2D8|cuMemsetD2D16|cuMemsetD2D32(dstDevice, _, _, _, _):
        fill(pointer=dstDevice, side=device, stream=#0, blocking=#1)
      cuMemsetD2D8Async|cuMemsetD2D16Async|cuMemsetD2D32Async(dstDevice, _, _, _, _, hStream):
        fill(pointer=dstDevice, side=device, stream=hStream)

  - common: need-context status
    functions:
      cuCtxEnablePeerAccess(_, _): enable-peer
      cuMemGetInfo(_, _): output(pointer=0) output(pointer=1)
      cuModuleLoad|cuModuleLoadData|cuModuleLoadFatBinary(module, _): output(pointer=module)

  # These find the context from a pointer or a stream, or need none.
  - common: status
    functions:
      cuMemAllocAsync(dptr, bytesize, hStream):
        allocate(to=*dptr, space=device, family=cudaFree, bytes=bytesize, stream=hStream)
      cuMemAllocFromPoolAsync(dptr, bytesize, pool, hStream):
        enable-peer allocate(to=*dptr, space=device, family=cudaFree, bytes=bytesize,
        stream=hStream, pool=pool)
      cuMemPoolCreate(pool, poolProps):
        create-pool(to=*pool, flags=*poolProps:32, value=*poolProps+8:32)
      cuDeviceGetDefaultMemPool|cuDeviceGetMemPool(_, _): create-pool(to=*0, flags=#1, value=#1)
      cuMemGetDefaultMemPool|cuMemGetMemPool(_, location, type):
        create-pool(to=*0, flags=type, value=*location:32)
      # Reserved ranges are joined and split, so their sizes and lifetimes are not followed.
      cuMemAddressReserve(ptr, _, _, _, _): lend(to=*ptr, space=device, family=cuMemAddressFree)
      cuMemSetAccess(ptr, _, desc, count):
        enable-peer grant(pointer=ptr, device-if=*desc:32, count=count)
      cuMemFree(dptr): wait(unless-pooled=dptr) release(pointer=dptr, family=cudaFree)
      cuMemFreeAsync(dptr, hStream): release(pointer=dptr, family=cudaFree, stream=hStream)
      cuMemFreeHost(p): wait release(pointer=p, family=cudaFreeHost)
      cuArrayDestroy(hArray): wait release(pointer=hArray, family=cudaFreeArray)
      cuMipmappedArrayDestroy(hMipmappedArray):
        wait release(pointer=hMipmappedArray, family=cudaFreeMipmappedArray)
      cuIpcCloseMemHandle(dptr): wait release(pointer=dptr, family=cudaIpcCloseMemHandle)
      cuMemHostUnregister(p): wait unregister(pointer=p)
      cuPointerGetAttribute(data, _, ptr): inspect(pointer=ptr) escape(pointer=data)
      cuPointerGetAttributes(_, _, data, ptr): inspect(pointer=ptr) escape(pointer=data)
      cuMemHostGetFlags(pFlags, p): inspect(pointer=p) output(pointer=pFlags)
      cuMemPrefetchAsync|cuMemAdvise(devPtr, ...):
        access(pointer=devPtr, side=any, mode=read, optional)
      cuMemPoolSetAccess(...): enable-peer

  # Calls that are given memory, and neither keep nor release it.
  - common: status
    functions:
      cuMemPoolImportPointer(ptr_out, _, _):
        enable-peer allocate(to=*ptr_out, space=device, family=cudaFree)
      cuMemMap|cuMemUnmap(...): ""
      cuMemAddressFree(ptr, _): escape(pointer=ptr)
      cuMemGetAccess|cuMemRetainAllocationHandle(...): output(pointer=0)
      # The base that it gives may be released in place of the pointer.
      cuMemGetAddressRange(pbase, psize, dptr):
        escape(pointer=dptr) output(pointer=pbase) output(pointer=psize)
      cuIpcGetMemHandle(pHandle, dptr): $on-device output(pointer=pHandle)
      cuMemGetHandleForAddressRange(handle, dptr, ...): $live output(pointer=handle)
      cuMemPoolExportPointer(shareData_out, ptr):
        access(pointer=ptr, side=any, mode=read, optional) output(pointer=shareData_out)
      cuMulticastBindAddr(_, _, memptr, _, _): access(pointer=memptr, side=device, mode=read)
      cuPointerSetAttribute(_, _, ptr): access(pointer=ptr, side=any, mode=read, optional)
      cuMemRangeGetAttribute(data, _, _, devPtr, _):
        access(pointer=devPtr, side=any, mode=read, optional) output(pointer=data)
      cuMemRangeGetAttributes(data, _, _, _, devPtr, _):
        access(pointer=devPtr, side=any, mode=read, optional) escape(pointer=data, contents)
      cuMem{Prefetch,Discard,DiscardAndPrefetch}BatchAsync(dptrs, ...):
        access(pointer=*dptrs, side=any, mode=read, optional)
      cuStreamAttachMemAsync(_, dptr, _, _): $live
      # Of a batch, the first copy is checked, and what the others write is not followed.
      cuMemcpyBatchAsync(dsts, srcs, ...):
        wait access(pointer=*srcs, side=any, mode=read, optional)
        access(pointer=*dsts, side=any, mode=write, optional) escape(pointer=dsts, contents)
      cuMemcpy3DBatchAsync(_, opList, ...): wait escape(pointer=opList, contents)
      cuMemBatchDecompressAsync(paramsArray, ...): wait escape(pointer=paramsArray, contents)
      # They order streams through memory, which is not followed.
      cuStream{Wait,Write}Value{32,64}(_, addr, _, _):
        wait access(pointer=addr, side=any, mode=read-write)
      cuStreamBatchMemOp(_, _, paramArray, _): wait escape(pointer=paramArray, contents)

      cuTexRefSetAddress(ByteOffset, _, dptr, _): $on-device output(pointer=ByteOffset)
      cuTexRefSetAddress2D(_, _, dptr, _): $on-device
      cuTexRefGetAddress|cuTexObjectGetResourceDesc|cuSurfObjectGetResourceDesc(_, _):
        output(pointer=0)
      # Every kind of resource starts with its pointer or its array.
      cuTexObjectCreate|cuSurfObjectCreate(_, pResDesc, ...):
        access(pointer=*pResDesc+8, side=device, mode=read, optional) escape(pointer=*pResDesc+8)
        output(pointer=0)
      cuTensorMapEncode{Tiled,Im2col,Im2colWide}(tensorMap, _, _, globalAddress, ...): $tensor-map
      cuTensorMapReplaceAddress(tensorMap, globalAddress): $tensor-map
      cuParamSetv(_, _, ptr, _): escape(pointer=ptr, contents)

  # Their untyped pointers are code, a setting, or what a callback is to be given.
  - common: status
    functions:
      cuModuleLoadDataEx(module, _, _, _, optionValues):
        need-context output(pointer=module) escape(pointer=optionValues)
      cuLibraryLoadData|cuLibraryLoadFromFile(library, _, _, jitOptionsValues, ...):
        output(pointer=library) escape(pointer=jitOptionsValues)
      cuLinkCreate(_, _, optionValues, stateOut):
        escape(pointer=optionValues) output(pointer=stateOut)
      cuLinkAddData(_, _, _, _, _, _, _, optionValues): escape(pointer=optionValues)
      cuLinkAddFile(_, _, _, _, _, optionValues): escape(pointer=optionValues)
      cuLinkComplete(_, cubinOut, sizeOut): output(pointer=cubinOut) output(pointer=sizeOut)
      cuMemPoolSetAttribute|cuDeviceSetGraphMemAttribute(_, _, _): inputs
      cuCoredumpSetAttribute|cuCoredumpSetAttributeGlobal(_, _, _): ""
      cuMemPoolGetAttribute|cuDeviceGetGraphMemAttribute(_, _, value): output(pointer=value)
      cuGetProcAddress|cuCoredumpGetAttribute|cuCoredumpGetAttributeGlobal(...): output(pointer=1)
      cuMem{,Pool}{ExportTo,ImportFrom}ShareableHandle(...): enable-peer output(pointer=0)
      cuDeviceGetNvSciSyncAttributes|cuGetExportTable|cuLibraryGetUnifiedFunction(...):
        output(pointer=0)
      cuDeviceRegisterAsyncNotification(_, callbackFunc, userData, callback):
        escape(pointer=callbackFunc) escape(pointer=userData) output(pointer=callback)
      cuLogsRegisterCallback(callbackFunc, userData, callback_out):
        escape(pointer=callbackFunc) escape(pointer=userData) output(pointer=callback_out)
      cuUserObjectCreate(object_out, ptr, destroy, _, _):
        escape(pointer=ptr) escape(pointer=destroy) output(pointer=object_out)

  # Devices and contexts
  - common: status
    functions:
      cuInit(_): ""
      cuDeviceGet(device, ordinal): device-handle(to=*device:32, value=ordinal)
      cuDeviceGetAttribute(pi, attrib, _): get-attribute(to=*pi:32, value=attrib)
      cuCtxGetDevice(device): get-device(to=*device:32)
      cuCtxCreate|cuGLCtxCreate(pctx, _, dev): create-context(to=*pctx, value=dev)
      cuCtxCreate(pctx, _, _, dev): create-context(to=*pctx, value=dev)
      cuCtxCreate(pctx, _, _, _, dev): create-context(to=*pctx, value=dev)
      cuDevicePrimaryCtxRetain(pctx, dev): primary-context(to=*pctx, value=dev)
      # Whether the context ends depends on who else has retained it.
      cuDevicePrimaryCtxRelease|cuDevicePrimaryCtxReset(_): wait
      cuDevicePrimaryCtxSetFlags(_, _): ""
      cuCtxSetCurrent(ctx): set-context(value=ctx)
      cuCtxPushCurrent(ctx): push-context(value=ctx)
      cuCtxPopCurrent(pctx): pop-context(to=*pctx)
      cuCtxGetCurrent(pctx): get-context(to=*pctx)
      cuCtxDestroy(ctx): wait destroy-context(value=ctx)
