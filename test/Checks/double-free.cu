// RUN: %verify %s
#include "Inputs/common.h"
#include <memory>
#include <utility>
#include <vector>

void alias() { float *a = deviceFloats(4), *b = a; cudaFree(a); cudaFree(b); } // expect: memspace-double-free
static void releaseCopy(float *p) { if (p) cudaFree(p); p = nullptr; } // expect: memspace-double-free
void clearsItsCopy() { float *d = deviceFloats(4); releaseCopy(d); releaseCopy(d); }
void errorPath(const float *h) {
  float *d = deviceFloats(4);
  if (cudaMemcpy(d, h, 16, H2D) != cudaSuccess) cudaFree(d);
  cudaFree(d); // expect: memspace-double-free
}
template <int> struct Shallow {
  float *data = deviceFloats(4);
  ~Shallow() { cudaFree(data); } // expect: memspace-double-free
};
void pushedBack() { std::vector<Shallow<0>> all; all.push_back(Shallow<0>()); }
struct ByValue { float *data = deviceFloats(4); ~ByValue() { cudaFree(data); } }; // expect: memspace-double-free
__global__ void takes(ByValue b) { b.data[0] = 1; }
void kernelArgument() { ByValue b; takes<<<1, 1>>>(b); }
struct BadMove {
  float *data = deviceFloats(4);
  BadMove() = default;
  BadMove(BadMove &&other) : data(other.data) {}
  ~BadMove() { cudaFree(data); } // expect: memspace-double-free
};
void moved() { BadMove a, b(std::move(a)); }
struct Base { float *data = deviceFloats(4); virtual ~Base() { cudaFree(data); } }; // expect: memspace-double-free
struct Derived : Base { ~Derived() override { cudaFree(data); } };
void baseAndDerived() { Derived d; }
struct Closable { float *data = pinnedFloats(4); void close() { cudaFreeHost(data); } ~Closable() { close(); } }; // expect: memspace-double-free
void closedEarly() { Closable c; c.close(); }
void ownerAndRaw() {
  float *d = deviceFloats(4);
  std::unique_ptr<float, cudaError_t (*)(void *)> owner(d, cudaFree); // expect: memspace-double-free
  cudaFree(d);
}
void wrongIndex() {
  float *all[4];
  for (int i = 0; i < 4; ++i) all[i] = deviceFloats(4);
  for (int i = 0; i < 4; ++i) cudaFree(all[i]);
  cudaFree(all[0]); // expect: memspace-double-free
}

// Correct code.
struct Unique {
  float *data = deviceFloats(4);
  Unique() = default;
  Unique(Unique &&other) noexcept : data(std::exchange(other.data, nullptr)) {}
  Unique &operator=(Unique &&other) noexcept { std::swap(data, other.data); return *this; }
  ~Unique() { cudaFree(data); }
};
static Unique make() { Unique u; return u; }
void moves(int n) {
  std::vector<Unique> all;
  for (int i = 0; i < n; ++i) all.push_back(make());
  all.emplace_back();
  Unique last = std::move(all.back());
  all.pop_back();
  last = make();
}
void inPlace(bool same) { float *in = deviceFloats(4), *out = same ? in : deviceFloats(4); if (out != in) cudaFree(out); cudaFree(in); }
struct View { float *data = deviceFloats(4); bool owns = true; View() = default; View(const View &v) : data(v.data), owns(false) {} ~View() { if (owns) cudaFree(data); } };
void ownerFlag() { View a, b(a); }
void grid(int rows, int columns) {
  std::vector<std::vector<float *>> all(rows, std::vector<float *>(columns));
  for (auto &row : all) for (auto &p : row) p = deviceFloats(4);
  for (int r = 0; r < rows; ++r) for (int c = 0; c < columns; ++c) cudaFree(all[r][c]);
}
