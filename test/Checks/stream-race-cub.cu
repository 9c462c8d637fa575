// CUB's device-wide calls queue their work on a stream, and wait for nothing.
// REQUIRES: cuda
// RUN: %verify %s
#include "Inputs/common.h"
#include <cub/device/device_reduce.cuh>
#include <thrust/device_vector.h>

void streamLeftOut(float *in, float *sum, size_t bytes, cudaStream_t s) {
  float *work = deviceFloats(bytes);
  produce<<<1, 64, 0, s>>>(in);
  cub::DeviceReduce::Sum(work, bytes, in, sum, 64); // expect: memspace-stream-race
  cudaFree(work);
}
float sumReadEarly(float *in, size_t bytes, cudaStream_t s) {
  float *work = deviceFloats(bytes), *sum = managedFloats(1);
  cub::DeviceReduce::Sum(work, bytes, in, sum, 64, s);
  const float result = *sum; // expect: memspace-unsynchronized-access
  cudaFree(work); cudaFree(sum);
  return result;
}
void storageShared(float *in, float *sum, float *top, size_t bytes) {
  float *work = deviceFloats(bytes);
  cub::DeviceReduce::Sum(work, bytes, in, sum, 64, newStream());
  cub::DeviceReduce::Max(work, bytes, in, top, 64, newStream()); // expect: memspace-stream-race
  cudaFree(work);
}

// Correct code. The call that asks for a size queues nothing, so its stream does not matter.
float sizeAskedFirst(float *in, cudaStream_t s) {
  void *work = nullptr; size_t bytes = 0;
  float *sum = managedFloats(1);
  produce<<<1, 64, 0, s>>>(in);
  cub::DeviceReduce::Sum(work, bytes, in, sum, 64);
  *sum = 0;
  cudaMalloc(&work, bytes);
  cub::DeviceReduce::Sum(work, bytes, in, sum, 64, s);
  cudaStreamSynchronize(s);
  const float result = *sum;
  cudaFree(work); cudaFree(sum);
  return result;
}
void mayOnlyAsk(void *work, size_t &bytes, float *in, float *sum, cudaStream_t s) {
  produce<<<1, 64, 0, s>>>(in);
  cub::DeviceReduce::Sum(work, bytes, in, sum, 64);
}
void bothRead(float *in, float *sum, float *top, size_t bytes) {
  float *first = deviceFloats(bytes), *second = deviceFloats(bytes);
  cub::DeviceReduce::Sum(first, bytes, in, sum, 64, newStream());
  cub::DeviceReduce::Max(second, bytes, in, top, 64, newStream());
  cudaFree(first); cudaFree(second);
}
void askedDuringCapture(float *in, float *sum, size_t &bytes) {
  cudaStream_t s = newStream(); cudaGraph_t graph;
  cudaStreamBeginCapture(s, cudaStreamCaptureModeGlobal);
  cub::DeviceReduce::Sum(nullptr, bytes, in, sum, 64);
  cudaStreamEndCapture(s, &graph);
}
size_t onlyAsked() {
  float dummy = 0; size_t bytes = 0;
  cub::DeviceReduce::Sum(nullptr, bytes, &dummy, &dummy, 64);
  return bytes;
}
// The vector's end waits for the device, as cudaFree does.
float storageInVector(float *in, size_t bytes) {
  float *sum = managedFloats(1);
  {
    thrust::device_vector<char> work(bytes);
    cub::DeviceReduce::Sum(work.data().get(), bytes, in, sum, 64);
  }
  const float result = *sum;
  cudaFree(sum);
  return result;
}
