// Whole programs, each with a fault and its repair.
// RUN: rm -rf %t && split-file --leading-lines %s %t && %verify %t -- -I%S/Inputs
// RUN: memspace audit %t -- -I%S/Inputs -DFIXED | count 0

//--- backend/table.c
#include "backend.h"
#include <cuda_runtime_api.h>
static int take(struct region *r, size_t n) { r->size = n; return cudaHostAlloc(&r->base, n, cudaHostAllocPortable) ? -1 : 0; }
#ifdef FIXED
static void give(struct region *r) { cudaFreeHost(r->base); }
#else
static void give(struct region *r) { cudaFree(r->base); } // expect: memspace-mismatched-free
#endif
const struct backend locked_backend = {.name = "locked", .take = take, .give = give};
//--- backend/backend.h
#include <stdlib.h>
struct region { void *base; size_t size; const struct backend *owner; };
struct backend { const char *name; int (*take)(struct region *, size_t); void (*give)(struct region *); };
extern const struct backend locked_backend;
//--- backend/main.c
#include "backend.h"
static struct region *open_region(const struct backend *b, size_t n) {
  struct region *r = calloc(1, sizeof *r);
  if (!r) return NULL;
  *r = (struct region){.owner = b};
  if (b->take(r, n) < 0) { free(r); return NULL; }
  return r;
}
int main(void) {
  struct region *r = open_region(&locked_backend, 4096);
  if (!r) return 1;
  r->owner->give(r);
  free(r);
  return 0;
}

//--- hidden/codec.h
#include <memory>
class Codec { struct State; std::unique_ptr<State> state_; public: Codec(); ~Codec(); void open(int width); };
//--- hidden/codec.cu
#include "codec.h"
#include "common.h"
#include <optional>
struct Codec::State { std::optional<float *> line; };
Codec::Codec() : state_(new State) {}
Codec::~Codec() { if (state_->line) FAULT_OR_FIX(delete[] *state_->line, cudaFreeHost(*state_->line)); } // expect: memspace-mismatched-free
void Codec::open(int width) { state_->line = pinnedFloats(width); }
//--- hidden/main.cpp
#include "codec.h"
int main(int argc, char **) { auto codec = std::make_shared<Codec>(); codec->open(64 * argc); }

//--- by-name.cu
#include "common.h"
#include <string>
static void *obtain(const std::string &kind, size_t n) {
  if (kind == "pinned") return pinnedFloats(n);
  if (kind == "device") return deviceFloats(n);
  return malloc(n);
}
static void dispose(const std::string &kind, void *p) {
  if (kind == "device") cudaFree(p);
  else if (kind == FAULT_OR_FIX("locked", "pinned")) cudaFreeHost(p);
  else free(p); // expect: memspace-mismatched-free
}
int main() { for (const char *kind : {"pinned", "device", "heap"}) dispose(kind, obtain(kind, 64)); }

//--- by-size.cu
#include "common.h"
static void *take(size_t n) { return n >= 4096 ? (void *)pinnedFloats(n) : malloc(n); }
static void give(void *p, size_t n) { if (FAULT_OR_FIX(n > 4096, n >= 4096)) cudaFreeHost(p); else free(p); } // expect: memspace-mismatched-free
int main(int, char **argv) { size_t n = atol(argv[1]); give(take(n), n); }

//--- moved-flag.cu
#include "common.h"
#include <utility>
class Blob {
  float *data_ = nullptr; bool pinned_ = false;
public:
  Blob() = default;
  explicit Blob(size_t n) : data_(pinnedFloats(n)), pinned_(true) {}
  Blob &operator=(Blob &&other) { std::swap(data_, other.data_); FAULT_OR_FIX(, std::swap(pinned_, other.pinned_)); return *this; }
  ~Blob() { if (pinned_) cudaFreeHost(data_); else free(data_); } // expect: memspace-mismatched-free
};
int main() { Blob b; b = Blob(16); }

//--- at-exit.cu
#include "common.h"
static struct { float *table; } globals;
static void shutDown() { FAULT_OR_FIX(free, cudaFreeHost)(globals.table); } // expect: memspace-mismatched-free
int main() { globals.table = pinnedFloats(4); atexit(shutDown); }

//--- cache.cu
#include "common.h"
#include <map>
#include <mutex>
class Cache {
  std::mutex lock_; std::multimap<size_t, void *> idle_;
public:
  void *take(size_t n) {
    std::lock_guard<std::mutex> hold(lock_);
    auto found = idle_.find(n);
    if (found == idle_.end()) return pinnedFloats(n);
    void *p = found->second;
    idle_.erase(found);
    return p;
  }
  void give(void *p, size_t n) { std::lock_guard<std::mutex> hold(lock_); idle_.emplace(n, p); }
  ~Cache() { for (auto it = idle_.begin(); it != idle_.end(); ++it) FAULT_OR_FIX(cudaFree, cudaFreeHost)(it->second); } // expect: memspace-mismatched-free
};
int main() { Cache cache; cache.give(cache.take(64), 64); }

