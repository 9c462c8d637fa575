// RUN: %verify %s
#include "Inputs/common.h"
#include <algorithm>
#include <cublas_v2.h>
#include <functional>
#include <map>
#include <memory>
#include <queue>
#include <stdexcept>
#include <vector>

void forgotten() { float *d; cudaMalloc(&d, 16); update<<<1, 4>>>(d); } // expect: memspace-leak
void inLoop(int n) {
  float *d = nullptr;
  for (int i = 0; i < n; ++i) cudaMalloc(&d, 16); // expect: memspace-leak
  cudaFree(d);
}
void skipped(int n) {
  for (int i = 0; i < n; ++i) {
    float *h;
    CHECK(cudaMallocHost(&h, 16)); // expect: memspace-leak
    if (rand() % 2) continue;
    cudaFreeHost(h);
  }
}
int secondFails() {
  float *a, *b;
  if (cudaMalloc(&a, 16)) return 1; // expect: memspace-leak
  if (cudaMalloc(&b, 16)) return 1;
  cudaFree(a); cudaFree(b);
  return 0;
}
void goesOn() { secondFails(); cudaFree(deviceFloats(4)); }
void replacedByHost() { float *p; cudaMallocManaged(&p, 16); p = new float[4]; delete[] p; } // expect: memspace-leak
struct Layer {
  float *weights, *bias;
  Layer() {
    cudaMalloc(&weights, 16);
    cudaMalloc(&bias, 16); // expect: memspace-leak
  }
  ~Layer() { cudaFree(weights); }
};
void member() { auto layer = std::make_unique<Layer>(); }
struct Node { ~Node() {} };
struct GpuNode : Node { float *d; GpuNode() { cudaMalloc(&d, 16); } ~GpuNode() { cudaFree(d); } }; // expect: memspace-leak
void noVirtualDestructor() { Node *n = new GpuNode; delete n; }
struct Pair { float *d; };
void holderFreed() { Pair *p = (Pair *)malloc(sizeof(Pair)); cudaMalloc(&p->d, 16); free(p); } // expect: memspace-leak
void vectorCleared() { std::vector<float *> all(1); cudaMalloc(&all[0], 16); all.clear(); } // expect: memspace-leak
void afterLibrary(cublasHandle_t h) { float *d, two = 2; cudaMalloc(&d, 16); cublasSscal(h, 4, &two, d, 1); } // expect: memspace-leak
void array(cudaChannelFormatDesc f) { cudaArray_t a; cudaMallocArray(&a, &f, 4, 4); } // expect: memspace-leak
void thrown(int n) {
  float *d;
  CHECK(cudaMalloc(&d, 16)); // expect: memspace-leak
  if (n < 0) throw std::invalid_argument("n");
  cudaFree(d);
}
void caught() { try { thrown(-1); } catch (const std::exception &) { puts("skipped"); } }
class Resizable {
  float *data_ = nullptr;
public:
  void resize(size_t n) { cudaMalloc(&data_, n * sizeof(float)); } // expect: memspace-leak
  ~Resizable() { cudaFree(data_); }
};
void resizedTwice() { Resizable r; r.resize(4); r.resize(8); }

// Correct code.
void keep(void *);
void handedOver() { keep(deviceFloats(4)); }
void returned(float **out, std::vector<float *> &list) { *out = deviceFloats(4); list.push_back(deviceFloats(4)); }
long asHandle() { return (long)deviceFloats(4); }
void cached() { static float *once; if (!once) once = deviceFloats(4); }
void failedIsNull() { float *d = nullptr; cudaMalloc(&d, 16); if (!d) return; cudaFree(d); }
void lastError() { float *d; cudaMalloc(&d, 16); if (cudaGetLastError() != cudaSuccess) return; cudaFree(d); }
void retried(size_t n) { float *d; while (cudaMalloc(&d, n) != cudaSuccess) n /= 2; cudaFree(d); }
int unwinds() {
  float *a = nullptr, *b = nullptr;
  cudaError_t e = cudaMalloc(&a, 16);
  if (e == cudaSuccess) e = cudaMalloc(&b, 16);
  if (e != cudaSuccess) goto done;
  transfer<<<1, 4>>>(a, b);
done:
  cudaFree(a); cudaFree(b);
  return e;
}
void resetReleases() { float *d = deviceFloats(4); update<<<1, 4>>>(d); cudaDeviceReset(); }
template <class F> struct Guard { F f; ~Guard() { f(); } };
void guarded(bool early) { float *d = deviceFloats(4); auto f = [&] { cudaFree(d); }; Guard<decltype(f)> g{f}; if (early) return; }
void deferred(std::vector<std::function<void()>> &later) { float *d = deviceFloats(4); later.push_back([d] { cudaFree(d); }); }
void byAlgorithm() { std::vector<float *> all{deviceFloats(4), deviceFloats(4)}; std::for_each(all.begin(), all.end(), cudaFree); }
void queued() { std::queue<float *> q; q.push(deviceFloats(4)); while (!q.empty()) { cudaFree(q.front()); q.pop(); } }
void asKey() { std::map<void *, size_t> sizes; sizes[deviceFloats(4)] = 16; for (auto &e : sizes) cudaFree(e.first); }
Pair *keptOnDevice() { Pair h{deviceFloats(4)}, *d; cudaMalloc(&d, sizeof h); cudaMemcpy(d, &h, sizeof h, H2D); return d; }
__device__ float *current;
void keptInSymbol() { float *d = deviceFloats(4); cudaMemcpyToSymbol(current, &d, sizeof d); }
__global__ void remember(float *p) { current = p; }
void keptByKernel() { remember<<<1, 1>>>(deviceFloats(4)); }
cudaTextureObject_t keptByTexture() {
  cudaResourceDesc r = {}; cudaTextureDesc t = {}; cudaTextureObject_t texture;
  r.res.linear.devPtr = deviceFloats(4);
  cudaCreateTextureObject(&texture, &r, &t, nullptr);
  return texture;
}
void grownList() { float **all = (float **)malloc(8); all[0] = deviceFloats(4); all = (float **)realloc(all, 16); cudaFree(all[0]); free(all); }
// With no rows there is no block to lose.
static void carve(float **rows, int count, int stored) {
  float *all;
  cudaMalloc(&all, count * 64); // expect: memspace-leak
  for (int i = 0; i < stored; ++i) rows[i] = all + 16 * i;
}
void rowsNotStored(float **rows) { carve(rows, 2, 0); }
void noRows(float **rows) {
  const int count = 0;
  float *all;
  cudaMalloc(&all, count * 64);
  for (int i = 0; i < count; ++i) rows[i] = all + 16 * i;
}
int main() { float *d = deviceFloats(4); update<<<1, 4>>>(d); }
