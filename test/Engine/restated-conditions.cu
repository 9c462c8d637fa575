// One condition may be written in two ways, at the allocation and at the release.
// RUN: %verify %s
#include "../Checks/Inputs/common.h"

// A flag or a mode has one of the values that the code names.
enum class Where { Host, Device };
void byMode(Where where) {
  float *p;
  if (where == Where::Host) p = (float *)malloc(16); else cudaMalloc(&p, 16);
  if (where == Where::Device) cudaFree(p); else free(p);
}
void byIntegerFlag(int staged) {
  float *d = nullptr;
  if (staged) cudaMalloc(&d, 16);
  if (staged == 1) cudaFree(d);
}
void thirdMode(int mode) {
  float *p;
  if (mode == 0) p = (float *)malloc(16); else if (mode == 1) cudaMalloc(&p, 16); else cudaMallocHost(&p, 16);
  if (mode == 1) cudaFree(p); else free(p); // expect: memspace-mismatched-free
}
void wrongInEveryMode(int mode) {
  float *d = nullptr;
  if (mode != 0) cudaMalloc(&d, 16);
  if (mode != 1) cudaFreeHost(d); // expect: memspace-mismatched-free
}
void everyCase(int mode) {
  float *d;
  if (mode == 0) cudaMalloc(&d, 16); else if (mode == 1) cudaMallocManaged(&d, 16);
  cudaFree(d);
}
void oneCase(int mode) {
  float *d;
  if (mode == 0) cudaMalloc(&d, 16);
  cudaFree(d); // expect: memspace-invalid-free
}

// There is nothing to release if there was nothing to allocate.
void unlessEmpty(int rows, int columns) {
  float *d;
  cudaMalloc(&d, rows * columns * sizeof(float));
  if (rows > 0) cudaFree(d);
}
void unlessSingle(int rows, int columns) {
  float *d;
  cudaMalloc(&d, rows * columns * sizeof(float)); // expect: memspace-leak
  if (rows != 1) cudaFree(d);
}

// A bit is set or clear.
void byBit(unsigned flags) {
  float *d = deviceFloats(4);
  if (!(flags & 4)) cudaFree(d);
  if ((flags & 4) == 4) cudaFree(d);
}
void byWrongBit(unsigned flags) {
  float *d = deviceFloats(4);
  if (flags & 4) cudaFree(d);
  if ((flags & 4) == 4) cudaFree(d); // expect: memspace-double-free
  else cudaFree(d);
}

// A condition of several parts is a choice, as one of a single part is.
void byParts(int rows, int columns) {
  float *d = nullptr;
  if (rows * columns > 0) cudaMalloc(&d, 16);
  if (rows > 0 && columns > 0) cudaFree(d);
}
void byEitherPart(int first, int last) {
  float *d = deviceFloats(4);
  if (first == last) cudaFree(d);
  if (first < last || first > last) cudaFree(d);
}
struct Owner { bool holds() const; bool isLast() const; };
void byLostParts(Owner &owner) {
  float *d = deviceFloats(4);
  if (owner.holds() && owner.isLast()) cudaFree(d);
}
void onlyWithBoth(bool a, bool b) {
  float *d;
  cudaMalloc(&d, 16); // expect: memspace-leak
  if (a && b) cudaFree(d);
}
void afterUnrelatedParts(bool a, bool b, bool early) {
  float *d;
  cudaMalloc(&d, 16); // expect: memspace-leak
  if (a && b) puts("both");
  if (early) return;
  cudaFree(d);
}

// A count that is merely not zero has no unnamed value, whatever else it is compared with.
void unlessNoRows(int rows) {
  float *d;
  if (rows != 0) cudaMallocHost(&d, 16); else cudaMalloc(&d, 16);
  if (rows < 0) puts("negative");
  cudaFree(d); // expect: memspace-mismatched-free
}
