#include "heat.h"

void printProbes(const Plate *plate, int step) {
  const float *middleRow = plate->snapshot + plate->width / 2 * plate->width;
  printf("step %4d:", step);
  for (int probe = 1; probe < 4; ++probe)
    printf(" %8.4f", middleRow[probe * plate->width / 4]);
  printf("\n");
}
