// The default generator of cuRAND's device interface, for a machine with no toolkit.
#pragma once
#include <curand.h>

typedef struct curandStateXORWOW { unsigned long long __state[6]; } curandState, curandState_t,
    curandStateXORWOW_t;

__device__ void curand_init(unsigned long long seed, unsigned long long subsequence,
                            unsigned long long offset, curandState *state);
__device__ unsigned curand(curandState *state);
__device__ float curand_uniform(curandState *state), curand_normal(curandState *state);
__device__ double curand_uniform_double(curandState *state),
    curand_normal_double(curandState *state);
