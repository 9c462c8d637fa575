// RUN: %verify %s
#include "Inputs/common.h"
#include <cuda.h>
#include <functional>
#include <list>
#include <map>
#include <memory>
#include <string>
#include <sys/mman.h>
#include <unordered_map>
#include <vector>

void pitched() { float *d; size_t pitch; cudaMallocPitch(&d, &pitch, 64, 4); free(d); } // expect: memspace-mismatched-free "cudaFree"
void volume() { cudaPitchedPtr v; cudaMalloc3D(&v, make_cudaExtent(4, 4, 4)); cudaFreeHost(v.ptr); } // expect: memspace-mismatched-free
void array(cudaChannelFormatDesc f) { cudaArray_t a; cudaMallocArray(&a, &f, 4, 4); cudaFree(a); } // expect: memspace-mismatched-free "cudaFreeArray"
void managed() { delete[] managedFloats(4); } // expect: memspace-mismatched-free
void managedAsync() { cudaFreeAsync(managedFloats(4), 0); } // expect: memspace-mismatched-free
void fromNew() { cudaFreeHost(new float[4]); } // expect: memspace-mismatched-free "delete[]"
void driver() { void *h; cuMemAllocHost(&h, 4); cuMemFree((CUdeviceptr)h); } // expect: memspace-mismatched-free
void grown() { float *h = pinnedFloats(4); h = (float *)realloc(h, 64); free(h); } // expect: memspace-mismatched-free
void aligned() { void *p; if (posix_memalign(&p, 64, 64) == 0) cudaFreeHost(p); } // expect: memspace-mismatched-free
void registered() {
  void *p = malloc(64);
  cudaHostRegister(p, 64, 0);
  cudaFreeHost(p); // expect: memspace-mismatched-free
}
void overwritten() {
  float *p = deviceFloats(4), *h = (float *)malloc(16);
  std::swap(p, h);
  cudaFree(p); // expect: memspace-mismatched-free
  cudaFree(h);
}
void defaultDeleter() {
  std::unique_ptr<float[]> p(pinnedFloats(4)); // expect: memspace-mismatched-free
}
void sharedDefault() {
  std::shared_ptr<float> p(deviceFloats(4)); // expect: memspace-mismatched-free
}
void sharedLambda() {
  std::shared_ptr<float> p(pinnedFloats(4), [](float *q) { cudaFree(q); }); // expect: memspace-mismatched-free
  auto copy = p;
}
void functionDeleter() {
  std::unique_ptr<float, std::function<void(float *)>> p(pinnedFloats(4), [](float *q) {
    cudaFree(q); // expect: memspace-mismatched-free
  });
}
struct Storage {
  float *data = nullptr;
  virtual ~Storage() { free(data); } // expect: memspace-mismatched-free
};
struct PinnedStorage : Storage { PinnedStorage() { data = pinnedFloats(4); } };
void baseReleases() { std::unique_ptr<Storage> s = std::make_unique<PinnedStorage>(); }

struct Allocator {
  virtual void *get(size_t n) { return malloc(n); }
  virtual void put(void *p) { free(p); } // expect: memspace-mismatched-free
};
struct HalfOverridden : Allocator {
  void *get(size_t n) override { void *p; CHECK(cudaMallocHost(&p, n)); return p; }
};
void inheritedRelease() { HalfOverridden h; Allocator &a = h; a.put(a.get(8)); }

struct Unified {
  void *operator new(size_t n) { void *p; CHECK(cudaMallocManaged(&p, n)); return p; }
  int value;
};
void missingOperatorDelete() { delete new Unified; } // expect: memspace-mismatched-free

struct Hooks { void *(*get)(size_t); void (*put)(void *); };
static void *getPinned(size_t n) { return pinnedFloats(n); }
void hooks() { Hooks h{getPinned, free}; h.put(h.get(4)); } // expect: memspace-mismatched-free

