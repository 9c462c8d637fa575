// HIP's half is CUDA's.
#ifndef HIP_INCLUDE_HIP_HIP_FP16_H
#define HIP_INCLUDE_HIP_HIP_FP16_H
#include <cuda_fp16.h>
#endif
