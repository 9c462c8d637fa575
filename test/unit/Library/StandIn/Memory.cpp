// Allocation, release, registration and queries, accepting and refusing what the real runtime does.
#include "State.h"

#include <sys/mman.h>

#include <cstring>
#include <utility>

using namespace standin;

namespace {

constexpr std::size_t Capacity = std::size_t{1} << 30;

char *mapPages(std::size_t Size, int Protection) {
  return static_cast<char *>(mmap(nullptr, Size, Protection, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0));
}

bool holds(const char *Start, std::size_t Size, const void *Address) {
  return reinterpret_cast<std::uintptr_t>(Address) - reinterpret_cast<std::uintptr_t>(Start) < Size;
}

cudaError_t allocate(void **Out, std::size_t Size, Kind What, unsigned Flags = 0) {
  CUctx_st *Context = bindContext();
  *Out = nullptr;
  if (Size > Capacity)
    return cudaErrorMemoryAllocation;
  if (Size == 0)
    return cudaSuccess;
  char *Storage = mapPages(Size, PROT_READ | PROT_WRITE);
  std::memset(Storage, Garbage, Size);
  const bool Apart = What == Kind::Device || (Flags & cudaHostAllocWriteCombined);
  char *DeviceAddress = Apart ? mapPages(Size, PROT_NONE) : Storage;
  state().Blocks.push_back({What, Size, Storage, DeviceAddress, Context, Flags});
  *Out = What == Kind::Device ? DeviceAddress : Storage;
  guardManaged(state().ExclusiveKernels > 0);
  return cudaSuccess;
}

cudaError_t allocateOrdered(void **Out, std::size_t Size, cudaMemPool_t Pool, cudaStream_t Stream) {
  if (!findStream(Stream) || (Pool && !state().Pools.count(Pool)))
    return cudaErrorInvalidResourceHandle;
  const cudaError_t Status = allocate(Out, Size, Kind::Device);
  if (*Out) {
    state().Blocks.back().Ordered = true;
    state().Blocks.back().Pool = Pool;
  }
  return Status;
}

void unmapPages(const Block &Old) {
  if (Old.DeviceAddress != Old.Storage)
    munmap(Old.DeviceAddress, Old.Size);
  if (Old.What != Kind::Registered)
    munmap(Old.Storage, Old.Size);
}

/// Releases the block of kind `One` or `Other` that starts at `Address`, after the context's work.
cudaError_t release(void *Address, Kind One, Kind Other) {
  CUctx_st *Context = bindContext();
  if (!Address)
    return One == Kind::Registered ? cudaErrorInvalidValue : cudaSuccess;
  const Block *Found = findBlock(Address);
  if (!Found || (Found->What != One && Found->What != Other) ||
      Address != (Found->What == Kind::Device ? Found->DeviceAddress : Found->Storage))
    return One == Kind::Registered ? cudaErrorHostMemoryNotRegistered : cudaErrorInvalidValue;
  finishContext(Context);
  finishContext(Found->Context);
  unmapPages(*Found);
  state().Blocks.remove_if([=](const Block &B) { return &B == Found; });
  return cudaSuccess;
}

bool isPageLocked(const Block *B) {
  return B && (B->What == Kind::Pinned || B->What == Kind::Registered);
}

char *deviceAddressOf(const Block &B, const void *Address) {
  return B.DeviceAddress + (storageOf(Address) - B.Storage);
}

cudaError_t onPool(const char *Name, cudaMemPool_t Pool, const std::function<void()> &Body) {
  return runtimeCall(Name, [&] {
    if (!state().Pools.count(Pool))
      return cudaErrorInvalidValue;
    Body();
    return cudaSuccess;
  });
}

} // namespace

Block *standin::findBlock(const void *Address) {
  for (Block &B : state().Blocks)
    if (holds(B.DeviceAddress, B.Size, Address) || holds(B.Storage, B.Size, Address))
      return &B;
  return nullptr;
}

char *standin::storageOf(const void *Address) {
  const Block *Found = findBlock(Address);
  if (Found && holds(Found->DeviceAddress, Found->Size, Address))
    return Found->Storage + (static_cast<const char *>(Address) - Found->DeviceAddress);
  return static_cast<char *>(const_cast<void *>(Address));
}

void standin::releaseBlocksOf(CUctx_st *Context) {
  state().Blocks.remove_if([=](const Block &B) {
    const bool Ends = B.Context == Context && !B.Ordered;
    if (Ends)
      unmapPages(B);
    return Ends;
  });
}

void standin::dropPools() {
  state().Blocks.remove_if([](const Block &B) {
    if (B.Ordered)
      unmapPages(B);
    return B.Ordered;
  });
  for (cudaMemPool_t Pool : std::exchange(state().Pools, {}))
    delete Pool;
}

void standin::guardManaged(bool Guarded) {
  for (const Block &B : state().Blocks)
    if (B.What == Kind::Managed)
      mprotect(B.Storage, B.Size, Guarded ? PROT_NONE : PROT_READ | PROT_WRITE);
}

