// A call that writes one element at an unknown index leaves the flags beside it in doubt.
// RUN: %verify %s
#include "../Checks/Inputs/common.h"

struct Job { int devices[8]; int isRegistered; };

void besideOutput(int i) {
  Job job;
  job.isRegistered = 0;
  float *block = pinnedFloats(4);
  cudaGetDeviceCount(&job.devices[i]);
  if (job.isRegistered) cudaHostUnregister(block); else cudaFreeHost(block);
}
void isOutput() {
  Job job;
  float *block = pinnedFloats(4);
  cudaGetDeviceCount(&job.isRegistered);
  if (job.isRegistered) cudaHostUnregister(block); // expect: memspace-invalid-mapping
  cudaFreeHost(block);
}