//--- layers.cu
#include "common.h"
#include <memory>
#include <vector>
struct Layer { virtual ~Layer() = default; virtual float *forward(float *in) = 0; };
struct Loader : Layer {
  float *staged = pinnedFloats(32), *uploaded = deviceFloats(32);
  ~Loader() override { cudaFreeHost(staged); cudaFree(uploaded); }
  float *forward(float *) override { cudaMemcpy(uploaded, staged, 128, H2D); return FAULT_OR_FIX(staged, uploaded); }
};
struct Bias : Layer { float *forward(float *in) override { update<<<1, 32>>>(in); return in; } }; // expect: memspace-pinned-kernel-arg
int main() {
  std::vector<std::unique_ptr<Layer>> net;
  net.push_back(std::make_unique<Loader>());
  net.emplace_back(new Bias);
  float *x = nullptr;
  for (auto &layer : net) x = layer->forward(x);
}

//--- packed-arguments.cu
#include "common.h"
#include <tuple>
#include <vector>
template <class... A> void launch(void (*kernel)(A...), std::tuple<A...> values) {
  std::vector<void *> args;
  std::apply([&](auto &...each) { (args.push_back(&each), ...); }, values);
  CHECK(cudaLaunchKernel((const void *)kernel, 1, 32, args.data(), 0, nullptr)); // expect: memspace-host-kernel-arg
}
int main() {
  std::vector<float> h(32);
  float *d = deviceFloats(32);
  launch(update, std::make_tuple(FAULT_OR_FIX(h.data(), d)));
  cudaFree(d);
}

//--- linked-list.cu
#include "common.h"
struct Link { Link *next; float *payload; };
int main(int argc, char **) {
  Link *head = nullptr;
  for (int i = 0; i <= argc; ++i) head = new Link{head, pinnedFloats(8)};
  while (head) { Link *next = head->next; FAULT_OR_FIX(cudaFree, cudaFreeHost)(head->payload); delete head; head = next; } // expect: memspace-mismatched-free
}

//--- recursive.cu
#include "common.h"
struct Tree { Tree *left, *right; float *data; };
static Tree *grow(int depth) { return depth ? new Tree{grow(depth - 1), grow(depth - 1), deviceFloats(4)} : nullptr; }
static void fell(Tree *t) { if (!t) return; fell(t->left); fell(t->right); FAULT_OR_FIX(free, cudaFree)(t->data); delete t; } // expect: memspace-mismatched-free
int main() { fell(grow(5)); }

//--- grown.cu
#include "common.h"
template <class T> class Array {
  T *data_ = nullptr; size_t size_ = 0;
public:
  void resize(size_t n) {
    T *fresh;
    CHECK(cudaMalloc(&fresh, n * sizeof(T)));
    if (data_) CHECK(cudaMemcpy(fresh, data_, FAULT_OR_FIX(n, size_) * sizeof(T), D2D)); // expect: memspace-size-mismatch
    cudaFree(data_);
    data_ = fresh; size_ = n;
  }
  ~Array() { cudaFree(data_); }
};
int main(int argc, char **) { Array<int> a; a.resize(100 * argc); a.resize(200 * argc); }

//--- assignment.cu
#include "common.h"
#include <utility>
struct Field {
  float *data = nullptr;
  explicit Field(int n) { CHECK(cudaMalloc(&data, n * sizeof(float))); } // expect: memspace-leak
  Field &operator=(Field &&other) { FAULT_OR_FIX(, cudaFree(data)); data = std::exchange(other.data, nullptr); return *this; }
  ~Field() { cudaFree(data); }
};
int main() { Field f(8); for (int level = 1; level < 4; ++level) f = Field(8 << level); }

//--- reallocated.cu
#include "common.h"
#include <vector>
struct Tile {
  float *data = deviceFloats(4);
  Tile() = default;
  FAULT_OR_FIX(, Tile(Tile &&other) noexcept : data(other.data) { other.data = nullptr; })
  ~Tile() { cudaFree(data); } // expect: memspace-double-free
};
int main() { std::vector<Tile> tiles; tiles.emplace_back(); tiles.emplace_back(); }

//--- singleton.cu
#include "common.h"
struct Workspace {
  float *data = deviceFloats(4);
  void close() { cudaFree(data); data = nullptr; } // expect: memspace-wrong-context
  ~Workspace() { close(); }
  static Workspace &get() { static Workspace only; return only; }
};
int main() { update<<<1, 4>>>(Workspace::get().data); FAULT_OR_FIX(, Workspace::get().close()); cudaDeviceReset(); }

//--- chosen-device.cu
#include "common.h"
#include <thread>
class Worker {
  int device_; float *data_; std::thread thread_;
  void loop() { FAULT_OR_FIX(, cudaSetDevice(device_)); update<<<1, 4>>>(data_); } // expect: memspace-wrong-context
public:
  explicit Worker(int device) : device_(device) { cudaSetDevice(device); data_ = deviceFloats(4); thread_ = std::thread(&Worker::loop, this); }
  ~Worker() { thread_.join(); cudaFree(data_); }
};
int main() { int count; cudaGetDeviceCount(&count); for (int i = 0; i < count; ++i) Worker worker(i); }

