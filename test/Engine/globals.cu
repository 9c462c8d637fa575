// Code that is out of sight may change globals, whether or not the path has touched them.
// RUN: %verify %s
#include "../Checks/Inputs/common.h"

void elsewhere();
int shared;
static int hidden;

int main() {
  float *a = pinnedFloats(4), *b = pinnedFloats(4), *c = pinnedFloats(4);
  if (shared) cudaFree(a); else cudaFreeHost(a);
  elsewhere();
  // Other files cannot name this one, so it is still zero.
  if (hidden) cudaFreeHost(b); else cudaFree(b); // expect: memspace-mismatched-free
  if (shared) cudaFreeHost(c); else cudaFree(c);
}
