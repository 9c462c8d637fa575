// Each kind of declaration gets the type of its space, and host pointers stay as they are.
// RUN: %migrate %unaudited && %match < main.cu && %match --check-prefix=LOG < log
// RUN: %settled %unaudited && %compile main.cu
// LOG-NOT: {{.*}}stays raw{{.*}}
// LOG: memspace: typed 22 of 22 GPU allocations; rewrote 1 file

#include <cstdlib>
#include <vector>
// CHECK:      #include <vector>
// CHECK-NEXT: #include <memspace/runtime.hpp>
#define T unsigned short
#define RESTRICT __restrict__

static float *first, *host_global, *second = NULL; // three globals
// CHECK:      static memspace::device_ptr<float> first;
// CHECK-NEXT: static float *host_global;
// CHECK-NEXT: static memspace::device_ptr<float> second = NULL; // three globals

struct Grid {
  double *cells, *halo;
  int count, *staging;
  static char *shared;
// CHECK:      memspace::device_ptr<double> cells, halo;
// CHECK-NEXT: int count;
// CHECK-NEXT: memspace::pinned_ptr<int> staging;
// CHECK-NEXT: static memspace::managed_ptr<char> shared;
  Grid() : cells(0), halo((double *)NULL) {}
// CHECK-NEXT: Grid() : cells(0), halo(nullptr) {}
};
char *Grid::shared;
// CHECK: memspace::managed_ptr<char> Grid::shared;

static float *make(int);
static void clear(float *, int count);
static void fill(float **out, float*& other);
// CHECK:      static memspace::device_ptr<float> make(int);
// CHECK-NEXT: static void clear(memspace::device_ptr<float>, int count);
// CHECK-NEXT: static void fill(memspace::device_ptr<float> *out, memspace::pinned_ptr<float>& other);

static float *make(int count) {
  float*fresh;
  cudaMalloc((void **)&fresh, count);
  return fresh;
}
// CHECK:      static memspace::device_ptr<float> make(int count) {
// CHECK-NEXT: memspace::device_ptr<float> fresh;
// CHECK-NEXT: cudaMalloc(&fresh, count);

static void clear(float *const RESTRICT values, int count) { cudaMemset(values, 0, count); }
// CHECK: static void clear(const memspace::device_ptr<float> values, int count) { cudaMemset(values, 0, count); }

static void fill(float **out, float*& other) {
  cudaMalloc(reinterpret_cast<void **>(out), 4);
  cudaMallocHost(&other, 4);
}
// CHECK: cudaMalloc(out, 4);

template <class Element> struct Buffer {
  Element *data;
  Buffer() { cudaMalloc((void **)&data, sizeof(Element)); }
  ~Buffer() { cudaFree(data); }
};
// CHECK: memspace::device_ptr<Element> data;

struct Table { float *rows; int count; };
__constant__ Table table_on_device, spare;
__device__ Table filled = {NULL, 1};
// CHECK:      struct Table { memspace::device_ptr<float> rows; int count; };
// CHECK-NEXT: __constant__ Table table_on_device{}, spare{};
// CHECK-NEXT: __device__ Table filled = {NULL, 1};
__global__ void look_up() { filled.rows[0] = table_on_device.rows[0] + spare.rows[0]; }

int main() {
  Table staged;
  cudaMalloc(&staged.rows, 4);
  cudaMemcpyToSymbol(table_on_device, &staged, sizeof staged);
  cudaMalloc(&first, 4);
  cudaMalloc(&second, 4);
  host_global = (float *)malloc(4);
  Grid grid;
  cudaMalloc(&grid.cells, 8);
  cudaMalloc(&grid.halo, 8);
  cudaMallocHost(&grid.staging, 4);
  cudaMallocManaged(&Grid::shared, 1);
  Buffer<int> integers;
  Buffer<double> reals;

  float *h = new float[1], /* the copy */ *d = make(4), scalar = 0, *pinned;
// CHECK:      float *h = new float[1]; /* the copy */ memspace::device_ptr<float> d = make(4);
// CHECK-NEXT: float scalar = 0;
// CHECK-NEXT: memspace::pinned_ptr<float> pinned;
  clear(d, 4);
  fill(&d, pinned);
  const unsigned int* constant;
  T * narrow,
    * wide;
// CHECK:      memspace::device_ptr<const unsigned int> constant;
// CHECK-NEXT: memspace::device_ptr<T> narrow,
// CHECK-NEXT: wide;
  cudaMalloc((void **)&constant, 4);
  cudaMalloc(&narrow, 2);
  cudaMalloc(&wide, 2);

  int *mapped, *its_address;
// CHECK:      memspace::mapped_ptr<int> mapped;
// CHECK-NEXT: memspace::device_ptr<int> its_address;
  cudaHostAlloc((void **)&mapped, 4, cudaHostAllocMapped | cudaHostAllocPortable);
  cudaHostGetDevicePointer((void **)&its_address, (void *)mapped, 0);
// CHECK: cudaHostGetDevicePointer(&its_address, mapped, 0);

  float *pair[2] = {NULL, NULL};
  float **table = (float **)malloc(2 * sizeof(float *));
  float **fresh = new float *[2];
  std::vector<float *> list(2);
  float **on_device, **nested;
// CHECK:      memspace::device_ptr<float> pair[2] = {NULL, NULL};
// CHECK-NEXT: memspace::device_ptr<float> *table = (memspace::device_ptr<float> *)malloc(2 * sizeof(float *));
// CHECK-NEXT: memspace::device_ptr<float> *fresh = new memspace::device_ptr<float> [2];
// CHECK-NEXT: std::vector<memspace::device_ptr<float>> list(2);
// CHECK-NEXT: memspace::device_ptr<float *> on_device;
// CHECK-NEXT: memspace::managed_ptr<memspace::managed_ptr<float>> nested;
  cudaMalloc(&pair[0], 4);
  cudaMalloc(table + 1, 4);
  cudaMalloc((void **)&fresh[1], 4);
  cudaMalloc(&list[0], 4);
  list.push_back(pair[0]);
  cudaMalloc(&on_device, 16);
  cudaMemcpy(on_device, table, 16, cudaMemcpyHostToDevice);
  cudaMallocManaged(&nested, 8);
  cudaMallocManaged(&nested[0], 4);

  auto alias = d;
  for (auto *each : list)
    cudaFree(each);
// CHECK:      auto alias = d;
// CHECK-NEXT: for (auto each : list)
  cudaFree(alias);
  free(table);
  delete[] fresh;
  delete[] h;
  return scalar;
}
