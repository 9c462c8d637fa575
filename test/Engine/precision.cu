// What the engine must forget, and what it must not.
// RUN: %verify %s
#include "../Checks/Inputs/common.h"

void lastTurn(int n) {
  if (n < 1) return;
  float *d = deviceFloats(4);
  for (int i = 0; i < n; ++i) { update<<<1, 4>>>(d); if (i + 1 == n) cudaFree(d); }
}
void everyTurn(int n) {
  float *d = deviceFloats(4);
  for (int i = 0; i < n; ++i) cudaFree(d); // expect: memspace-double-free
}

// Unknown indices into an array of several spaces say nothing about any one element.
void mixed(int i, int j, int k) {
  float *all[8];
  cudaMalloc(&all[i], 4); cudaMallocHost(&all[j], 4); cudaMalloc(&all[k], 4);
  cudaFree(all[i]); cudaFreeHost(all[j]); cudaFree(all[k]);
}

// A graph's allocation node gives the same address again at each launch.
void relaunched(cudaGraphExec_t graph, float *fromNode) { cudaFree(fromNode); cudaGraphLaunch(graph, 0); cudaFree(fromNode); }
void notRelaunched(float *given) { cudaFree(given); cudaFree(given); } // expect: memspace-double-free

// A kernel that watches a volatile flag expects the host to write it.
__global__ void waits(volatile int *flag) { while (*flag == 0) {} }
__global__ void reads(const int *flag, int *out) { *out = *flag; }
static int *mappedFlag() { int *flag; CHECK(cudaHostAlloc(&flag, sizeof(int), cudaHostAllocMapped)); *flag = 0; return flag; }
void signalled() { int *flag = mappedFlag(); waits<<<1, 1>>>(flag); *flag = 1; cudaFreeHost(flag); }
void raced(int *out) { int *flag = mappedFlag(); reads<<<1, 1>>>(flag, out); *flag = 1; cudaFreeHost(flag); } // expect: memspace-unsynchronized-access

// The turns of a loop that are not taken one by one leave the first elements as they were.
void onEachDevice(float **parts, int n) {
  for (int g = 0; g < n; ++g) { cudaSetDevice(g); cudaMalloc(&parts[g], 16); }
  for (int g = 0; g < n; ++g) update<<<1, 4>>>(parts[g]); // expect: memspace-wrong-context
}
void onItsOwnDevice(float **parts, int n) {
  for (int g = 0; g < n; ++g) { cudaSetDevice(g); cudaMalloc(&parts[g], 16); }
  for (int g = 0; g < n; ++g) { cudaSetDevice(g); update<<<1, 4>>>(parts[g]); }
  for (int g = 0; g < n; ++g) { cudaSetDevice(g); cudaFree(parts[g]); cudaMalloc(&parts[g], 32); }
  for (int g = 0; g < n; ++g) { cudaSetDevice(g); update<<<1, 4>>>(parts[g]); cudaFree(parts[g]); }
}

// A kernel is run to see what it does with a struct whose member may have missed its allocation.
struct Grid { int size; float *cells; };
__global__ void clear(Grid grid) { grid.cells[threadIdx.x] = 0; }
static void allocateInCopy(Grid grid) { cudaMalloc(&grid.cells, 16); }
void missedMember() { Grid grid{4, nullptr}; allocateInCopy(grid); clear<<<1, 4>>>(grid); } // expect: memspace-unallocated-pointer

// The same for a block whose element type the allocation does not show.
static void *untyped(size_t bytes) { void *p; CHECK(cudaMalloc(&p, bytes)); return p; } // expect: memspace-size-mismatch
__global__ void zero(double *x, int n) { int i = threadIdx.x; if (i < n) x[i] = 0; }
void countForBytes(int n) { auto *d = (double *)untyped(n); zero<<<1, n>>>(d, n); cudaFree(d); }

// A store through a table of addresses may set any variable that the table names.
struct Views { float *a, *b, *c, *d; };
static float *carve(float **views[], int count) {
  float *all = deviceFloats(64);
  for (int i = 0; i < count; ++i) *views[i] = all + 4 * i;
  return all;
}
void carvedTwice(int count) {
  Views v;
  float **views[] = {&v.a, &v.b, &v.c, &v.d};
  float *all = carve(views, count);
  update<<<1, 4>>>(v.d);
  v.d = all;
  cudaFree(all);
  all = carve(views, count);
  update<<<1, 4>>>(v.d);
  cudaFree(all);
}
void setUpInTurn(int count) {
  Grid first, second, third, fourth;
  Grid *grids[] = {&first, &second, &third, &fourth};
  for (int i = 0; i < count; ++i) cudaMalloc(&grids[i]->cells, 16);
  cudaMemset(fourth.cells, 0, 16);
  for (int i = 0; i < count; ++i) cudaFree(grids[i]->cells);
}

// Without a launch, the host only runs a kernel's stub.
void calledDirectly() { void (*kernel)(float *) = update; float *d = deviceFloats(4); kernel(d); cudaFree(d); }

// A pointer that only moves forward is no longer the start of its block.
void walked(int n) { float *d = deviceFloats(1024); for (int i = 0; i < n; ++i) d += 4; cudaFree(d); } // expect: memspace-invalid-free
void walkedBack(int n) { float *d = deviceFloats(1024); for (int i = 0; i < n; ++i) d += 4; for (int i = 0; i < n; ++i) d -= 4; cudaFree(d); }
