#include "heat.h"
#include <string.h>

static float *allocateGrid(size_t cells) {
  float *grid;
  CHECK(cudaMalloc((void **)&grid, cells * sizeof(float)));
  CHECK(cudaMemset(grid, 0, cells * sizeof(float)));
  return grid;
}

void createPlate(Plate *plate, int width) {
  size_t cells = (size_t)width * width;
  plate->width = width;
  plate->current = allocateGrid(cells);
  plate->next = allocateGrid(cells);
  CHECK(cudaMallocHost((void **)&plate->heaters, cells * sizeof(float)));
  CHECK(cudaMallocHost((void **)&plate->snapshot, cells * sizeof(float)));
  memset(plate->heaters, 0, cells * sizeof(float));
  plate->heaters[cells / 2 + width / 2] = 5.0f;
  CHECK(cudaStreamCreate(&plate->stream));
}

void takeSnapshot(Plate *plate) {
  size_t bytes = (size_t)plate->width * plate->width * sizeof(float);
  CHECK(cudaMemcpyAsync(plate->snapshot, plate->current, bytes, cudaMemcpyDeviceToHost,
                        plate->stream));
}
