// A virtual call on an unknown object runs the only overrider in sight, if that uses the GPU.
// RUN: %verify %s
#include "../Checks/Inputs/common.h"

struct Engine {
  virtual void download(float *host, const float *device);
  virtual void afterDownload();
  float read(const float *device);
  float readAfterHook(const float *device);
};
void Engine::download(float *host, const float *device) { cudaMemcpyAsync(host, device, sizeof(float), D2H); }
void Engine::afterDownload() {}

float Engine::read(const float *device) {
  float *host = pinnedFloats(1);
  download(host, device);
  const float first = *host; // expect: memspace-unsynchronized-access
  cudaFreeHost(host);
  return first;
}

// A class that is out of sight may wait in the hook.
float Engine::readAfterHook(const float *device) {
  float *host = pinnedFloats(1);
  download(host, device);
  afterDownload();
  const float first = *host;
  cudaFreeHost(host);
  return first;
}
