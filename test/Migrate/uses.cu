// Uses stay as they are where the library allows it, and are unwrapped where a pointer leaves.
// RUN: %migrate %unaudited && %match < main.cu && FileCheck %s --check-prefix=LOG < log
// RUN: %settled %unaudited && %compile main.cu -DDEBUG
// RUN: grep -o "[.]get()" main.cu | wc -l > written && grep -c "is unwrapped" log | diff - written
// LOG: note: 'values' is unwrapped: it is passed to 'sum'
// LOG: note: 'bytes' is unwrapped: the two sides of the copy have different element types
// LOG: note: 'd' is unwrapped: no typed 'cudaMemcpy' takes these arguments
// LOG: note: 'd' is unwrapped: kernel_arg checks it, but the kernel is overloaded or deduces its type
// LOG: note: 'carved' is unwrapped: it goes to parameter 'values' of 'elsewhere', which stays raw
// LOG: note: 'd' is unwrapped: a macro or template also uses it where it has to be raw
// LOG: typed 6 of 6 GPU allocations

#include <cassert>
#include <cstdio>
#include <cstring>
#include <utility>

#define CHECKED(call) if ((call) != cudaSuccess) puts(#call)
#define RELEASE(p) if (p) { cudaFree(p); p = NULL; }
#define SHOW_AND_CLEAR(p) printf("%p", p); cudaMemset(p, 0, 4)

struct View { float *values; int count; };
// CHECK: struct View { memspace::device_ptr<float> values; int count; };

__device__ float sum(const float *values) { return values[0]; }
__global__ void plain(const float *in, float *out) { *out = *in; }
__global__ void wide(float4 *out) {}
template <class Element> __global__ void deduced(Element *out) {}
__global__ void whole(View view) { view.values[0] = sum(view.values); }
// CHECK:      __device__ float sum(const float *values) { return values[0]; }
// CHECK-NEXT: __global__ void plain(const float *in, float *out) { *out = *in; }
// CHECK:      __global__ void whole(View view) { view.values[0] = sum(view.values.get()); }
__global__ void nested(View view) { [&] { view.values[0] = 1; }(); }
// CHECK-NEXT: __global__ void nested(View view) { [&] { view.values.get()[0] = 1; }(); }

void elsewhere(const float *values, bool flag);
template <class Element> void inspect(const Element *values) { cudaFree((void *)values); }
// CHECK:      void elsewhere(const float *values, bool flag);
// CHECK-NEXT: template <class Element> void inspect(memspace::device_ptr<const Element> values) { cudaFree(values); }

template <class Any> void exchange(Any &a, Any &b) { Any kept = a; a = b; b = kept; }
template <class Call, class... Rest> void repeat(Call call, Rest &&...rest) { call(std::forward<Rest>(rest)...); }
// CHECK:      template <class Any> void exchange(Any &a, Any &b) { Any kept = a; a = b; b = kept; }

struct First { int a; };
struct Second { int b; };
struct Both : First, Second {};

// A cast to a base class moves the address.
void bases(Second &copy) {
  Both *both;
  cudaMallocManaged(&both, sizeof(Both));
  Second *second = (Second *)both;
  cudaMemcpy(&copy, (Second *)both, sizeof copy, cudaMemcpyDefault);
// CHECK:      memspace::managed_ptr<Second> second = memspace::static_pointer_cast<Second>(both);
// CHECK-NEXT: cudaMemcpy(&copy, memspace::static_pointer_cast<Second>(both), sizeof copy, cudaMemcpyDefault);
  cudaFree(second);
}

