// An overrider that the program calls through its base is not left to an unseen caller.
// RUN: %verify %s
#include "../Checks/Inputs/common.h"

struct Layer { virtual void run(float *d, cudaStream_t s) = 0; };
struct Scale : Layer {
  void run(float *d, cudaStream_t s) override { produce<<<1, 64>>>(d); update<<<1, 64, 0, s>>>(d); }
};
void evaluate(Layer *layer, float *d) { layer->run(d, newStream()); }

struct Plugin { virtual void enqueue(float *d, cudaStream_t s) = 0; };
struct Shift : Plugin {
  void enqueue(float *d, cudaStream_t s) override {
    produce<<<1, 64>>>(d);
    update<<<1, 64, 0, s>>>(d); // expect: memspace-stream-race
  }
};
