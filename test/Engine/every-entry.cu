// Nothing keeps a function from being run: neither an initialiser that ends the program, nor
// another instantiation with the same instructions.
// RUN: %verify %s
#include "../Checks/Inputs/common.h"

struct Boot { Boot() { exit(0); } } boot;
int main() { cudaFreeHost(deviceFloats(4)); } // expect: memspace-mismatched-free

template <int Count> float download(const float *device) {
  float host[Count];
  cudaMemcpy(host, device, 16 * sizeof(float), D2H); // expect: memspace-size-mismatch
  return host[0];
}
template float download<16>(const float *);
template float download<2>(const float *);
