// An entry that has begun to save steps still follows the memory that a callee hands out, and
// raises no false alarm about a loop that it cuts short.
// RUN: %verify %s
#include "../Checks/Inputs/common.h"

#define WORK for (int i = 0; i < 16; ++i) for (int j = 0; j < 16; ++j) cudaMemset(s, 0, 4);
#define BUSY { float *s; cudaMalloc(&s, 400); WORK WORK WORK cudaFree(s); }
#define FOUR(X) X X X X

static float *make() {
  BUSY
  float *p;
  cudaMalloc(&p, 400); // expect: memspace-leak
  return p;
}
void drops() { cudaMemset(make(), 0, 4); }

void swapsFourTimes() {
  FOUR(FOUR(BUSY))
  float *a, *b;
  cudaMalloc(&a, 4);
  cudaMallocHost(&b, 4);
  for (int i = 0; i < 4; ++i) { float *t = a; a = b; b = t; cudaMemset(a, 0, 4); }
  cudaFree(a);
  cudaFreeHost(b);
}
