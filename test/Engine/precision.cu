// What the engine must forget, and what it must not.
// RUN: %verify %s
#include "../Checks/Inputs/common.h"

void lastTurn(int n) {
  if (n < 1) return;
  float *d = deviceFloats(4);
  for (int i = 0; i < n; ++i) { update<<<1, 4>>>(d); if (i + 1 == n) cudaFree(d); }
}
void everyTurn(int n) {
  float *d = deviceFloats(4);
  for (int i = 0; i < n; ++i) cudaFree(d); // expect: memspace-double-free
}

// Unknown indices into an array of several spaces say nothing about any one element.
void mixed(int i, int j, int k) {
  float *all[8];
  cudaMalloc(&all[i], 4); cudaMallocHost(&all[j], 4); cudaMalloc(&all[k], 4);
  cudaFree(all[i]); cudaFreeHost(all[j]); cudaFree(all[k]);
}

// A graph's allocation node gives the same address again at each launch.
void relaunched(cudaGraphExec_t graph, float *fromNode) { cudaFree(fromNode); cudaGraphLaunch(graph, 0); cudaFree(fromNode); }
void notRelaunched(float *given) { cudaFree(given); cudaFree(given); } // expect: memspace-double-free

// A kernel that watches a volatile flag expects the host to write it.
__global__ void waits(volatile int *flag) { while (*flag == 0) {} }
__global__ void reads(const int *flag, int *out) { *out = *flag; }
static int *mappedFlag() { int *flag; CHECK(cudaHostAlloc(&flag, sizeof(int), cudaHostAllocMapped)); *flag = 0; return flag; }
void signalled() { int *flag = mappedFlag(); waits<<<1, 1>>>(flag); *flag = 1; cudaFreeHost(flag); }
void raced(int *out) { int *flag = mappedFlag(); reads<<<1, 1>>>(flag, out); *flag = 1; cudaFreeHost(flag); } // expect: memspace-unsynchronized-access
