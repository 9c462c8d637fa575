// The streams on which Thrust's algorithms run.
// REQUIRES: cuda
// RUN: %verify %s
#include "Inputs/common.h"
#include <thrust/device_ptr.h>
#include <thrust/execution_policy.h>
#include <thrust/fill.h>

void thrustByDefault(float *d, cudaStream_t s) { produce<<<1, 64, 0, s>>>(d); thrust::fill(thrust::device, d, d + 64, 0.f); } // expect: memspace-stream-race
void thrustWithoutPolicy(float *d, cudaStream_t s) { thrust::device_ptr<float> p(d); produce<<<1, 64, 0, s>>>(d); thrust::fill(p, p + 64, 0.f); } // expect: memspace-stream-race
void thrustOnStream(float *d, cudaStream_t s) { produce<<<1, 64, 0, s>>>(d); thrust::fill(thrust::cuda::par.on(s), d, d + 64, 0.f); }
void thrustGoesOn(float *d) { thrust::fill(thrust::cuda::par_nosync.on(newStream()), d, d + 64, 0.f); update<<<1, 64, 0, newStream()>>>(d); } // expect: memspace-stream-race
