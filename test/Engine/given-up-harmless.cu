// Host code that is given up is a gap only if it could misuse the memory that it can reach.
// RUN: not memspace audit --no-cache --verbose %s 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not='takes too many steps'
#include "../Checks/Inputs/common.h"

#define TEN(c) c c c c c c c c c c
#define NEST(p) for (int i = 0; i < n; ++i) for (int j = 0; j < n; ++j) for (int k = 0; k < n; ++k) (p)[k] += i * j;
#define LONG(p) TEN(TEN(NEST(p) NEST(p)))

struct Model { float *weights, *onDevice; };
static float last(Model *m) { return m->onDevice[0]; }

static void hostMember(Model *m, int n) { LONG(m->weights) }
static void idlePinned(float *p, int n) { LONG(p) }
// CHECK-DAG: 'deviceMember' is given GPU memory, and takes too many steps
static float deviceMember(Model *m, int n) { LONG(m->weights) return last(m); }
// CHECK-DAG: 'busyPinned' is given GPU memory, and takes too many steps
static void busyPinned(float *p, float *q, int n) { LONG(q) p[0] = 0; }
// CHECK-DAG: 'releasesPinned' is given GPU memory, and takes too many steps
static void releasesPinned(float *p, int n) { LONG(p) if (n > 1) free(p); }
// CHECK-DAG: 'byReference' is given GPU memory, and takes too many steps
static float byReference(float *&member, float *q, int n) { LONG(q) return member[0]; }

int main(int argc, char **) {
  Model m;
  m.weights = (float *)malloc(4096);
  cudaMalloc(&m.onDevice, 4096);
  if (argc > 3)
    m.weights[0] = 1, m.weights = (float *)malloc(8192);
  float *pinned;
  cudaMallocHost(&pinned, 4096);
  hostMember(&m, argc);
  idlePinned(pinned, argc);
  cudaMemcpyAsync(pinned, m.onDevice, 4096, D2H);
  busyPinned(pinned, m.weights, argc);
  cudaDeviceSynchronize();
  deviceMember(&m, argc);
  byReference(m.onDevice, m.weights, argc);
  releasesPinned(pinned, argc);
}
