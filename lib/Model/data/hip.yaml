# hip/hip_runtime.h, and the libraries that mirror NVIDIA's. The numbers of flags, errors and
# attributes are those of the declarations in Workspace/Headers/hip.
library: HIP
api: hip
prefixes: hip
like:
  hipblas: cublas
  hipfft: cufft
  hiprand: curand
  hipsparse: cusparse
  "hipcub::": "cub::"
  hip: cuda

families:
  cudaFree: {release: hipFree, also: hipFreeAsync}
  cudaFreeHost: {release: hipHostFree, also: hipFreeHost}
  cudaFreeArray: {release: hipFreeArray}
  cudaFreeMipmappedArray: {release: hipFreeMipmappedArray}
  cudaIpcCloseMemHandle: {release: hipIpcCloseMemHandle}

words:
  array: a HIP array

roles:
  gpu-header: hip_runtime hip_runtime_api
  status-type: hipError_t
  pageable-access: hipDeviceAttributePageableMemoryAccess*

macros:
  bytes: bytes=sizeBytes
  at-once: stream=#0, blocking=#1

# What the CUDA runtime has no call of that name for. Unlike CUDA's driver, these need no context.
common: make-context status
functions:
  hipHostMalloc(ptr, size, flags):
    allocate(to=*ptr, space=pinned, family=hipHostFree, bytes=size, flags=flags)
  hipMemAllocHost(ptr, size): allocate(to=*ptr, space=pinned, family=hipHostFree, bytes=size)
  hipHostFree(ptr): wait release(pointer=ptr, family=hipHostFree)
  hipMemAllocPitch(dptr, pitch, widthInBytes, height, _):
    allocate(to=*dptr, space=device, family=hipFree, bytes=widthInBytes, count=height, pitch=*pitch)
  # With some flags the host may reach it too.
  hipExtMallocWithFlags(ptr, sizeBytes, _): allocate(to=*ptr, space=managed, family=hipFree, $bytes)
  hipModuleGetGlobal(dptr, bytes, _, _):
    lend(to=*dptr, space=device, family=hipModuleUnload) output(pointer=bytes)

  hipMemcpyWithStream(dst, src, sizeBytes, kind, stream):
    copy(to=dst, from=src, to-side=kind, from-side=kind, $bytes, kind=kind, stream=stream,
    blocking=#1)
  hipMemcpyHtoD(dst, src, sizeBytes):
    copy(to=dst, from=src, to-side=device, from-side=host, $bytes, $at-once)
  hipMemcpyHtoDAsync(dst, src, sizeBytes, stream):
    copy(to=dst, from=src, to-side=device, from-side=host, $bytes, stream=stream)
  hipMemcpyDtoH(dst, src, sizeBytes):
    copy(to=dst, from=src, to-side=host, from-side=device, $bytes, $at-once)
  hipMemcpyDtoHAsync(dst, src, sizeBytes, stream):
    copy(to=dst, from=src, to-side=host, from-side=device, $bytes, stream=stream)
  hipMemcpyDtoD(dst, src, sizeBytes):
    copy(to=dst, from=src, to-side=device, from-side=device, $bytes, $at-once)
  hipMemcpyDtoDAsync(dst, src, sizeBytes, stream):
    copy(to=dst, from=src, to-side=device, from-side=device, $bytes, stream=stream)
  hipMemsetD8|hipMemsetD16|hipMemsetD32(_, _, _): fill(pointer=0, side=device, $at-once)
  hipMemsetD8Async|hipMemsetD16Async|hipMemsetD32Async(_, _, _, stream):
    fill(pointer=0, side=device, stream=stream)
  hipModuleLaunchKernel(f, _, _, _, _, _, _, _, stream, kernelParams, extra):
    escape(pointer=extra) launch(function=f, pointer=kernelParams, stream=stream)
