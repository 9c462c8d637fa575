// A kernel whose body is left out, as one instantiation of very many, still counts as using its
// arguments.
// RUN: %verify %s
// RUN: memspace dump-ir %s | grep -c 'store.*marker' | FileCheck %s --check-prefix=TUNED
// RUN: memspace dump-ir %s | grep -c 'store.*lengthy' | FileCheck %s --check-prefix=LONG
// TUNED: {{^}}16{{$}}
// LONG: {{^}}4{{$}}
#include "../Checks/Inputs/common.h"

template <int N> __global__ void tuned(float *marker) { marker[N] = 0; }
template <int... N> static void launchAll(float *p) { (tuned<N><<<1, 1>>>(p), ...); }

void many(float *given) { launchAll<0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17>(given); }

// A long kernel gets two bodies for each setting of its flag.
template <int N, bool Flag> __global__ void large(float *lengthy) {
  lengthy[N] = 0;




































































































}
template <int... N> static void launchLarge(float *p) { (large<N, N % 2 == 0><<<1, 1>>>(p), ...); }
void manyLarge(float *given) { launchLarge<0, 1, 2, 3, 4, 5, 6, 7>(given); }

template <class T> static void last(T *p) { tuned<99><<<1, 1>>>(p); } // expect: memspace-host-kernel-arg
void wrong() { float *h = (float *)malloc(400); last(h); free(h); }
