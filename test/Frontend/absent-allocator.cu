// RUN: %python %root/test/bench/verify.py %s
// REQUIRES: cuda
// A container whose allocator is in a missing header costs its class nothing. Its own memory may
// be of any kind.
#include <absent/linear.h>
#include <map>
#include <vector>

__global__ void weigh(float *x) { x[0] = 1; }

template <class T> struct Track {
  using Pose = lin::Matrix<T, 4, 4>;
  std::vector<Pose, lin::aligned_allocator<Pose>> poses;
  std::vector<T, lin::managed_allocator<T>> weights;
  std::map<int, T, std::less<int>, lin::aligned_allocator<std::pair<const int, T>>> named;
  T *staged;
};

template <class T> struct Tracker : Track<T> {
  Tracker() {
    this->poses.resize(4);
    this->weights.resize(4);
    this->named[1] = 2;
    cudaMallocHost(&this->staged, 64);
  }
  ~Tracker() { cudaFree(this->staged); } // expect: memspace-mismatched-free
  void run() { weigh<<<1, 1>>>(this->weights.data()); }
};

void follow() { Tracker<float>().run(); }
