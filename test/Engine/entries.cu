// Which code is explored, and how far.
// RUN: %verify %s
#include "../Checks/Inputs/common.h"

// No call takes the second branch, yet it is wrong.
static void transferBy(int method) {
  if (method == 0) {
    cudaFreeHost(pinnedFloats(4));
    return;
  }
  float *staging = pinnedFloats(4);
  cudaFree(staging); // expect: memspace-mismatched-free
}

// Nothing calls this.
void unused() { free(deviceFloats(4)); } // expect: memspace-mismatched-free

// Host code that would use up the budget is given up. It is given no GPU memory, so that is no gap.
struct Node { Node *next; int value; };
#define LEVEL(name, inner) \
  static void name(Node *node) { for (int i = 0; i < 3; ++i) { inner(node); node->next = node; inner(node); } }
static void level0(Node *node) { node->value += rand(); }
LEVEL(level1, level0) LEVEL(level2, level1) LEVEL(level3, level2) LEVEL(level4, level3)
LEVEL(level5, level4) LEVEL(level6, level5) LEVEL(level7, level6) LEVEL(level8, level7)
LEVEL(level9, level8)

int main() {
  transferBy(0);
  float *d = deviceFloats(4);
  Node node{};
  level9(&node);
  cudaFreeHost(d); // expect: memspace-mismatched-free
}

// What a subclass stores is not released by the method that it overrides.
struct Block { void *data = nullptr; virtual void drop() { cudaFree(data); data = nullptr; } virtual ~Block() {} };
struct LockedBlock : Block {
  LockedBlock() { CHECK(cudaMallocHost(&data, 8)); }
  void drop() override { cudaFreeHost(data); data = nullptr; }
  ~LockedBlock() override { drop(); }
};
