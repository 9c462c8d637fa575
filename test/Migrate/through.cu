// Types go through typedefs, deleters, templates and helpers that call the function they are given.
// RUN: %migrate %unaudited && %match < main.cu && FileCheck %s --check-prefix=LOG < log
// RUN: %settled %unaudited && %compile main.cu && %compile main.cu -DSINGLE

#include <memory>
#include <utility>

template <class T> __global__ void kernel(const T *values) {}

typedef float *Field;
using Table = int *;
typedef float *Shared;
// CHECK:      typedef memspace::device_ptr<float> Field;
// CHECK-NEXT: using Table = memspace::pinned_ptr<int>;
// CHECK-NEXT: typedef float *Shared;
__global__ void with_typedef(Shared values) {}
// LOG: the type 'Shared' stays raw, and so does 'shared': device code is declared with it too
static void step(const Field in) { with_typedef<<<1, 1>>>(in); }
// CHECK: static void step(const Field in) { with_typedef<<<1, 1>>>(memspace::kernel_arg(in)); }

template <class T> struct Free {
  void operator()(T *block) const { cudaFree(block); }
// CHECK:      using pointer = memspace::device_ptr<T>;
// CHECK-NEXT: void operator()(memspace::device_ptr<T> block) const { cudaFree(block); }
};
template <class T> std::unique_ptr<T[], Free<T>> make(int count) {
  T *fresh;
  cudaMalloc(&fresh, count * sizeof(T));
  return std::unique_ptr<T[], Free<T>>(fresh);
// CHECK: return std::unique_ptr<T[], Free<T>>(fresh);
}

template <class T> void apply(int count, const T *in) { kernel<T><<<1, count>>>(in); }
template void apply<float>(int, const float *in);
template <> void apply<char>(int, const char *in) {}
// CHECK:      template <class T> void apply(int count, memspace::device_ptr<const T> in) { kernel<T><<<1, count>>>(memspace::kernel_arg(in)); }
// CHECK-NEXT: template void apply<float>(int, memspace::device_ptr<const float> in);
// CHECK-NEXT: template <> void apply<char>(int, memspace::device_ptr<const char> in) {}

template <class Call, class... Rest> void timed(int turns, Call call, Rest &&...rest) {
  while (turns--)
    call(std::forward<Rest>(rest)...);
}
static void measured(int count, const float *a, const float *b) { kernel<float><<<1, count>>>(count ? a : b); }
// CHECK: static void measured(int count, memspace::device_ptr<const float> a, memspace::device_ptr<const float> b) { {{.*}} }
// This one keeps the function, so its signature stays.
template <class Call, class Argument> void kept(Call call, Argument given) { static Call last = call; call(given); }
static void remembered(float *values) { cudaMemset(values, 0, 4); }
// CHECK: static void remembered(float *values) { cudaMemset(values, 0, 4); }

// Each configuration gives the function another name.
#ifdef SINGLE
#define SOLVE solve_single
#else
#define SOLVE solve_double
#endif
void SOLVE(float *in) { kernel<float><<<1, 1>>>(in); }
// CHECK: void SOLVE(memspace::device_ptr<float> in) { kernel<float><<<1, 1>>>(memspace::kernel_arg(in)); }

struct Layers { float *weights, *biases; };
static float *carve(Layers &into) {
  float *pool;
  cudaMalloc(&pool, 64);
  float **parts[] = {&into.weights, &into.biases};
  for (int part = 0; part < 2; ++part)
    *parts[part] = pool + 8 * part;
  return pool;
}
// CHECK: struct Layers { memspace::device_ptr<float> weights, biases; };

int main() {
  Field field;
  Table table;
  Shared shared;
  cudaMalloc(&field, 4);
  cudaMallocHost(&table, 4);
  cudaMalloc(&shared, 4);
  step(field);

  auto owner = make<float>(4);
  with_typedef<<<1, 1>>>(owner.get());
  owner.reset(field);
// CHECK:      with_typedef<<<1, 1>>>(memspace::kernel_arg(owner.get()));
// CHECK-NEXT: owner.reset(field);

  apply(1, field);
  timed(2, measured, 1, field, field + 1);
  kept(remembered, field);
  SOLVE(field);
// CHECK:      apply(1, memspace::as_const_ptr(field));
// CHECK-NEXT: timed(2, measured, 1, field, field + 1);
// CHECK-NEXT: kept(remembered, field.get());
// CHECK-NEXT: SOLVE(field);
  Layers layers;
  cudaFree(carve(layers));
}
// LOG: all pointers are checked in 5 of 5 launches (100%)
