#include <kind.h>
static_assert(sizeof(GREETING) == 4 && FOR_HOST && CUDA_API_PER_THREAD_DEFAULT_STREAM, "");
__global__ void kernel() {}
int main() {
  void *p;
  ALLOCATE(&p, 4);
  kernel<<<1, 1>>>();
  cudaFree(p);
}
