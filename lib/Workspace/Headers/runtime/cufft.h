// The commonest calls of cuFFT, for a machine with no toolkit.
#pragma once
#include <cuComplex.h>
#include <driver_types.h>

#define CUFFT_FORWARD -1
#define CUFFT_INVERSE 1
typedef int cufftHandle;
typedef float cufftReal;
typedef double cufftDoubleReal;
typedef cuComplex cufftComplex;
typedef cuDoubleComplex cufftDoubleComplex;
typedef enum cufftResult_t {
  CUFFT_SUCCESS, CUFFT_INVALID_PLAN, CUFFT_ALLOC_FAILED, CUFFT_INVALID_TYPE, CUFFT_INVALID_VALUE,
  CUFFT_INTERNAL_ERROR, CUFFT_EXEC_FAILED, CUFFT_SETUP_FAILED, CUFFT_INVALID_SIZE,
  CUFFT_UNALIGNED_DATA
} cufftResult;
typedef enum cufftType_t {
  CUFFT_C2C = 0x29, CUFFT_R2C, CUFFT_C2R = 0x2c, CUFFT_Z2Z = 0x69, CUFFT_D2Z, CUFFT_Z2D = 0x6c
} cufftType;

#ifdef __cplusplus
extern "C" {
#endif
cufftResult cufftPlan1d(cufftHandle *plan, int nx, cufftType type, int batch),
    cufftPlan2d(cufftHandle *plan, int nx, int ny, cufftType type),
    cufftPlan3d(cufftHandle *plan, int nx, int ny, int nz, cufftType type),
    cufftPlanMany(cufftHandle *plan, int rank, int *n, int *inembed, int istride, int idist,
                  int *onembed, int ostride, int odist, cufftType type, int batch),
    cufftSetStream(cufftHandle plan, cudaStream_t stream), cufftDestroy(cufftHandle plan),
    cufftExecC2C(cufftHandle plan, cufftComplex *idata, cufftComplex *odata, int direction),
    cufftExecR2C(cufftHandle plan, cufftReal *idata, cufftComplex *odata),
    cufftExecC2R(cufftHandle plan, cufftComplex *idata, cufftReal *odata),
    cufftExecZ2Z(cufftHandle plan, cufftDoubleComplex *idata, cufftDoubleComplex *odata,
                 int direction),
    cufftExecD2Z(cufftHandle plan, cufftDoubleReal *idata, cufftDoubleComplex *odata),
    cufftExecZ2D(cufftHandle plan, cufftDoubleComplex *idata, cufftDoubleReal *odata);
#ifdef __cplusplus
}
#endif
