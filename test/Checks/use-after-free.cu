// RUN: %verify %s
#include "Inputs/common.h"
#include <cublas_v2.h>
#include <memory>
#include <vector>

float hostRead() { float *h = pinnedFloats(1); cudaFreeHost(h); return h[0]; } // expect: memspace-use-after-free
void sameStream(cudaStream_t s) { float *d = deviceFloats(4); cudaFreeAsync(d, s); update<<<1, 4, 0, s>>>(d); } // expect: memspace-use-after-free
void library(cublasHandle_t h) { float *d = deviceFloats(4), two = 2; cudaFree(d); cublasSscal(h, 4, &two, d, 1); } // expect: memspace-use-after-free
struct Buffer {
  float *data = deviceFloats(4);
  ~Buffer() { cudaFree(data); }
  void grow() { cudaFree(data); data = deviceFloats(8); }
};
void temporary() { float *p = Buffer().data; update<<<1, 4>>>(p); } // expect: memspace-use-after-free
void staleView() { Buffer b; float *view = b.data + 1; b.grow(); update<<<1, 1>>>(view); } // expect: memspace-use-after-free
void afterReset() {
  std::shared_ptr<float> owner(deviceFloats(4), cudaFree);
  float *raw = owner.get();
  owner.reset();
  cudaMemset(raw, 0, 16); // expect: memspace-use-after-free
}
struct Image { float *pixels; };
void outerFirst() {
  Image *image;
  CHECK(cudaMallocManaged(&image, sizeof *image));
  float *pixels = image->pixels = deviceFloats(4);
  cudaFree(image);
  cudaFree(image->pixels); // expect: memspace-use-after-free
  cudaFree(pixels);
}
static float *scratch() { static float *cached = deviceFloats(4); return cached; }
static void frame() { float *s = scratch(); update<<<1, 4>>>(s); cudaFree(s); } // expect: memspace-use-after-free // expect: memspace-double-free
void mappedAlias() {
  float *h, *d;
  cudaHostAlloc(&h, 16, cudaHostAllocMapped);
  cudaHostGetDevicePointer(&d, h, 0);
  cudaFreeHost(h);
  update<<<1, 4>>>(d); // expect: memspace-use-after-free
}
int main() { frame(); frame(); }

// Correct code.
void releaseWaits() { float *d = deviceFloats(4); update<<<1, 4>>>(d); cudaFree(d); printf("%p", (void *)d); }
void lastTurn(int n) {
  if (n < 1) return;
  float *d = deviceFloats(4);
  for (int i = 0; i < n; ++i) { update<<<1, 4>>>(d); if (i == n - 1) cudaFree(d); }
}
void pingPong(int n) {
  float *current = deviceFloats(4);
  while (n--) { float *next = deviceFloats(4); transfer<<<1, 4>>>(next, current); cudaFree(current); current = next; }
  cudaFree(current);
}
void sharedStillOwned() {
  std::shared_ptr<float> a(deviceFloats(4), cudaFree), b = a;
  a.reset();
  update<<<1, 4>>>(b.get());
}
struct Counted {
  float *data = deviceFloats(4); int *users = new int(1);
  Counted() = default;
  Counted(const Counted &other) : data(other.data), users(other.users) { ++*users; }
  ~Counted() { if (--*users == 0) { cudaFree(data); delete users; } }
};
void counted() { Counted a; { Counted b = a; } update<<<1, 4>>>(a.data); }
void ring(int n) {
  float *slots[3] = {};
  for (int i = 0; i < n; ++i) { cudaFree(slots[i % 3]); slots[i % 3] = deviceFloats(4); update<<<1, 4>>>(slots[i % 3]); }
  for (float *p : slots) cudaFree(p);
}
