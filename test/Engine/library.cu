// A library whose entries share costly set-up and lead to many launchers is analysed in full.
// RUN: %verify %s --max-steps=400000
#include "../Checks/Inputs/common.h"

struct Tensor { float *data; int kind; };
void report(int);

#define TEN(...) __VA_ARGS__ __VA_ARGS__ __VA_ARGS__ __VA_ARGS__ __VA_ARGS__ __VA_ARGS__ __VA_ARGS__ __VA_ARGS__ __VA_ARGS__ __VA_ARGS__
static int survey() {
  int value = 0;
  TEN(TEN(TEN(cudaDeviceGetAttribute(&value, cudaDevAttrWarpSize, 0);)))
  return value;
}

// Hundreds of calls of one costly function that leaves nothing behind.
void harness(Tensor *t) {
  float *staging = pinnedFloats(4);
  TEN(TEN(TEN(report(survey());)))
  cudaFree(staging); // expect: memspace-mismatched-free
}

// However often it has been seen, a function is followed when it is given known memory.
static void use(float *p) {
  int value = 0;
  TEN(TEN(TEN(cudaDeviceGetAttribute(&value, cudaDevAttrWarpSize, 0);)))
  p[0] = value; // expect: memspace-device-deref
}
void usesMany(Tensor *t) {
  TEN(use(t->data); use(t->data); use(t->data);)
  float *d = deviceFloats(4);
  use(d);
  cudaFree(d);
}

// The launchers that the dispatcher has no steps left for become entries of their own.
template <int N> static void launcher(Tensor *t) {
  TEN(TEN(TEN(update<<<1, N + 1>>>(t->data);)))
  if constexpr (N == 0) free(deviceFloats(4)); // expect: memspace-mismatched-free
}
template <int N> static void dispatch(Tensor *t) {
  launcher<N>(t); launcher<N - 1>(t); launcher<N - 2>(t); launcher<N - 3>(t);
}
void dispatcher(Tensor *t) {
  TEN(dispatch<11>(t); dispatch<11>(t); dispatch<7>(t); dispatch<7>(t);)
  dispatch<3>(t);
}
