// Templates and members that nothing instantiates are analysed.
// RUN: %verify %s
#include <cuda_runtime.h>
#include <type_traits>
#include <vector>

template <class T, int N> struct Counter {
  Counter() { cudaMallocHost(&slot, N * sizeof(T)); }
  ~Counter() { cudaFree(slot); } // expect: memspace-mismatched-free
  T *slot;
};

template <class T> struct NeverDestroyed {
  NeverDestroyed() { cudaMallocHost(&slot, sizeof(T)); }
  ~NeverDestroyed() { cudaFree(slot); } // expect: memspace-mismatched-free
  T *slot;
};
NeverDestroyed<double> *make() { return new NeverDestroyed<double>; }

template <class T> void integers(const std::vector<T> &in) {
  static_assert(std::is_integral<T>::value, "");
  T *d;
  cudaMalloc(&d, in.size() * sizeof(T));
  cudaFreeHost(d); // expect: memspace-mismatched-free
}

template <class Container> void members(const Container &in) {
  typename Container::value_type *d;
  cudaMalloc(&d, in.size() * sizeof(*d));
  cudaFreeHost(d); // expect: memspace-mismatched-free
}

struct Pinned;
template <class T, class Space> struct Block;
template <class T> struct Block<T, Pinned> {
  template <class U> void cycle(U) {
    T *h;
    cudaMallocHost(&h, sizeof(T));
    cudaFree(h); // expect: memspace-mismatched-free
  }
};

template <class T, bool OnHost> struct Either {
  Either() { OnHost ? cudaMallocHost(&p, sizeof(T)) : cudaMalloc(&p, sizeof(T)); }
  ~Either() { OnHost ? cudaFreeHost(p) : cudaFree(p); }
  T *p;
};

// A member that one instance uses is not tried on the other.
template <bool OnHost> struct Sided {
  Sided() { OnHost ? cudaMallocHost(&p, 4) : cudaMalloc(&p, 4); }
  void freeHost() { cudaFreeHost(p); }
  void freeDevice() { cudaFree(p); }
  float *p;
};
void sides() { Sided<true>().freeHost(); Sided<false>().freeDevice(); }
