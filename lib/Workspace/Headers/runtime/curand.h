// The commonest host calls of cuRAND, for a machine with no toolkit.
#pragma once
#include <cuda_runtime.h>

typedef struct curandGenerator_st *curandGenerator_t;
typedef enum curandStatus { CURAND_STATUS_SUCCESS } curandStatus_t;
typedef enum curandRngType {
  CURAND_RNG_PSEUDO_DEFAULT = 100, CURAND_RNG_PSEUDO_XORWOW, CURAND_RNG_PSEUDO_MRG32K3A = 121,
  CURAND_RNG_PSEUDO_MTGP32 = 141, CURAND_RNG_PSEUDO_MT19937, CURAND_RNG_PSEUDO_PHILOX4_32_10 = 161,
  CURAND_RNG_QUASI_DEFAULT = 200, CURAND_RNG_QUASI_SOBOL32
} curandRngType_t;

#ifdef __cplusplus
extern "C" {
#endif
#define __G curandGenerator_t generator
curandStatus_t curandCreateGenerator(curandGenerator_t *generator, curandRngType_t rng_type),
    curandCreateGeneratorHost(curandGenerator_t *generator, curandRngType_t rng_type),
    curandDestroyGenerator(__G), curandSetStream(__G, cudaStream_t stream),
    curandSetPseudoRandomGeneratorSeed(__G, unsigned long long seed),
    curandGenerate(__G, unsigned *outputPtr, size_t num),
    curandGenerateUniform(__G, float *outputPtr, size_t num),
    curandGenerateUniformDouble(__G, double *outputPtr, size_t num),
    curandGenerateNormal(__G, float *outputPtr, size_t n, float mean, float stddev),
    curandGenerateNormalDouble(__G, double *outputPtr, size_t n, double mean, double stddev);
#undef __G
#ifdef __cplusplus
}
#endif
