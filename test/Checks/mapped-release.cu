// Releases of memory that is mapped, for the device or by mmap.
// RUN: %verify %s
#include "Inputs/common.h"
#include <sys/mman.h>

// Releasing both addresses is one mistake.
void bothAddresses() {
  float *host, *device;
  cudaHostAlloc(&host, 16, cudaHostAllocMapped);
  cudaHostGetDevicePointer(&device, host, 0);
  cudaFreeHost(host);
  cudaFree(device); // expect: memspace-invalid-free
}
void hostAddressTwice() {
  float *host;
  cudaHostAlloc(&host, 16, cudaHostAllocMapped);
  cudaFreeHost(host);
  cudaFreeHost(host); // expect: memspace-double-free
}

void replacedByFile(int file) {
  float *block = pinnedFloats(1024);
  mmap(block, 4096, PROT_READ, MAP_PRIVATE | MAP_FIXED, file, 0);
  munmap(block, 4096);
}
void neverReplaced() { munmap(pinnedFloats(1024), 4096); } // expect: memspace-mismatched-free
