// RUN: %python %root/test/bench/verify.py %s
// REQUIRES: cuda
// A temporary in an arm of `?:` lives to the end of the full expression, if that arm made it.
#include <cuda_runtime.h>

__global__ void use(float *x) { if (x) x[threadIdx.x] = 1; }
struct Buffer {
  Buffer() { cudaMalloc(&data, 256); }
  Buffer(const Buffer &) = delete;
  ~Buffer() { cudaFree(data); }
  float *data;
};

void keptTooLong(bool wanted) {
  float *p = wanted ? Buffer().data : nullptr;
  use<<<1, 64>>>(p); // expect: memspace-use-after-free
}
void inSecondArm(float *given) {
  float *p = given ? given : Buffer().data;
  use<<<1, 64>>>(p); // expect: memspace-use-after-free
}
void nested(int kind) {
  float *p = kind == 0 ? nullptr : kind == 1 ? Buffer().data : nullptr;
  use<<<1, 64>>>(p); // expect: memspace-use-after-free
}

void withinTheExpression(bool wanted, float *given) { use<<<1, 64>>>(wanted ? Buffer().data : given); }
void inBothArms(bool first) { use<<<1, 64>>>(first ? Buffer().data : Buffer().data + 1); }
void inTurns(int turns, float *given) {
  for (int turn = 0; turn < turns; ++turn)
    use<<<1, 64>>>(turn % 2 ? given : turn == 0 ? Buffer().data : given);
}

struct View { float *data; };
View viewOf(const Buffer &whole) { return {whole.data}; }
void launch(View view) { use<<<1, 64>>>(view.data); }
void insideAClass(bool wanted, View given) { launch(wanted ? viewOf(Buffer()) : given); }
void classKeptTooLong(bool wanted) {
  const View view = wanted ? viewOf(Buffer()) : View{};
  use<<<1, 64>>>(view.data); // expect: memspace-use-after-free
}
