// What cannot be proved stays raw, is listed with its reason, and does not hold up the rest.
// RUN: %migrate %unaudited && %match < main.cu
// RUN: grep -v "is unwrapped" log | FileCheck %s --check-prefix=LOG --implicit-check-not=note:
// RUN: %settled %unaudited
// RUN: %compile main.cu -DTRACE

#include <cstdio>
#include <cstdlib>
#include <cuda.h>

#define SHOW_ALL() trace(in_body)
#define SAVE(p) printf("%s %p", #p, p)
void trace(const void *address);
// LOG: note: parameter 'address' of 'trace' stays raw
void reseat(float **out);
// LOG: note: parameter 'out' of 'reseat' stays raw, and so does 'escapes': its definition is in none
__global__ void kernel(float *values) {}

extern "C" void exported(float *values) { cudaMemset(values, 0, 4); }
// CHECK: extern "C" void exported(float *values) { cudaMemset(values, 0, 4); }
// LOG: main.cu:13:17: note: parameter 'values' of 'exported' stays raw: it is part of an extern "C" interface

struct Stage {
  virtual void run(float *input) { cudaMemset(input, 0, 4); }
// LOG: note: parameter 'input' of 'run' stays raw: it is part of a virtual interface
};

template <class Element> void wipe(Element *any) { cudaMemset(any, 0, 4); }
// CHECK: template <class Element> void wipe(Element *any) { cudaMemset(any, 0, 4); }
// LOG: note: parameter 'any' of 'wipe' stays raw: it mixes spaces: it holds device and pinned memory

float *for_clients() {
// LOG: note: the result of 'for_clients' stays raw: no call of its function was seen
  float *made;
  cudaMalloc(&made, 4);
  return made;
// CHECK: return made.get();
}

union Either { float *member; long bits; };
// LOG: note: 'member' stays raw: it is a member of a union

struct Settings { float *table; int count; };
__global__ void configured() { __shared__ Settings settings; }
// LOG: note: 'table' stays raw: its struct is kept in a variable on the device, where no constructor can run
struct Row { float *cells; int count; };
__constant__ Row rows[2];
// LOG: note: 'cells' stays raw: its struct is kept in a variable on the device

static void callback(float *state) { cudaFree(state); }

template <class Unused> void never(struct Late *late);
struct Late { float *field; };
template <class Unused> void never(Late *late) { const float *copy = late->field; }
// LOG: note: 'field' stays raw: it is named in a template that is never instantiated

template <class Any> void reset(Any &&target) { target = nullptr; }

void interfaces(Stage &stage) {
  float *d, *h;
// CHECK:      memspace::device_ptr<float> d;
// CHECK-NEXT: memspace::pinned_ptr<float> h;
  cudaMalloc(&d, 4);
  cudaMallocHost(&h, 4);
  exported(d);
  stage.run(d);
  wipe(d);
  wipe(h);
  callback(d);
// CHECK:      exported(d.get());
// CHECK-NEXT: stage.run(d.get());
// CHECK-NEXT: wipe(d.get());
// CHECK-NEXT: wipe(h.get());
  trace((void *)&callback);
// LOG: note: parameter 'state' of 'callback' stays raw: the address of its function is taken
}

void one_each(bool flag, Either &either, Late &late, Settings &own) {
  float *mixed, *in_body, *escapes, *skipped, *wrong_free, *read, *unmapped;
// CHECK: float *mixed, *in_body, *escapes, *skipped, *wrong_free, *read, *unmapped;
  cudaMalloc(&either.member, 4);
  cudaMalloc(&late.field, 4);
  cudaMalloc(&own.table, 4);
  if (flag)
    cudaMalloc(&mixed, 4);
  else
    mixed = (float *)malloc(4);
// LOG: note: 'mixed' stays raw: it mixes spaces: here it is given plain host memory
  cudaMalloc(&in_body, 4);
  SHOW_ALL();
// LOG: note: 'in_body' stays raw: its use in a macro's body would have to change
  cudaMalloc(&escapes, 4);
  reseat(&escapes);
  cudaMalloc(&skipped, 4);
#if TRACE > 0
  const auto *copy = skipped;
#endif
// LOG: note: 'skipped' stays raw: it is named in code that the preprocessor skips
  cudaMallocHost(&wrong_free, 4);
  cudaFree(wrong_free);
// LOG: note: 'wrong_free' stays raw: it is released by a call that does not match its allocation
  cudaMalloc(&read, 4);
  *read = 1;
// LOG: note: 'read' stays raw: it is device memory that the host dereferences
  cudaMallocHost(&unmapped, 4);
  kernel<<<1, 1>>>(unmapped);
// LOG: note: this launch has a pointer that is not checked
// LOG: note: 'unmapped' stays raw: it is pinned memory that is given to a kernel without being mapped

  float *written;
  cudaMalloc(&written, 4);
  reset(written);
// CHECK: reset(written);
// LOG: note: 'written' stays raw: it is passed by reference to 'reset'
  CUdeviceptr address;
  cuMemAlloc(&address, 4);
// LOG: note: this allocation stays raw: 'cuMemAlloc' has no typed overload
  for (float *step, *end = nullptr; flag; flag = end)
    cudaMalloc(&step, 4);
// LOG: note: 'step' stays raw: it shares a declaration that cannot be split here
}

__managed__ float *everywhere;

void outside_the_language(Row &row) {
  cudaMalloc(&row.cells, 4);
  cudaMalloc(&everywhere, 4);
// LOG: note: this allocation stays raw: it is not stored in a host variable
  float *quoted, *offloaded;
  cudaMalloc(&quoted, 4);
  SAVE(quoted);
// LOG: note: 'quoted' stays raw: a macro turns its name into a string, which would change
  cudaMalloc(&offloaded, 4);
#pragma acc data deviceptr(offloaded)
// LOG: note: 'offloaded' stays raw: it is named in an OpenACC or OpenMP offloading pragma
  {}
}

// No rule foresees this one. Parsing the rewritten file finds it.
void jumps(bool flag) {
  float *early;
// CHECK: memspace::device_ptr<float> early;
  cudaMalloc(&early, 4);
  if (flag)
    goto done;
  float *late;
// CHECK: float *late;
// LOG: note: 'late' stays raw: typed, it would not compile: cannot jump
  cudaMalloc(&late, 4);
  cudaFree(late);
done:
  cudaFree(early);
}
// LOG: typed 4 of 22 GPU allocations