//--- two-contexts.cpp
#include <cuda.h>
int main() {
  CUcontext first, second; CUdeviceptr d;
  cuInit(0);
  cuCtxCreate(&first, nullptr, 0, 0);
  cuMemAlloc(&d, 16);
  cuCtxCreate(&second, nullptr, 0, 0);
#ifdef FIXED
  cuCtxDestroy(second);
#else
  cuCtxDestroy(first);
#endif
  cuMemsetD8(d, 0, 16); // expect: memspace-wrong-context
}

//--- converged.cu
#include "common.h"
__global__ void relax(int *changed) { *changed = 1; }
int main() {
  int *flag, *d; cudaStream_t s = newStream(cudaStreamNonBlocking);
  cudaMallocHost(&flag, sizeof *flag); cudaMalloc(&d, sizeof *d);
  do {
    relax<<<1, 1, 0, s>>>(d);
    cudaMemcpyAsync(flag, d, sizeof *d, D2H, s);
    cudaStreamSynchronize(FAULT_OR_FIX(nullptr, s));
  } while (*flag); // expect: memspace-unsynchronized-access
}

//--- pipeline.cu
#include "common.h"
struct Slot { float *host = pinnedFloats(64); cudaStream_t stream = newStream(); };
int main(int argc, char **) {
  Slot slots[2]; float *d = deviceFloats(64), sum = 0; int current = 0;
  for (int batch = 0; batch < 10 * argc; ++batch, current ^= 1) {
    cudaMemcpyAsync(slots[current].host, d, 256, D2H, slots[current].stream);
    if (batch == 0) continue;
    cudaStreamSynchronize(slots[FAULT_OR_FIX(current, 1 - current)].stream);
    sum += slots[1 - current].host[1]; // expect: memspace-unsynchronized-access
  }
  return sum > 0;
}

//--- unified-object.cu
#include "common.h"
struct Unified {
  void *operator new(size_t n) { void *p; CHECK(cudaMallocManaged(&p, n)); return p; }
  void operator delete(void *p) { cudaFree(p); }
};
struct Stats : Unified { int hits = 0; };
__global__ void tally(Stats *s) { atomicAdd(&s->hits, 1); }
int main() {
  Stats *s = new Stats;
  tally<<<1, 32>>>(s);
  FAULT_OR_FIX(, cudaDeviceSynchronize());
  printf("%d\n", s->hits); // expect: memspace-unsynchronized-access
  delete s;
}

//--- optional-wait.cu
#include "common.h"
#include <vector>
static void fetch(float *to, const float *from, cudaStream_t s, bool wait = false) { cudaMemcpyAsync(to, from, 16, D2H, s); if (wait) cudaStreamSynchronize(s); }
int main() {
  float *h = pinnedFloats(4), *d = deviceFloats(4);
  fetch(h, d, newStream(), FAULT_OR_FIX(false, true));
  std::vector<float> result(h, h + 4); // expect: memspace-unsynchronized-access
}

//--- callback-frees.cu
#include "common.h"
struct Job { float *staged; };
static void CUDART_CB finished(cudaStream_t, cudaError_t, void *p) { Job *job = (Job *)p; printf("%f", job->staged[0]); delete job; } // expect: memspace-use-after-free
int main() {
  float *h = pinnedFloats(4); cudaStream_t s = newStream();
  FAULT_OR_FIX(cudaFreeHost(h), );
  cudaStreamAddCallback(s, finished, new Job{h}, 0);
  FAULT_OR_FIX(, cudaFreeHost(h));
}

//--- pinned-then-grown.cu
#include "common.h"
#include <vector>
int main() {
  std::vector<float> samples(1024);
  FAULT_OR_FIX(, samples.resize(4096));
  CHECK(cudaHostRegister(samples.data(), samples.size() * sizeof(float), 0));
  FAULT_OR_FIX(samples.resize(4096), ); // expect: memspace-invalid-mapping
  FAULT_OR_FIX(, cudaHostUnregister(samples.data()));
}

//--- lazy-mirror.cu
#include "common.h"
class Mirror {
  enum { Empty, OnHost, OnDevice, Both } head_ = Empty; float *host_ = nullptr, *device_ = nullptr;
public:
  float *host() {
    if (!host_) host_ = new float[4];
    if (head_ == OnDevice) cudaMemcpy(host_, device_, 16, D2H);
    head_ = OnHost;
    return host_;
  }
  float *device() {
    if (!device_) device_ = deviceFloats(4);
    if (head_ == OnHost) cudaMemcpy(device_, host_, 16, H2D);
    head_ = OnDevice;
    return device_;
  }
  ~Mirror() { delete[] host_; cudaFree(device_); }
};
static float loss(Mirror &m) { return FAULT_OR_FIX(m.device(), m.host())[0]; } // expect: memspace-device-deref
int main() { Mirror m; m.host()[0] = 1; update<<<1, 4>>>(m.device()); return loss(m) > 0; }
