// RUN: %verify %s
// REQUIRES: cuda
// A graph's own memory exists between its node of allocation and its node of release.
#include "Inputs/common.h"

struct Builder {
  cudaGraph_t graph;
  Builder() { cudaGraphCreate(&graph, 0); }
  float *allocate(cudaGraphNode_t *node) {
    cudaMemAllocNodeParams how = {};
    how.bytesize = 64 * sizeof(float);
    cudaGraphAddMemAllocNode(node, graph, nullptr, 0, &how);
    return static_cast<float *>(how.dptr);
  }
  cudaGraphExec_t finish() {
    cudaGraphExec_t made;
    cudaGraphInstantiate(&made, graph, 0);
    return made;
  }
};
#define PRODUCE(data) \
  void *arguments[] = {&data}; \
  cudaKernelNodeParams kernel = {(void *)produce, dim3(1), dim3(64), 0, arguments}

void usedBeforeAllocation(cudaStream_t s) {
  Builder b;
  cudaGraphNode_t allocation, use;
  float *d = b.allocate(&allocation);
  PRODUCE(d);
  cudaGraphAddKernelNode(&use, b.graph, nullptr, 0, &kernel); // expect: memspace-stream-race
  cudaGraphLaunch(b.finish(), s);
}
void releasedBesideUse(cudaStream_t s) {
  Builder b;
  cudaGraphNode_t allocation, use, release;
  float *d = b.allocate(&allocation);
  PRODUCE(d);
  cudaGraphAddKernelNode(&use, b.graph, &allocation, 1, &kernel);
  cudaGraphAddMemFreeNode(&release, b.graph, &allocation, 1, d); // expect: memspace-use-after-free
  cudaGraphLaunch(b.finish(), s);
}
void usedOnOtherStream() {
  Builder b;
  cudaGraphNode_t allocation;
  float *d = b.allocate(&allocation);
  cudaStream_t s = newStream(), other = newStream();
  cudaGraphLaunch(b.finish(), s);
  produce<<<1, 64, 0, other>>>(d); // expect: memspace-stream-race
}

void inOrder(cudaStream_t s) {
  Builder b;
  cudaGraphNode_t allocation, use, release;
  float *d = b.allocate(&allocation);
  PRODUCE(d);
  cudaGraphAddKernelNode(&use, b.graph, &allocation, 1, &kernel);
  cudaGraphAddMemFreeNode(&release, b.graph, &use, 1, d);
  cudaGraphExec_t made = b.finish();
  cudaGraphLaunch(made, s);
  cudaGraphLaunch(made, s);
}
// The graph that releases is built first, and each launch of the other allocates again.
void releasedInManyWays() {
  Builder first, second;
  cudaGraphNode_t allocation, release;
  float *d = first.allocate(&allocation);
  cudaGraphAddMemFreeNode(&release, second.graph, nullptr, 0, d);
  cudaGraphExec_t allocates = first.finish(), releases = second.finish();
  cudaStream_t s = newStream();
  cudaGraphLaunch(allocates, s);
  produce<<<1, 64, 0, s>>>(d);
  cudaGraphLaunch(releases, s);
  cudaGraphLaunch(allocates, s);
  produce<<<1, 64, 0, s>>>(d);
  cudaFreeAsync(d, s);
  cudaGraphLaunch(allocates, s);
  cudaStreamSynchronize(s);
  cudaFree(d);
}
void onAnotherDevice() {
  Builder b;
  cudaGraphNode_t allocation;
  cudaSetDevice(0);
  float *d = b.allocate(&allocation);
  cudaSetDevice(1);
  cudaStream_t s = newStream();
  cudaGraphLaunch(b.finish(), s);
  produce<<<1, 64, 0, s>>>(d);
}
