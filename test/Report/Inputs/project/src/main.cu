#include <staging.h>

void warm_up() {
  float *old_fault = allocate_staging(16);
  cudaFree(old_fault);
}

void run() {
  float *samples = allocate_staging(1024);
  cudaFreeHost(samples);
}

int main() {
  warm_up();
  run();
}
