#include "heat.h"

__global__ void diffuse(float *next, const float *current, const float *heaters, int width) {
  int x = blockIdx.x * blockDim.x + threadIdx.x;
  int y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x < 1 || y < 1 || x >= width - 1 || y >= width - 1)
    return;
  int i = y * width + x;
  float around = current[i - 1] + current[i + 1] + current[i - width] + current[i + width];
  next[i] = 0.25f * around + heaters[i];
}

// Temperatures are never negative, so their bits compare as they do.
__global__ void findHottest(int *hottest, const float *cells, int count) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < count)
    atomicMax(hottest, __float_as_int(cells[i]));
}

void advance(Plate *plate, int steps) {
  dim3 block(16, 16), grid((plate->width + 15) / 16, (plate->width + 15) / 16);
  for (int step = 0; step < steps; ++step) {
    diffuse<<<grid, block, 0, plate->stream>>>(plate->next, plate->current, plate->heaters,
                                               plate->width);
    float *previous = plate->current;
    plate->current = plate->next;
    plate->next = previous;
  }
}

float hottestCell(const Plate *plate) {
  int count = plate->width * plate->width;
  int *d_hottest;
  float hottest;
  CHECK(cudaMalloc((void **)&d_hottest, sizeof(int)));
  CHECK(cudaMemset(d_hottest, 0, sizeof(int)));
  findHottest<<<(count + 255) / 256, 256>>>(d_hottest, plate->current, count);
  CHECK(cudaMemcpy(&hottest, d_hottest, sizeof(float), cudaMemcpyDeviceToHost));
  return hottest;
}
