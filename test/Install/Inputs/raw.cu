#include <cuda_runtime.h>

int main() {
  float *host = nullptr;
  cudaMallocHost(&host, 64);
  cudaFreeHost(host);
}