int main(int n, char **) {
  float *d, *other, *h, *u;
  char *bytes;
  CHECKED(cudaMalloc((void **)&d, n * sizeof(*d)));
  CHECKED(cudaMalloc((void**) (&other), n));
// CHECK:      CHECKED(cudaMalloc(&d, n * sizeof(*d)));
// CHECK-NEXT: CHECKED(cudaMalloc((&other), n));
  cudaMallocHost(&h, n);
  cudaMallocManaged(&u, n);
  cudaMalloc(&bytes, n);

  h[0] = *u + 1;
  assert(d && !h == 0 && other != NULL && d < other);
  CHECKED(cudaMemcpy((void *)d, h, n, cudaMemcpyHostToDevice));
  cudaMemcpy(&h[n - 1], &d[2 * n], 4, cudaMemcpyDeviceToHost);
  cudaMemcpy(&d[0], bytes, 4, cudaMemcpyDeviceToDevice);
  cudaMemcpy(d, h, 4, n ? cudaMemcpyDefault : cudaMemcpyHostToDevice);
  ::cudaMemset(d, 0, 4);
  struct { operator float *() { return nullptr; } } holder;
  cudaMemcpy(d, holder, 4, cudaMemcpyHostToDevice);
  float variable[n];
  cudaMemcpy(variable, d, 4, cudaMemcpyDeviceToHost);
// CHECK:      h[0] = *u + 1;
// CHECK-NEXT: assert(d && !h == 0 && other != NULL && d < other);
// CHECK-NEXT: CHECKED(cudaMemcpy(d, h, n, cudaMemcpyHostToDevice));
// CHECK-NEXT: cudaMemcpy(h + (n - 1), d + 2 * n, 4, cudaMemcpyDeviceToHost);
// CHECK-NEXT: cudaMemcpy(d, bytes.get(), 4, cudaMemcpyDeviceToDevice);
// CHECK-NEXT: cudaMemcpy(d.get(), h.get(), 4, n ? cudaMemcpyDefault : cudaMemcpyHostToDevice);
// CHECK-NEXT: ::cudaMemset(d.get(), 0, 4);
// CHECK:      cudaMemcpy(d.get(), holder, 4, cudaMemcpyHostToDevice);
// CHECK:      cudaMemcpy(variable, d.get(), 4, cudaMemcpyDeviceToHost);

  plain<<<1, 1>>>(d + 1, &other[n]);
  plain<<<1, 1>>>(n ? d : u, NULL);
  wide<<<1, 1>>>((float4 *)d);
  deduced<<<1, 1>>>(d);
  deduced<float><<<1, 1>>>(u);
// CHECK:      plain<<<1, 1>>>(memspace::kernel_arg(d + 1), memspace::kernel_arg(other + n));
// CHECK-NEXT: plain<<<1, 1>>>(n ? memspace::kernel_arg(d).get() : memspace::kernel_arg(u).get(), NULL);
// CHECK-NEXT: wide<<<1, 1>>>((float4 *)memspace::kernel_arg(d).get());
// CHECK-NEXT: deduced<<<1, 1>>>(memspace::kernel_arg(d).get());
// CHECK-NEXT: deduced<float><<<1, 1>>>(memspace::kernel_arg(u));
  View view = {d, n};
  whole<<<1, 1>>>(view);
  void *arguments[] = {&d, (void *)&other};
  cudaLaunchKernel((void *)plain, 1, 1, arguments);
// CHECK:      View view = {d, n};
// CHECK-NEXT: whole<<<1, 1>>>(view);
// CHECK-NEXT: void *arguments[] = {&d, (void *)&other};

  float *carved = (float *)(bytes + 16);
  int *words = reinterpret_cast<int *>(bytes);
// CHECK:      memspace::device_ptr<float> carved = memspace::reinterpret_pointer_cast<float>(bytes + 16);
// CHECK-NEXT: memspace::device_ptr<int> words = memspace::reinterpret_pointer_cast<int>(bytes);
  elsewhere(carved++ + 1, words);
  memcpy(&h[1], u, 4);
  printf("%zu %td", (size_t)d, other - d);
  inspect(carved);
  SHOW_AND_CLEAR(d);
// CHECK-NEXT: elsewhere((carved++).get() + 1, words.get());
// CHECK-NEXT: memcpy(&h[1], u.get(), 4);
// CHECK-NEXT: printf("%zu %td", (size_t)d.get(), other - d);
// CHECK-NEXT: inspect(memspace::as_const_ptr(carved));
// CHECK-NEXT: SHOW_AND_CLEAR(d.get());

  const auto clear = [&](float *target) { cudaMemset(target, 0, other - d); };
  clear(d);
  std::swap(d, other);
  exchange(d, other);
  exchange(n, n);
  repeat(elsewhere, d, true);
// CHECK:      const auto clear = [&](memspace::device_ptr<float> target) { cudaMemset(target, 0, other - d); };
// CHECK-NEXT: clear(d);
// CHECK-NEXT: std::swap(d, other);
// CHECK-NEXT: exchange(d, other);
// CHECK:      repeat(elsewhere, d.get(), true);
#ifdef DEBUG
  printf("%f at %p", h[0], h);
  deduced<<<1, 1>>>(d + 1);
  cudaMalloc((void **)&other, 4);
#endif
// CHECK:      printf("%f at %p", h[0], h.get());
// CHECK-NEXT: deduced<<<1, 1>>>(memspace::kernel_arg(d + 1).get());
// CHECK-NEXT: cudaMalloc(&other, 4);
#if 0
  elsewhere(d, true);
#endif
  RELEASE(d);
  cudaFree((void *)other);
// CHECK:      RELEASE(d);
// CHECK-NEXT: cudaFree(other);
  cudaFreeHost(h);
  cudaFree(u);
}
