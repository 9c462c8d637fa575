// In code with no main, a pointer has the space of what the program stores in its place.
// RUN: %verify %s
#include <cstdlib>
#include <memory>
#include <vector>

__global__ void scale(float *data) { data[threadIdx.x] *= 2; }

// A guard that only asks whether it is set up hides nothing.
static void *staging;
static bool isReady;
void prepare() { if (!isReady) { cudaMallocHost(&staging, 8); isReady = true; } }
void finish() { if (isReady) cudaFree(staging); } // expect: memspace-mismatched-free

static void *workspace;
static size_t capacity;
void reserve(size_t bytes) {
  if (bytes > capacity) {
    if (capacity > 0) cudaFreeHost(workspace); // expect: memspace-mismatched-free
    cudaMalloc(&workspace, capacity = bytes);
  }
  cudaMemset(workspace, 0, bytes);
}

// A C handle.
struct Context { float *device, *host; };
void open(Context *c) {
  cudaMalloc(&c->device, 64 * sizeof(float));
  cudaMallocHost(&c->host, 64 * sizeof(float));
}
float first(Context *c) { return c->device[0]; } // expect: memspace-device-deref
void fetch(Context *c) {
  cudaMemcpy(c->device, c->host, 64 * sizeof(float), cudaMemcpyDeviceToHost); // expect: memspace-copy-direction
}
void clear(Context *c) { cudaMemset(c->device, 0, 128 * sizeof(float)); } // expect: memspace-size-mismatch
void close(Context *c, int method) {
  if (method == 1)
    cudaFreeHost(c->device); // expect: memspace-mismatched-free
  else
    cudaFreeHost(c->device); // expect: memspace-mismatched-free
  cudaFreeHost(c->host);
}
void closeTwice(Context *c) {
  cudaFree(c->device);
  cudaFree(c->device); // expect: memspace-double-free
}

// A setter does not veto what the class allocates itself, and nor does a sibling class.
struct Plugin { virtual void start() = 0; virtual void run() = 0; virtual void stop() = 0; };
struct Mixer : Plugin {
  float *gains;
  void start() override { cudaMallocHost(&gains, 256 * sizeof(float)); }
  void borrow(float *other) { gains = other; }
  void run() override { if (gains) scale<<<1, 256>>>(gains); } // expect: memspace-pinned-kernel-arg
  void stop() override { cudaFree(gains); } // expect: memspace-mismatched-free
};
struct Idle : Plugin { void start() override {} void run() override {} void stop() override {} };

// Virtual calls go by the class hierarchy.
struct Allocator { virtual void *get(size_t) = 0; };
struct OnDevice : Allocator { void *get(size_t n) override { void *p; cudaMalloc(&p, n); return p; } };
void borrow(Allocator &from) { cudaFreeHost(from.get(16)); } // expect: memspace-mismatched-free

// Each call of a wrapper has its own answer, also where a constant picks the allocator.
static void obtain(void **into, size_t bytes, bool pinned) {
  if (pinned) cudaMallocHost(into, bytes); else cudaMalloc(into, bytes);
}
static void *same(void *p) { return p; }
struct Pair {
  void *left, *right;
  void make() { obtain(&left, 8, true); obtain(&right, 8, false); left = same(left); right = same(right); }
  void right_way() { cudaFreeHost(left); cudaFree(right); }
  void wrong_way() { cudaFree(left); } // expect: memspace-mismatched-free
};

// Arrays, tables and containers of pointers.
struct Tables {
  float *fixed[4], **grown;
  std::vector<float *> listed;
  void make(int n) {
    for (float *&each : fixed) cudaMalloc(&each, 16);
    grown = (float **)malloc(n * sizeof(float *));
    for (int i = 0; i < n; ++i) cudaMallocHost(&grown[i], 16);
    float *added;
    cudaMalloc(&added, 16);
    listed.push_back(added);
  }
  void dropFixed(int i) { cudaFreeHost(fixed[i]); } // expect: memspace-mismatched-free
  void dropGrown(int i) { cudaFree(grown[i]); free(grown); } // expect: memspace-mismatched-free
  void dropListed() { for (float *each : listed) free(each); } // expect: memspace-mismatched-free
};

static thread_local float *scratch;
void warm() { cudaMalloc(&scratch, 16); }
void cool() { cudaFreeHost(scratch); } // expect: memspace-mismatched-free

// The arguments of a virtual call reach each overrider that works on the GPU.
struct Step { virtual void apply(float *values) = 0; };
struct Scaling : Step { void apply(float *values) override; };
void Scaling::apply(float *values) { scale<<<1, 4>>>(values); } // expect: memspace-pinned-kernel-arg
void simulate(Step &step) {
  float *values;
  cudaMallocHost(&values, 16);
  step.apply(values);
  cudaDeviceSynchronize();
  cudaFreeHost(values);
}

// A struct that a kernel is given, whose pointers the host never reads.
struct Bounds { float *limits; };
struct Job { int count; float *unused; Bounds bounds; };
__global__ void clamp(Job job) { job.bounds.limits[0] = 0; }
void makeJob(Job *job) { cudaMallocHost(&job->bounds.limits, 16); cudaMallocHost(&job->unused, 16); }
void runJob(Job *job) { clamp<<<1, 1>>>(*job); } // expect: memspace-pinned-kernel-arg

// Pageable memory in a member, an exception's handler, and a long chain of calls.
struct Paged {
  float *values;
  void make() { values = (float *)malloc(16); }
  void run() { scale<<<1, 4>>>(values); } // expect: memspace-host-kernel-arg
};
void mayThrow();
struct Careful {
  float *values;
  void make() { cudaMalloc(&values, 16); }
  void run() { try { mayThrow(); } catch (...) { cudaFreeHost(values); throw; } } // expect: memspace-mismatched-free
};
template <int Depth> static void *through() { return through<Depth - 1>(); }
template <> void *through<0>() { void *p; cudaMallocHost(&p, 16); return p; }
static void *deep;
void makeDeep() { deep = through<30>(); }
void dropDeep() { cudaFree(deep); } // expect: memspace-mismatched-free
