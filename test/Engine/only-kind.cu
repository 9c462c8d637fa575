// If one kind of memory alone reaches a release, no guard can be choosing between kinds.
// RUN: %verify %s
#include "../Checks/Inputs/common.h"

void inLaterHandler(const float *h, bool clear) {
  float *d;
  cudaMalloc(&d, 16);
  if (clear && cudaMemset(d, 0, 16) != cudaSuccess) {
    cudaFreeHost(d); // expect: memspace-mismatched-free
    return;
  }
  cudaFree(d);
}
void handlerHasBothReleases(bool clear, bool isPinned) {
  float *d;
  cudaMalloc(&d, 16);
  if (clear && cudaMemset(d, 0, 16) != cudaSuccess) {
    if (isPinned) cudaFreeHost(d); else cudaFree(d);
    return;
  }
  cudaFree(d);
}
void handlerOfTwoKinds(bool isPinned, bool clear, bool wasPinned) {
  float *p;
  if (isPinned) cudaMallocHost(&p, 16); else cudaMalloc(&p, 16);
  if (clear && cudaMemset(p, 0, 16) != cudaSuccess && wasPinned) { cudaFreeHost(p); exit(1); }
  if (isPinned) cudaFreeHost(p); else cudaFree(p);
}

// The element is one of several blocks, and the guard is lost.
void elementUnderGuard(int n, int i) {
  float *blocks[64];
  int isUsed[64];
  for (int k = 0; k < n; ++k) { cudaMalloc(&blocks[k], 16); isUsed[k] = k & 1; }
  if (isUsed[i]) cudaFreeHost(blocks[i]); // expect: memspace-mismatched-free
}
void elementWithBothReleases(int n, int i) {
  float *blocks[64];
  int isPinned[64];
  for (int k = 0; k < n; ++k) { cudaMalloc(&blocks[k], 16); isPinned[k] = k < 0; }
  if (isPinned[i]) cudaFreeHost(blocks[i]); else cudaFree(blocks[i]);
}
