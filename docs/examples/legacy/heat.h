// Heat spreading through a square plate, with a heater map and a few probes.
#ifndef HEAT_H
#define HEAT_H

#include <cuda_runtime.h>
#include <stdio.h>
#include <stdlib.h>

#define CHECK(call)                                                                \
  do {                                                                             \
    cudaError_t status = (call);                                                   \
    if (status != cudaSuccess) {                                                   \
      fprintf(stderr, "%s:%d: %s\n", __FILE__, __LINE__, cudaGetErrorString(status)); \
      exit(1);                                                                     \
    }                                                                              \
  } while (0)

struct Plate {
  int width;
  float *current, *next; // temperatures
  float *heaters;        // heat added to each cell in each step
  float *snapshot;       // the host's copy of the temperatures
  cudaStream_t stream;
};

void createPlate(Plate *plate, int width);
void takeSnapshot(Plate *plate);
void advance(Plate *plate, int steps);
float hottestCell(const Plate *plate);
void printProbes(const Plate *plate, int step);

#endif
