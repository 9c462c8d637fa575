// Code that is out of sight may change globals, whether or not the path has touched them.
// RUN: %verify %s
#include "../Checks/Inputs/common.h"

void elsewhere();
int shared;
static int hidden;

int main() {
  float *a = pinnedFloats(4), *b = pinnedFloats(4), *c = pinnedFloats(4);
  // It is zero here, but a branch that main does not take is analysed too.
  if (shared) cudaFree(a); else cudaFreeHost(a); // expect: memspace-mismatched-free
  elsewhere();
  // Other files cannot name this one, so it is still zero.
  if (hidden) cudaFreeHost(b); else cudaFree(b); // expect: memspace-mismatched-free
  if (shared) cudaFreeHost(c); else cudaFree(c);
}
