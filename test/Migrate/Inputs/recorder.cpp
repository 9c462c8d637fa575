// A stand-in for the CUDA runtime that prints its calls. An address is printed as a block and an
// offset, so two programs that do the same print the same.

#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <cuda_runtime_api.h>

namespace {

struct Block {
  char *Start;
  size_t Size;
};

// Plain data, since static initialisers call in.
Block Blocks[4096];
size_t Count;

void printAddress(const void *Address) {
  const char *Byte = static_cast<const char *>(Address);
  for (size_t Index = 0; Index < Count; ++Index) {
    if (Blocks[Index].Start <= Byte && Byte <= Blocks[Index].Start + Blocks[Index].Size) {
      std::printf(" block%zu+%td", Index, Byte - Blocks[Index].Start);
      return;
    }
  }
  std::printf(Address ? " host" : " null");
}

cudaError_t allocate(const char *Space, void **Out, size_t Size, unsigned Flags) {
  if (Count == sizeof Blocks / sizeof *Blocks)
    std::abort();
  std::printf("allocate %s %zu %u\n", Space, Size, Flags);
  *Out = std::calloc(1, Size + 1);
  Blocks[Count++] = {static_cast<char *>(*Out), Size};
  return cudaSuccess;
}

// The memory is kept, so that no address is used twice.
cudaError_t release(const char *Call, void *Address) {
  std::printf("%s", Call);
  printAddress(Address);
  std::printf("\n");
  return cudaSuccess;
}

} // namespace

cudaError_t cudaMalloc(void **Out, size_t Size) { return allocate("device", Out, Size, 0); }
cudaError_t cudaMallocHost(void **Out, size_t Size) { return allocate("pinned", Out, Size, 0); }
cudaError_t cudaHostAlloc(void **Out, size_t Size, unsigned Flags) {
  return allocate("pinned", Out, Size, Flags);
}
cudaError_t cudaMallocManaged(void **Out, size_t Size, unsigned Flags) {
  return allocate("managed", Out, Size, Flags);
}
cudaError_t cudaFree(void *Address) { return release("cudaFree", Address); }
cudaError_t cudaFreeHost(void *Address) { return release("cudaFreeHost", Address); }

// Not printed: the library asks this of its own accord.
cudaError_t cudaHostGetDevicePointer(void **Out, void *Host, unsigned) {
  *Out = Host;
  return cudaSuccess;
}

cudaError_t cudaMemcpy(void *To, const void *From, size_t Size, cudaMemcpyKind Kind) {
  std::printf("cudaMemcpy");
  printAddress(To);
  printAddress(From);
  std::printf(" %zu %d\n", Size, Kind);
  std::memmove(To, From, Size);
  return cudaSuccess;
}

cudaError_t cudaMemset(void *To, int Value, size_t Size) {
  std::printf("cudaMemset");
  printAddress(To);
  std::printf(" %d %zu\n", Value, Size);
  std::memset(To, Value, Size);
  return cudaSuccess;
}
