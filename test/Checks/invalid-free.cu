// RUN: %verify %s
#include "Inputs/common.h"
#include <cstdint>
#include <vector>

__device__ float resident[16];
static float global[16];

void addressOfPointer() { float *d = deviceFloats(4); cudaFree(&d); } // expect: memspace-invalid-free
void stack() { float local[4]; cudaFreeHost(local); } // expect: memspace-invalid-free
void globalArray() { cudaFree(global); } // expect: memspace-invalid-free
void deviceVariable() { cudaFree(resident); } // expect: memspace-invalid-free
void symbolAddress() { void *p; cudaGetSymbolAddress(&p, resident); cudaFree(p); } // expect: memspace-invalid-free
void walked() {
  float *d = deviceFloats(1024);
  for (int i = 0; i < 8; ++i, d += 128) update<<<1, 128>>>(d);
  cudaFree(d); // expect: memspace-invalid-free
}
void carved(int n) {
  if (n < 1) return;
  float *x = deviceFloats(2 * n), *y = x + n;
  cudaFree(y); // expect: memspace-invalid-free
  cudaFree(x);
}
void mappedAddress() {
  float *h, *d;
  cudaHostAlloc(&h, 16, cudaHostAllocMapped);
  cudaHostGetDevicePointer(&d, h, 0);
  cudaFree(d); // expect: memspace-invalid-free
  cudaFreeHost(h);
}
void sometimesSet(bool wanted) {
  float *d;
  if (wanted) d = deviceFloats(4);
  cudaFree(d); // expect: memspace-invalid-free
}
void jumpsOverAllocation() {
  float *a, *b;
  if (cudaMalloc(&a, 16) != cudaSuccess) goto done;
  cudaMalloc(&b, 16);
done:
  cudaFree(b); // expect: memspace-invalid-free
  cudaFree(a);
}
struct Lazy {
  float *data;
  Lazy() {}
  ~Lazy() { if (data) cudaFree(data); } // expect: memspace-invalid-free
};
void unsetMember() { Lazy lazy; }
struct Work { float *in, *out; };
void unsetHeapField() {
  Work *w = (Work *)malloc(sizeof(Work));
  w->in = deviceFloats(4);
  cudaFree(w->in);
  cudaFree(w->out); // expect: memspace-invalid-free
  free(w);
}
struct Pair { float *first, *second; };
void addressOfField() { Pair *p = new Pair{deviceFloats(4), nullptr}; cudaFree(&p->first); } // expect: memspace-invalid-free
void carved(int n, int m) { float *all = deviceFloats(n + 2 * m), *last = all + n + m; cudaFree(all); cudaFree(last); } // expect: memspace-invalid-free

// Correct code.
void thereAndBack(int n) { float *d = deviceFloats(n + 2); d += 1; update<<<1, 1>>>(d); cudaFree(d - 1); }
void halo(int n, int pad) { float *d = deviceFloats(n + pad) + pad; cudaFree(d - pad); }
void firstElement() { float *d = deviceFloats(4); cudaFree(&d[0]); }
void sameGuard(int n) { float *d; if (n > 1) d = deviceFloats(n); puts("work"); if (n >= 2) cudaFree(d); }
void zeroedFields() { Work *w = (Work *)calloc(1, sizeof(Work)); cudaFree(w->out); free(w); }
void clearedFields() { Work w; memset(&w, 0, sizeof w); cudaFree(w.in); }
void alignedByHand() {
  char *raw = (char *)pinnedFloats(1024);
  void **aligned = (void **)(((uintptr_t)raw + 64 + 63) & ~(uintptr_t)63);
  aligned[-1] = raw;
  cudaFreeHost(aligned[-1]);
}
class Arena {
  char *base_ = (char *)deviceFloats(1024); size_t used_ = 0;
public:
  void *take(size_t n) { void *p = base_ + used_; used_ += n; return p; }
  void give(void *p) { if (p < base_ || p >= base_ + 4096) cudaFree(p); }
  ~Arena() { cudaFree(base_); }
};
void pool() { Arena a; a.take(16); a.give(a.take(16)); }
void rowsOfOneBlock(int n) {
  if (n < 1) return;
  std::vector<float *> rows(n);
  rows[0] = deviceFloats(n * 8);
  for (int i = 1; i < n; ++i) rows[i] = rows[i - 1] + 8;
  cudaFree(rows[0]);
}
void partlyFilled(int n) {
  float *all[16];
  for (int i = 0; i < n; ++i) all[i] = deviceFloats(4);
  for (int i = 0; i < n; ++i) cudaFree(all[i]);
}

// An array is no block, whatever object it is part of.
struct Worker { float *halves[2]; float scratch[16]; float **table; };
void arrayOfPointers(Worker *w) { cudaFree(w->halves); } // expect: memspace-invalid-free
void arrayOfNumbers(Worker &w) { cudaFreeHost((void *)w.scratch); } // expect: memspace-invalid-free
// Correct code.
void eachElement(Worker *w) { cudaFree(w->halves[0]); cudaFree(*(w->halves + 1)); cudaFree(w->table); }
void arrayParameter(float *rows[2], float (&cells)[4]) { cudaFree(rows); cudaFree(cells); }
struct Page { char bytes[4096]; };
void startsWithItsData(Page *page) { cudaFreeHost(page->bytes); }
