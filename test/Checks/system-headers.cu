// A library in a system header may use the runtime, unless it is known not to. The plugin follows
// the bodies there that reach a GPU call, for they may be the project's own.
// RUN: rm -rf %t && split-file --leading-lines %s %t
// RUN: %verify %t/calls.cu -- -I%S/Inputs
// RUN: %if cuda %{ clang-tidy -load %plugin -config='{Checks: "-*,memspace-*"}' %t/wrappers.cpp -- \
// RUN:   -isystem %t/include -isystem %cuda_path/include | FileCheck %s --implicit-check-not=[memspace- %}

//--- solver.h
#pragma GCC system_header
extern "C" void solver_sync(void);
namespace vendor { inline void finish() { solver_sync(); } }

//--- calls.cu
#include "common.h"
#include "solver.h"
#include <math.h>
#include <sys/time.h>
#include <unistd.h>
static float after(const float *d, void (*between)()) {
  static float *h = pinnedFloats(1);
  cudaMemcpyAsync(h, d, sizeof(float), D2H, newStream());
  between();
  return *h;
}
int main() {
  float *d = deviceFloats(1), *h = pinnedFloats(1);
  after(d, [] { solver_sync(); });
  after(d, [] { vendor::finish(); });
  cudaMemcpyAsync(h, d, sizeof(float), D2H, newStream());
  timeval now; gettimeofday(&now, nullptr); usleep(rand()); erff(1); make_float2(0, 0);
  return *h > 0; // expect: memspace-unsynchronized-access
}

//--- include/wrap.h
#include <cuda_runtime.h>
namespace wrap {
inline void *raw(size_t bytes) { void *p; cudaMallocHost(&p, bytes); return p; }
template <class T> T *pinned(int n) { return static_cast<T *>(raw(n * sizeof(T))); }
class Buffer {
  float *data_;
public:
  explicit Buffer(int n) { cudaMalloc(&data_, n * sizeof(float)); }
  ~Buffer() { cudaFree(data_); }
  float *data() { return data_; }
};
}

//--- wrappers.cpp
#include <wrap.h>
// CHECK: wrappers.cpp:[[@LINE+1]]:{{.*}} {{.*}} [memspace-mismatched-free
void function() { cudaFree(wrap::pinned<float>(4)); }
// CHECK: wrappers.cpp:[[@LINE+1]]:{{.*}} {{.*}} [memspace-device-deref
float method() { wrap::Buffer b(4); return b.data()[0]; }
void correct() { wrap::Buffer b(4); cudaFreeHost(wrap::pinned<int>(4)); }
