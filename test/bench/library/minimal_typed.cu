// Allocate, copy and launch with the library. minimal_raw.cu does the same.
#include <memspace/memspace.hpp>

__global__ void scale(float *x, float factor) { x[threadIdx.x] *= factor; }

int main() {
  float values[4] = {1, 2, 3, 4};
  auto x = memspace::device_buffer<float>::from(values);
  memspace::launch(scale, {1, 4}, x, 2.0f);
  x.copy_to(values);
  return values[3] == 8 ? 0 : 1;
}
