// RUN: %verify %s
#include "Inputs/common.h"
#include <vector>

void alreadyPinned() { float *h = pinnedFloats(4); cudaHostRegister(h, 16, 0); cudaFreeHost(h); } // expect: memspace-invalid-mapping
void deviceMemory() { float *d = deviceFloats(4); cudaHostRegister(d, 16, 0); cudaFree(d); } // expect: memspace-invalid-mapping
void eachFrame(int n) {
  static float frame[64];
  for (int i = 0; i < n; ++i) cudaHostRegister(frame, sizeof frame, 0); // expect: memspace-invalid-mapping
}
void neverRegistered() { float *h = new float[4]; cudaHostUnregister(h); delete[] h; } // expect: memspace-invalid-mapping
void unregisteredTwice() { float h[4]; cudaHostRegister(h, 16, 0); cudaHostUnregister(h); cudaHostUnregister(h); } // expect: memspace-invalid-mapping
void interior() { static float h[8]; cudaHostRegister(h, 32, 0); cudaHostUnregister(h + 4); } // expect: memspace-invalid-mapping
void addressOfPageable() { float h[4], *d; cudaHostGetDevicePointer(&d, h, 0); } // expect: memspace-invalid-mapping
void addressOfPointer() { float *h = pinnedFloats(4), *d; cudaHostGetDevicePointer(&d, &h, 0); cudaFreeHost(h); } // expect: memspace-invalid-mapping
void deleted() { float *h = new float[4]; cudaHostRegister(h, 16, 0); delete[] h; } // expect: memspace-invalid-mapping
void wrongOrder() { void *h = malloc(16); cudaHostRegister(h, 16, 0); free(h); cudaHostUnregister(h); } // expect: memspace-invalid-mapping
void vectorDies() { std::vector<float> v(4); cudaHostRegister(v.data(), 16, 0); } // expect: memspace-invalid-mapping
void aliasOutlivesRegistration() {
  static float h[4]; float *d;
  cudaHostRegister(h, 16, cudaHostRegisterMapped);
  cudaHostGetDevicePointer(&d, h, 0);
  cudaHostUnregister(h);
  update<<<1, 4>>>(d); // expect: memspace-invalid-mapping
}
void overlapping() { char *p = (char *)malloc(16384); cudaHostRegister(p, 8192, 0); cudaHostRegister(p + 4096, 8192, 0); } // expect: memspace-invalid-mapping

// Correct code.
void again(int n) { float h[4]; for (int i = 0; i < n; ++i) { cudaHostRegister(h, 16, 0); cudaHostUnregister(h); } }
void twoRanges() {
  char *h = (char *)aligned_alloc(4096, 8192);
  cudaHostRegister(h, 4096, 0); cudaHostRegister(h + 4096, 4096, 0);
  cudaHostUnregister(h); cudaHostUnregister(h + 4096);
  free(h);
}
void inChunks(size_t n) {
  char *h = (char *)malloc(n << 20);
  for (size_t i = 0; i < n; ++i) cudaHostRegister(h + (i << 20), 1 << 20, 0);
  for (size_t i = 0; i < n; ++i) cudaHostUnregister(h + (i << 20));
  free(h);
}
void mayFail() { void *h = malloc(16); bool locked = cudaHostRegister(h, 16, 0) == cudaSuccess; if (locked) cudaHostUnregister(h); free(h); }
void alignedUp() {
  char *raw = (char *)malloc(8192), *h = (char *)(((size_t)raw + 4095) & ~(size_t)4095);
  cudaHostRegister(h, 4096, 0); cudaHostUnregister(h);
  free(raw);
}
void adjacent(char *&kept) { char *p = kept = (char *)malloc(16384); cudaHostRegister(p, 8192, 0); cudaHostRegister(p + 8192, 8192, 0); }
static void pinIfNeeded(void *p) { if (cudaHostRegister(p, 4096, 0) == cudaErrorHostMemoryAlreadyRegistered) cudaGetLastError(); }
void errorIsExpected() { void *p = malloc(4096); pinIfNeeded(p); pinIfNeeded(p); cudaHostUnregister(p); free(p); }

// Only a test of a status makes ready for an error. Another number that equals its code does not.
void statusInInteger() { static char p[64]; int status; cudaHostRegister(p, 64, 0); status = cudaHostRegister(p, 64, 0); if (status == 712) return; }
void statusInSwitch() { static char p[64]; cudaHostRegister(p, 64, 0); switch (cudaHostRegister(p, 64, 0)) { case cudaErrorHostMemoryAlreadyRegistered: break; default: exit(1); } }
void otherNumber(int n) { static char p[712]; if (n == 712) return; cudaHostRegister(p, 712, 0); cudaHostRegister(p, 712, 0); } // expect: memspace-invalid-mapping

// The pointer's own address, wherever the pointer is kept.
void slotOfTable(char **blocks, int i, int n) { cudaHostRegister(&blocks[i], n * sizeof(float), 0); } // expect: memspace-invalid-mapping
struct Ring { char **blocks; int count; };
void ownOrCallers(Ring *ring, int n) {
  if (!ring->blocks) ring->blocks = (char **)malloc(ring->count * sizeof(char *));
  else cudaHostRegister(&ring->blocks[1], n * sizeof(short), 0); // expect: memspace-invalid-mapping
}
struct Samples { double *values; };
void addressOfMember(Samples *s, int n) { cudaHostRegister(&s->values, n * sizeof(double), 0); } // expect: memspace-invalid-mapping
// Correct code.
void tableItself(double **blocks, int n) { cudaHostRegister(&blocks[0], n * sizeof(double *), 0); }
void tableAsWords(double **blocks, int n) { cudaHostRegister(&blocks[0], n * sizeof(size_t), 0); }
void memberItself(Samples *s) { cudaHostRegister(&s->values, sizeof(s->values), 0); }