cudaError_t cudaMalloc(void **Out, size_t Size) {
  return runtimeCall(__func__, [=] { return allocate(Out, Size, Kind::Device); });
}
cudaError_t cudaMallocPitch(void **Out, size_t *Pitch, size_t Width, size_t Height) {
  return runtimeCall(__func__, [=] {
    *Pitch = (Width + 511) / 512 * 512;
    return allocate(Out, *Pitch * Height, Kind::Device);
  });
}
cudaError_t cudaMallocManaged(void **Out, size_t Size, unsigned) {
  return runtimeCall(__func__, [=] { return allocate(Out, Size, Kind::Managed); });
}
cudaError_t cudaHostAlloc(void **Out, size_t Size, unsigned Flags) {
  return runtimeCall(__func__, [=] { return allocate(Out, Size, Kind::Pinned, Flags); });
}
cudaError_t cudaMallocAsync(void **Out, size_t Size, cudaStream_t Stream) {
  return runtimeCall(__func__, [=] { return allocateOrdered(Out, Size, nullptr, Stream); });
}
cudaError_t cudaMallocFromPoolAsync(void **Out, size_t Size, cudaMemPool_t Pool,
                                    cudaStream_t Stream) {
  return runtimeCall(__func__, [=] { return allocateOrdered(Out, Size, Pool, Stream); });
}

cudaError_t cudaFree(void *Address) {
  return runtimeCall(__func__, [=] { return release(Address, Kind::Device, Kind::Managed); });
}
cudaError_t cudaFreeHost(void *Address) {
  return runtimeCall(__func__, [=] { return release(Address, Kind::Pinned, Kind::Pinned); });
}
cudaError_t cudaFreeAsync(void *Address, cudaStream_t Stream) {
  return runtimeCall(__func__, [=] {
    if (!findStream(Stream))
      return cudaErrorInvalidResourceHandle;
    const Block *Found = findBlock(Address);
    return Found && Found->What == Kind::Managed ? cudaErrorNotSupported
                                                 : release(Address, Kind::Device, Kind::Device);
  });
}

cudaError_t cudaHostRegister(void *Address, size_t Size, unsigned Flags) {
  return runtimeCall(__func__, [=] {
    char *Start = static_cast<char *>(Address);
    for (const Block &B : state().Blocks)
      if (holds(Start, Size, B.DeviceAddress) || &B == findBlock(Start))
        return B.What == Kind::Registered ? cudaErrorHostMemoryAlreadyRegistered
                                          : cudaErrorInvalidValue;
    if (!Start || Size == 0)
      return cudaErrorInvalidValue;
    state().Blocks.push_back({Kind::Registered, Size, Start, Start, bindContext(), Flags});
    return cudaSuccess;
  });
}
cudaError_t cudaHostUnregister(void *Address) {
  return runtimeCall(__func__,
                     [=] { return release(Address, Kind::Registered, Kind::Registered); });
}

cudaError_t cudaHostGetDevicePointer(void **Out, void *Address, unsigned) {
  return runtimeCall(__func__, [=] {
    bindContext();
    if (!isPageLocked(findBlock(Address)))
      return cudaErrorInvalidValue;
    *Out = deviceAddressOf(*findBlock(Address), Address);
    return cudaSuccess;
  });
}
/// Like the real one, this calls all page-locked and all managed memory mapped.
cudaError_t cudaHostGetFlags(unsigned *Out, void *Address) {
  return runtimeCall(__func__, [=] {
    const Block *Found = findBlock(Address);
    if (!Found || Found->What == Kind::Device)
      return cudaErrorInvalidValue;
    *Out = (Found->What == Kind::Pinned ? Found->Flags : 0) | cudaHostAllocMapped;
    return cudaSuccess;
  });
}
cudaError_t cudaPointerGetAttributes(cudaPointerAttributes *Out, const void *Address) {
  return runtimeCall(__func__, [=] {
    *Out = {};
    const Block *Found = findBlock(Address);
    if (!Found)
      return cudaSuccess;
    Out->type = isPageLocked(Found)           ? cudaMemoryTypeHost
                : Found->What == Kind::Device ? cudaMemoryTypeDevice
                                              : cudaMemoryTypeManaged;
    Out->device = Found->Context->Device;
    Out->devicePointer = deviceAddressOf(*Found, Address);
    Out->hostPointer = Found->What == Kind::Device ? nullptr : storageOf(Address);
    return cudaSuccess;
  });
}

cudaError_t cudaMemPoolCreate(cudaMemPool_t *Out, const cudaMemPoolProps *Properties) {
  return runtimeCall(__func__, [=] {
    *Out = new CUmemPoolHandle_st{Properties->location.id};
    state().Pools.insert(*Out);
    return cudaSuccess;
  });
}
cudaError_t cudaMemPoolDestroy(cudaMemPool_t Pool) {
  return onPool(__func__, Pool, [=] {
    state().Pools.erase(Pool);
    delete Pool;
  });
}
cudaError_t cudaMemPoolSetAttribute(cudaMemPool_t Pool, cudaMemPoolAttr, void *) {
  return onPool(__func__, Pool, [] {});
}
cudaError_t cudaMemPoolTrimTo(cudaMemPool_t Pool, size_t) {
  return onPool(__func__, Pool, [] {});
}
/// A pool here reserves only what is in use.
cudaError_t cudaMemPoolGetAttribute(cudaMemPool_t Pool, cudaMemPoolAttr, void *Out) {
  return onPool(__func__, Pool, [=] {
    std::uint64_t Used = 0;
    for (const Block &B : state().Blocks)
      Used += B.Pool == Pool ? B.Size : 0;
    *static_cast<std::uint64_t *>(Out) = Used;
  });
}
