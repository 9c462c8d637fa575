#include <staging.h>

float *allocate_staging(size_t count) {
  float *block = nullptr;
#ifdef PAGE_LOCKED
  cudaMallocHost(&block, count * sizeof(float));
#else
  cudaMalloc(&block, count * sizeof(float));
#endif
  return block;
}
