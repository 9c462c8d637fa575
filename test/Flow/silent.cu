// Correct code in which one place holds several kinds of memory, or memory from out of sight.
// RUN: %verify %s
#include <cstdlib>

__global__ void scale(float *data) { data[threadIdx.x] *= 2; }
float *fromLibrary(size_t);

// A flag picks both the allocator and the release.
struct Tagged {
  bool onDevice;
  float *data;
  void make() { if (onDevice) cudaMalloc(&data, 16); else data = (float *)malloc(16); }
  float first() const { return onDevice ? 0 : data[0]; }
  void drop() { if (onDevice) cudaFree(data); if (!onDevice) free(data); }
};

// The other kind comes through a setter, or from a function that is out of sight.
struct Borrower {
  bool isMine;
  float *data;
  void make() { cudaMalloc(&data, 16); isMine = true; }
  void adopt(float *host) { data = host; isMine = false; data[0] = 0; }
  float first() const { return isMine ? 0 : data[0]; }
  void drop() { if (isMine) cudaFree(data); if (!isMine) free(data); }
};
struct Either {
  float *data;
  void onDevice() { cudaMalloc(&data, 16); }
  void onHost() { data = fromLibrary(16); }
  float first() const { return data[0]; }
};

// One struct for the host's copy and the device's.
struct Result { int *scores; };
void makeOnHost(Result *result) { cudaMallocHost(&result->scores, 16); }
void attachOnDevice(Result *result, int *pool) { result->scores = pool; }
void fetch(Result *host, const Result *device) {
  cudaMemcpy(host->scores, device->scores, 16, cudaMemcpyDeviceToHost);
}
struct Both { int *scores, *hostOnly; };
void make(Both *host, Both *device) {
  cudaMallocHost(&host->scores, 16);
  cudaMallocHost(&host->hostOnly, 16);
  cudaMalloc(&device->scores, 16);
}
void dropOnDevice(Both *device) { cudaFree(device->scores); cudaFree(device->hostOnly); }

// Kernels may be the only callers of an accessor.
struct View {
  float *cells;
  void make() { cudaMalloc(&cells, 16); }
  __host__ __device__ float at(int i) const { return cells[i]; }
};

// Another method registers or maps it.
struct Shared {
  float *registered, *mapped;
  void make() { registered = (float *)malloc(16); cudaMallocHost(&mapped, 16); }
  void share(float **out) {
    cudaHostRegister(registered, 16, cudaHostRegisterMapped);
    cudaHostGetDevicePointer(out, mapped, 0);
  }
  void run() { scale<<<1, 4>>>(registered); scale<<<1, 4>>>(mapped); }
};

// A pool hands out the middle of a block, whose size says nothing of the part.
struct Pool {
  char *base, *part;
  void make() { cudaMalloc(&base, 64); part = base + 32; }
  void clear() { cudaMemset(part - 32, 0, 64); }
};

// Two tables from one wrapper do not share their elements.
static void *checkedMalloc(size_t n) { void *p = malloc(n); if (!p) abort(); return p; }
struct Mirrors {
  float **host, **device;
  void make() {
    host = (float **)checkedMalloc(8);
    device = (float **)checkedMalloc(8);
    host[0] = fromLibrary(16);
    cudaMalloc(&device[0], 16);
  }
  float first() const { return host[0][0]; }
};

// The caller fills one object of a struct, and the library makes its twin on the device.
struct Matrix { float *cells; };
void upload(Matrix host) {
  Matrix device;
  cudaMalloc(&device.cells, 16);
  cudaMemcpy(device.cells, host.cells, 16, cudaMemcpyHostToDevice);
  cudaFree(device.cells);
}
float trace(Matrix host) { return host.cells[0]; }
struct Span { float *begin; };
struct Network {
  Span weights;
  void make() { cudaMalloc(&weights.begin, 16); }
  void load(Span host) { host.begin[0] = 0; cudaMemcpy(weights.begin, host.begin, 16, cudaMemcpyHostToDevice); }
};
struct Window {
  float *start;
  explicit Window(float *given) : start(given) {}
  float first() const { return start[0]; }
};
void look() { float *d; cudaMalloc(&d, 16); Window all(d); cudaFree(d); }

// It moves to the device in place.
struct Moving { float *data; };
void move(Moving *item) {
  float *device;
  cudaMalloc(&device, 16);
  cudaMemcpy(device, item->data, 16, cudaMemcpyHostToDevice);
  free(item->data);
  item->data = device;
}

// Nothing in sight sets it to the small buffer, but the guard knows.
struct Small {
  float buffer[4], *data = buffer;
  int size = 0;
  void grow(int n) { if ((size = n) > 4) cudaMalloc(&data, n * sizeof(float)); }
  float first() const { return size <= 4 ? data[0] : 0; }
};

// Each back end is called with its own kind of memory, but only some of the callers are in sight.
struct Backend { virtual void sum(float *in) = 0; virtual void clear(float *out) = 0; };
struct Cpu : Backend {
  void sum(float *in) override { in[0] += in[1]; }
  void clear(float *out) override { out[0] = 0; }
};
struct Gpu : Backend {
  void sum(float *in) override { scale<<<1, 2>>>(in); }
  void clear(float *out) override { cudaMemset(out, 0, sizeof(float)); }
};
void onGpu(Backend &gpu) { float *d; cudaMalloc(&d, 8); gpu.sum(d); cudaFree(d); }
void onCpu(Backend &cpu) { float *h = (float *)malloc(8); cpu.clear(h); free(h); }

// The right release comes first, under a condition that the allocation has too.
struct Wells {
  int count = 0;
  double *staged = nullptr;
  void apply() { if (count > 0 && !staged) cudaMallocHost(&staged, 64); }
  void dropPinned() { if (count > 0 && staged) { cudaFreeHost(staged); staged = nullptr; } }
  ~Wells() { dropPinned(); if (staged) delete[] staged; }
};

// The caller may bring a buffer. What the other branch allocates cannot come to this one.
struct Session { float *samples, *weights; };
void openSession(Session *session, size_t bytes) {
  if (session->samples)
    cudaHostRegister(session->samples, bytes, 0);
  else
    cudaMallocHost(&session->samples, bytes);
  if (!session->weights)
    cudaMalloc(&session->weights, bytes);
  else
    cudaMemcpy(session->samples, session->weights, bytes, cudaMemcpyHostToHost);
}
// In a loop it can.
struct Ring { float *slot; };
void turn(Ring *ring, Ring *other, int turns) {
  for (int i = 0; i < turns; ++i)
    if (other->slot)
      cudaHostRegister(other->slot, 64, 0); // expect: memspace-invalid-mapping
    else
      cudaMallocHost(&ring[i].slot, 64);
}
