// A host class that owns a typed pointer compiles without a warning about the sides of its
// constructors, whichever of them is used first.
// RUN: %nvcc -std=c++17 -I%root/include -Werror all-warnings -c %s -o %t

#include <memspace/runtime.hpp>

template <class T>
struct Tensor {
  Tensor(unsigned n) { cudaMalloc(&data, n); }
  Tensor(Tensor &&other) : data(other.data) { other.data = nullptr; }
  ~Tensor() { cudaFree(data); }
  memspace::device_ptr<T> data;
};
Tensor<float> make() { Tensor<float> t(4); return t; }
