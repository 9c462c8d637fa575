// An allocation into a member of a null object did not go into a copy of that object's pointer.
// RUN: %verify %s --checks=-memspace-leak

struct Block { float *data; bool isAllocated; };
void allocateIfAny() {
  Block *block = nullptr;
  cudaMallocHost((void **)&block->data, 16);
  block->isAllocated = true;
}
