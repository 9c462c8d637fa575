// Calls of CUDA that hand out memory, or are given it, without being allocators or copies.
// REQUIRES: cuda
// RUN: %verify %s
#include <cuda.h>
#include <cuda_runtime.h>
#include <stdlib.h>

int moduleGlobal(CUmodule module) {
  CUdeviceptr counter;
  cuModuleGetGlobal(&counter, nullptr, module, "counter");
  return *(int *)counter; // expect: memspace-device-deref
}
int moduleGlobalCopied(CUmodule module) {
  CUdeviceptr counter;
  int value;
  cuModuleGetGlobal(&counter, nullptr, module, "counter");
  cuMemcpyDtoH(&value, counter, sizeof value);
  return value;
}
int libraryManaged(cudaLibrary_t library) {
  void *counter;
  cudaLibraryGetManaged(&counter, nullptr, library, "counter");
  return *(int *)counter;
}
void external(cudaExternalMemory_t memory, const cudaExternalMemoryBufferDesc *part) {
  void *mapped;
  cudaExternalMemoryGetMappedBuffer(&mapped, memory, part);
  cudaFreeHost(mapped); // expect: memspace-mismatched-free
}
void externalReleased(cudaExternalMemory_t memory, const cudaExternalMemoryBufferDesc *part) {
  void *mapped;
  cudaExternalMemoryGetMappedBuffer(&mapped, memory, part);
  cudaFree(mapped);
}
void shareHostMemory(cudaIpcMemHandle_t *handle) {
  void *block = malloc(64);
  cudaIpcGetMemHandle(handle, block); // expect: memspace-host-kernel-arg
  free(block);
}
void describeHostMemory(CUtensorMap *map) {
  static float tiles[256];
  cuTensorMapReplaceAddress(map, tiles); // expect: memspace-host-kernel-arg
}
void describeDeviceMemory(CUtensorMap *map) {
  float *tiles;
  cudaMalloc(&tiles, 1024);
  cuTensorMapReplaceAddress(map, tiles);
  cudaFree(tiles);
}
void peerCopyOfReleased(float *there) {
  float *here;
  cudaMalloc(&here, 1024);
  cudaMemcpy3DPeerParms copy = {};
  copy.srcPtr.ptr = here;
  copy.dstPtr.ptr = there;
  cudaFree(here);
  cudaMemcpy3DPeer(&copy); // expect: memspace-use-after-free
}
void releasedByItsBase() {
  CUdeviceptr block, base;
  cudaMalloc((void **)&block, 1024);
  cuMemGetAddressRange(&base, nullptr, block + 16);
  cuMemFree(base);
}
int reservedRange(CUmemGenericAllocationHandle memory) {
  CUdeviceptr range;
  cuMemAddressReserve(&range, 1 << 21, 0, 0, 0);
  cuMemMap(range, 1 << 21, 0, memory, 0);
  return *(int *)range; // expect: memspace-device-deref
}
