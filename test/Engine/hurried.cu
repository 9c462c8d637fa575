// Late in its budget an entry takes one turn of a loop, which must not cause a finding.
// RUN: %verify %s --max-steps=6000
#include "../Checks/Inputs/common.h"

#define TEN(code) code code code code code code code code code code

void releasesLate() {
  float *early[4], *late[4];
  for (int i = 0; i < 4; ++i) cudaMalloc(&early[i], 16);
  TEN(TEN(TEN(cudaDeviceSynchronize(); cudaDeviceSynchronize(); cudaDeviceSynchronize();)))
  for (int i = 0; i < 4; ++i) cudaMalloc(&late[i], 16);
  cudaMemset(late[3], 0, 16);
  for (int i = 0; i < 4; ++i) { cudaFree(early[i]); cudaFree(late[i]); }
  cudaFreeHost(deviceFloats(4)); // expect: memspace-mismatched-free
}
