// Whole programs, each with a fault in how memory is released, and its repair.
// RUN: rm -rf %t && split-file --leading-lines %s %t && %verify %t -- -I%S/Inputs
// RUN: %verify %t -- -I%S/Inputs -DFIXED

//--- backend/table.c
#include "backend.h"
#include <cuda_runtime_api.h>
static int take(struct region *r, size_t n) { r->size = n; return cudaHostAlloc(&r->base, n, cudaHostAllocPortable) ? -1 : 0; }
#ifdef FIXED
enum { fixed = 1 };
#else
enum { fixed = 0 };
#endif
static void give(struct region *r) { fixed ? cudaFreeHost(r->base) : cudaFree(r->base); } // expect: memspace-mismatched-free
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

//--- hidden-cleanup.cu
#include "common.h"
#include <atomic>
struct Tensor { std::atomic<int> users{1}; float *data = nullptr; };
static Tensor *create() { Tensor *t = new Tensor; CHECK(cudaMallocHost(&t->data, 16)); return t; }
static void release(Tensor *t) { if (t->users.fetch_sub(1) == 1) { FAULT_OR_FIX(cudaFree, cudaFreeHost)(t->data); delete t; } } // expect: memspace-mismatched-free
int main() { Tensor *t = create(); ++t->users; release(t); t->data[0] = 1; release(t); }

//--- array-of-objects.cu
#include "common.h"
struct Level { float *data; Level() { cudaMalloc(&data, 16); } FAULT_OR_FIX(, ~Level() { cudaFree(data); }) }; // expect: memspace-leak
static void solve() { Level *levels = new Level[3]; update<<<1, 4>>>(levels[2].data); delete[] levels; }
int main() { solve(); solve(); }

//--- skips-last.cu
#include "common.h"
#include <vector>
static void frame() {
  std::vector<float *> planes(3);
  for (size_t i = 0; i < planes.size(); ++i) CHECK(cudaMalloc(&planes[i], 16)); // expect: memspace-leak
  for (size_t i = FAULT_OR_FIX(1, 0); i < planes.size(); ++i) CHECK(cudaFree(planes[i]));
}
int main() { frame(); frame(); }

//--- variant.cu
#include "common.h"
#include <variant>
struct OnHost { float *p; }; struct OnDevice { float *p; };
int main() {
  std::variant<OnHost, OnDevice> block = OnDevice{deviceFloats(4)};
  if (auto *device = std::get_if<OnDevice>(&block)) FAULT_OR_FIX(cudaFreeHost, cudaFree)(device->p); // expect: memspace-mismatched-free
  else free(std::get<OnHost>(block).p);
}

//--- by-option.cu
#include "common.h"
int main(int argc, char **argv) {
  const char *mode = argc > 1 ? argv[1] : "heap";
  float *h = strcmp(mode, "pinned") == 0 ? pinnedFloats(4) : (float *)malloc(16);
  if (FAULT_OR_FIX(false, !strcmp(mode, "pinned"))) cudaFreeHost(h);
  else free(h); // expect: memspace-mismatched-free
}
