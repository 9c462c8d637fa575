#include "heat.h"

static void destroyPlate(Plate *plate) {
  cudaStreamDestroy(plate->stream);
  cudaFree(plate->current);
  cudaFree(plate->next);
  cudaFreeHost(plate->heaters);
  cudaFree(plate->snapshot);
}

int main(int argc, char **argv) {
  int width = argc > 1 ? atoi(argv[1]) : 512;
  if (width < 4) {
    fprintf(stderr, "usage: heat [WIDTH of at least 4]\n");
    return 1;
  }
  Plate plate;
  createPlate(&plate, width);
  for (int step = 100; step <= 1000; step += 100) {
    advance(&plate, 100);
    takeSnapshot(&plate);
    printProbes(&plate, step);
    printf("  hottest: %8.4f\n", hottestCell(&plate));
  }
  destroyPlate(&plate);
  return 0;
}
