// The commonest calls of cuBLAS, for a machine with no toolkit.
#pragma once
#include <cuComplex.h>
#include <cuda_runtime_api.h>

typedef struct cublasContext *cublasHandle_t;
typedef enum {
  CUBLAS_STATUS_SUCCESS, CUBLAS_STATUS_NOT_INITIALIZED, CUBLAS_STATUS_ALLOC_FAILED = 3,
  CUBLAS_STATUS_INVALID_VALUE = 7, CUBLAS_STATUS_ARCH_MISMATCH, CUBLAS_STATUS_MAPPING_ERROR = 11,
  CUBLAS_STATUS_EXECUTION_FAILED = 13, CUBLAS_STATUS_INTERNAL_ERROR, CUBLAS_STATUS_NOT_SUPPORTED,
  CUBLAS_STATUS_LICENSE_ERROR
} cublasStatus_t;
typedef enum { CUBLAS_OP_N, CUBLAS_OP_T, CUBLAS_OP_C } cublasOperation_t;
typedef enum { CUBLAS_POINTER_MODE_HOST, CUBLAS_POINTER_MODE_DEVICE } cublasPointerMode_t;

#ifdef __cplusplus
extern "C" {
#endif
#define __H cublasHandle_t handle
cublasStatus_t cublasCreate(cublasHandle_t *handle), cublasDestroy(__H),
    cublasSetStream(__H, cudaStream_t streamId), cublasSetPointerMode(__H, cublasPointerMode_t mode),
    cublasSetVector(int n, int elemSize, const void *x, int incx, void *devicePtr, int incy),
    cublasGetVector(int n, int elemSize, const void *x, int incx, void *y, int incy),
    cublasSetMatrix(int rows, int cols, int elemSize, const void *A, int lda, void *B, int ldb),
    cublasGetMatrix(int rows, int cols, int elemSize, const void *A, int lda, void *B, int ldb);

#define __ANY(P, T)                                                                                \
  cublasStatus_t cublas##P##scal(__H, int n, const T *alpha, T *x, int incx),                      \
      cublas##P##axpy(__H, int n, const T *alpha, const T *x, int incx, T *y, int incy),           \
      cublas##P##copy(__H, int n, const T *x, int incx, T *y, int incy),                           \
      cublas##P##swap(__H, int n, T *x, int incx, T *y, int incy),                                 \
      cublas##P##gemv(__H, cublasOperation_t trans, int m, int n, const T *alpha, const T *A,      \
                      int lda, const T *x, int incx, const T *beta, T *y, int incy),               \
      cublas##P##gemm(__H, cublasOperation_t transa, cublasOperation_t transb, int m, int n,       \
                      int k, const T *alpha, const T *A, int lda, const T *B, int ldb,             \
                      const T *beta, T *C, int ldc),                                               \
      cublas##P##gemmBatched(__H, cublasOperation_t transa, cublasOperation_t transb, int m,       \
                             int n, int k, const T *alpha, const T *const Aarray[], int lda,       \
                             const T *const Barray[], int ldb, const T *beta, T *const Carray[],   \
                             int ldc, int batchCount);
#define __REAL(P, p, T)                                                                            \
  __ANY(P, T)                                                                                      \
  cublasStatus_t cublas##P##dot(__H, int n, const T *x, int incx, const T *y, int incy, T *result),\
      cublas##P##nrm2(__H, int n, const T *x, int incx, T *result),                                \
      cublas##P##asum(__H, int n, const T *x, int incx, T *result),                                \
      cublasI##p##amax(__H, int n, const T *x, int incx, int *result);
__REAL(S, s, float)
__REAL(D, d, double)
__ANY(C, cuComplex)
__ANY(Z, cuDoubleComplex)
#undef __H
#undef __ANY
#undef __REAL
#ifdef __cplusplus
}
#endif
