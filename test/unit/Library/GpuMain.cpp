// Runs the tests on a GPU. Without one the exit status is 77, which CTest reports as skipped.
#include "Support.h"

// On a GPU, compute-sanitizer looks for leaks.
void expectNothingLeaked() {}

int main(int Count, char **Arguments) {
  testing::InitGoogleTest(&Count, Arguments);
  const int Status = RUN_ALL_TESTS();
  if (!hasDevice())
    return Status ? Status : 77;
  // Leaks are reported when their context ends.
  return cudaDeviceReset() == cudaSuccess ? Status : 1;
}
