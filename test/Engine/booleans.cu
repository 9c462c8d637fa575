// A bool that is not known is still either true or false, however it is compared.
// RUN: %verify %s
#include "../Checks/Inputs/common.h"

void stagedIfAsked(float *given, bool onHost) {
  float *d = given;
  if (onHost) cudaMalloc(&d, 16);
  update<<<1, 4>>>(d);
  if (onHost == true) cudaFree(d);
}
void stagedAndKept(float *given, bool onHost) {
  float *d = given;
  if (onHost) cudaMalloc(&d, 16); // expect: memspace-leak
  update<<<1, 4>>>(d);
  if (onHost == false) puts("on the device");
}

struct Options { bool verify; };
void releasedOnce(const Options &options) {
  const bool verify = options.verify;
  float *d = deviceFloats(4);
  if (verify != 1) cudaFree(d);
  if (verify) cudaFree(d);
}
void releasedBySwitch(bool verify) {
  float *d = deviceFloats(4);
  switch (static_cast<int>(verify)) { case 1: break; default: cudaFree(d); }
  if (verify) cudaFree(d);
}
void releasedTwice(bool verify) {
  float *d = deviceFloats(4);
  if (verify == 1) cudaFree(d);
  cudaFree(d); // expect: memspace-double-free
}
