// A caller that is out of sight may catch an exception, and the program then goes on.
// RUN: %verify %s
#include <memory>
#include <stdexcept>

void leaks(int n) {
  float *d;
  cudaMalloc(&d, 16); // expect: memspace-leak
  if (n > 4) throw std::length_error("n");
  cudaFree(d);
}
void releasesFirst(int n) {
  float *d;
  cudaMalloc(&d, 16);
  if (n > 4) { cudaFree(d); throw std::length_error("n"); }
  cudaFree(d);
}
void owned(int n) {
  float *d;
  cudaMalloc(&d, 16);
  std::unique_ptr<float, cudaError_t (*)(void *)> owner(d, cudaFree);
  if (n > 4) throw std::length_error("n");
}
void failed() {
  float *a, *b;
  if (cudaMalloc(&a, 16) != cudaSuccess) throw std::bad_alloc();
  if (cudaMalloc(&b, 16) != cudaSuccess) throw std::bad_alloc();
  cudaFree(a);
  cudaFree(b);
}
struct Failure { float *partial; };
Failure afterRelease(float *d) { cudaFree(d); return {}; }
void releasesInOperand(int n) {
  float *d;
  cudaMalloc(&d, 16);
  if (n > 4) throw afterRelease(d);
  cudaFree(d);
}
void handsOver(int n) {
  float *d;
  cudaMalloc(&d, 16);
  if (n > 4) throw Failure{d};
  cudaFree(d);
}
void terminates(int n) noexcept {
  float *d;
  cudaMalloc(&d, 16);
  if (n > 4) throw 1;
  cudaFree(d);
}
int main(int n, char **) {
  float *d;
  cudaMalloc(&d, 16);
  if (n > 4) throw std::length_error("n");
  cudaFree(d);
}