void inMap() {
  std::map<std::string, float *> buffers;
  buffers["input"] = pinnedFloats(4);
  for (auto &entry : buffers) cudaFree(entry.second); // expect: memspace-mismatched-free
}
void inHashMap() {
  std::unordered_map<int, float *> buffers;
  buffers[3] = pinnedFloats(4);
  cudaFree(buffers[3]); // expect: memspace-mismatched-free
}
void inList() {
  std::list<float *> buffers;
  buffers.push_back(deviceFloats(4));
  for (float *p : buffers) cudaFreeHost(p); // expect: memspace-mismatched-free
}
struct Binding { float *host, *device; };
void inVectorOfStructs(int n) {
  std::vector<Binding> all;
  for (int i = 0; i < n; ++i) all.push_back({pinnedFloats(4), deviceFloats(4)});
  for (const auto &[host, device] : all) {
    cudaFree(device);
    cudaFree(host); // expect: memspace-mismatched-free
  }
}
enum class Place { Host, Pinned, Device };
static float *make(Place place) {
  switch (place) {
  case Place::Pinned: return pinnedFloats(4);
  case Place::Device: return deviceFloats(4);
  default: return (float *)malloc(16);
  }
}
void forgottenCase(Place place) {
  float *p = make(place);
  if (place == Place::Device) cudaFree(p);
  else free(p); // expect: memspace-mismatched-free
}
void fallbackForgotten() {
  void *p;
  if (cudaMallocHost(&p, 64) != cudaSuccess) p = malloc(64);
  cudaFreeHost(p); // expect: memspace-mismatched-free
}
class NoVisibleUser {
  float *staging_ = nullptr;
public:
  void open() { if (!staging_) staging_ = pinnedFloats(4); }
  ~NoVisibleUser() { delete[] staging_; } // expect: memspace-mismatched-free
};
static float *table;
void setUp() { table = pinnedFloats(4); }
void tearDown() { cudaFree(table); } // expect: memspace-mismatched-free

// Correct code.
void everyCase(Place place) {
  float *p = make(place);
  switch (place) {
  case Place::Device: cudaFree(p); break;
  case Place::Pinned: cudaFreeHost(p); break;
  default: free(p);
  }
}
void fallbackRemembered() {
  void *p;
  const bool pinned = cudaMallocHost(&p, 64) == cudaSuccess;
  if (!pinned) p = malloc(64);
  if (pinned) cudaFreeHost(p); else free(p);
}
void acrossApis() { cuMemFree((CUdeviceptr)deviceFloats(4)); cuMemFreeHost(pinnedFloats(4)); cudaFree(0); }
void hostOnly() { free(new int[4]); }
static void releaseAny(void *p) {
  cudaPointerAttributes a;
  cudaPointerGetAttributes(&a, p);
  if (a.type == cudaMemoryTypeHost) cudaFreeHost(p);
  else if (a.type == cudaMemoryTypeUnregistered) free(p);
  else cudaFree(p);
}
void asksFirst() { releaseAny(pinnedFloats(4)); releaseAny(deviceFloats(4)); releaseAny(malloc(4)); }
class Reused {
  float *data_ = nullptr;
public:
  void onHost() { data_ = pinnedFloats(4); cudaFreeHost(data_); data_ = nullptr; }
  void onDevice() { data_ = deviceFloats(4); cudaFree(data_); data_ = nullptr; }
};
class Flagged {
  float *data_; bool pinned_;
public:
  explicit Flagged(bool pinned) : data_(pinned ? pinnedFloats(4) : new float[4]), pinned_(pinned) {}
  ~Flagged() { if (pinned_) cudaFreeHost(data_); else delete[] data_; }
};
void rightDeleters() {
  std::shared_ptr<float> a(deviceFloats(4), cudaFree);
  std::unique_ptr<float, decltype(&cudaFreeHost)> b(pinnedFloats(4), &cudaFreeHost);
  std::unique_ptr<float> c(deviceFloats(4));
  cudaFree(c.release());
}
void mixedTable() {
  std::map<std::string, float *> buffers{{"host", pinnedFloats(4)}, {"device", deviceFloats(4)}};
  cudaFreeHost(buffers["host"]);
  cudaFree(buffers["device"]);
}
void byParity(int n) {
  std::vector<float *> all(n);
  for (int i = 0; i < n; ++i) all[i] = i % 2 ? pinnedFloats(4) : deviceFloats(4);
  for (int i = 0; i < n; ++i) if (i % 2) cudaFreeHost(all[i]); else cudaFree(all[i]);
}
void mappedFile(int fd) {
  void *p = mmap(nullptr, 4096, PROT_READ, MAP_SHARED, fd, 0);
  if (p == MAP_FAILED) return;
  cudaHostRegister(p, 4096, 0); cudaHostUnregister(p); munmap(p, 4096);
}
