// A graph keeps the addresses that it was given, and its launch is queued work like any other.
// RUN: %verify %s
#include "Inputs/common.h"
#include <vector>

static float sink;
static cudaEvent_t recorded(cudaStream_t s) { cudaEvent_t e; cudaEventCreate(&e); cudaEventRecord(e, s); return e; }
template <class Work> static cudaGraph_t captured(Work work) {
  cudaGraph_t g; cudaStream_t s = newStream();
  cudaStreamBeginCapture(s, cudaStreamCaptureModeRelaxed); work(s); cudaStreamEndCapture(s, &g);
  return g;
}
static cudaGraph_t updating(float *d) { return captured([=](cudaStream_t s) { update<<<1, 64, 0, s>>>(d); }); }
static cudaGraphExec_t ready(cudaGraph_t g) { cudaGraphExec_t x; cudaGraphInstantiate(&x, g, 0); return x; }
static cudaGraph_t empty() { cudaGraph_t g; cudaGraphCreate(&g, 0); return g; }
struct Launch {
  float *data; void *arguments[1] = {&data}; cudaKernelNodeParams params = {};
  explicit Launch(float *d) : data(d) { params.func = (void *)update; params.kernelParams = arguments; }
};
static cudaGraphNode_t addUpdate(cudaGraph_t g, float *d, cudaGraphNode_t *after = nullptr) {
  cudaGraphNode_t node; Launch launch(d);
  cudaGraphAddKernelNode(&node, g, after, after ? 1 : 0, &launch.params);
  return node;
}
void patch(cudaGraphExec_t);

// Lifetimes.
void released() { float *d = deviceFloats(64); cudaGraphExec_t x = ready(updating(d)); cudaFree(d); cudaGraphLaunch(x, 0); } // expect: memspace-use-after-free "kernel 'update'"
void releasedLast() { float *d = deviceFloats(64); cudaGraphExec_t x = ready(updating(d)); cudaGraphLaunch(x, 0); cudaFree(d); }
float *reallocated() { float *d = deviceFloats(64); cudaGraphExec_t x = ready(updating(d)); cudaFree(d); d = deviceFloats(128); cudaGraphLaunch(x, 0); return d; } // expect: memspace-use-after-free
float *updated() {
  float *d = deviceFloats(64); cudaGraphExec_t x = ready(updating(d)); cudaFree(d); d = deviceFloats(128);
  cudaGraphExecUpdateResultInfo result; cudaGraphExecUpdate(x, updating(d), &result);
  cudaGraphLaunch(x, 0); return d;
}
void patchedOutOfSight() { float *d = deviceFloats(64); cudaGraphExec_t x = ready(updating(d)); cudaFree(d); patch(x); cudaGraphLaunch(x, 0); }
static cudaGraph_t uploadingLocal(float *d) { float values[4] = {}; return captured([&](cudaStream_t s) { cudaMemcpyAsync(d, values, 16, H2D, s); }); }
void outOfScope(float *d) { cudaGraphLaunch(ready(uploadingLocal(d)), 0); } // expect: memspace-use-after-free
void inScope(float *d) {
  std::vector<float> values(4);
  cudaGraphLaunch(ready(captured([&](cudaStream_t s) { cudaMemcpyAsync(d, values.data(), 16, H2D, s); })), 0);
  cudaDeviceSynchronize();
}
void ownMemory() {
  cudaGraphExec_t x = ready(captured([](cudaStream_t s) { float *d; cudaMallocAsync(&d, 256, s); produce<<<1, 64, 0, s>>>(d); cudaFreeAsync(d, s); }));
  cudaGraphLaunch(x, 0); cudaGraphLaunch(x, 0);
}

// Nodes.
void nodeReleased() { float *d = deviceFloats(64); cudaGraph_t g = empty(); addUpdate(g, d); cudaFree(d); cudaGraphLaunch(ready(g), 0); } // expect: memspace-use-after-free
void executableSet(float *e) {
  float *d = deviceFloats(64); cudaGraph_t g = empty(); cudaGraphNode_t node = addUpdate(g, d); cudaGraphExec_t x = ready(g);
  cudaFree(d); Launch launch(e); cudaGraphExecKernelNodeSetParams(x, node, &launch.params); cudaGraphLaunch(x, 0);
}
void setInTime(float *e) {
  float *d = deviceFloats(64); cudaGraph_t g = empty(); cudaGraphNode_t node = addUpdate(g, d);
  cudaFree(d); Launch launch(e); cudaGraphKernelNodeSetParams(node, &launch.params); cudaGraphLaunch(ready(g), 0);
}
void setTooLate(float *e) {
  float *d = deviceFloats(64); cudaGraph_t g = empty(); cudaGraphNode_t node = addUpdate(g, d); cudaGraphExec_t x = ready(g);
  cudaFree(d); Launch launch(e); cudaGraphKernelNodeSetParams(node, &launch.params);
  cudaGraphLaunch(x, 0); // expect: memspace-use-after-free
}
void child() { float *d = deviceFloats(64); cudaGraph_t g = empty(); cudaGraphNode_t node; cudaGraphAddChildGraphNode(&node, g, nullptr, 0, updating(d)); cudaFree(d); cudaGraphLaunch(ready(g), 0); } // expect: memspace-use-after-free
void noEdge(float *d) {
  cudaGraph_t g = empty(); cudaGraphNode_t fill; addUpdate(g, d);
  cudaMemsetParams zeros = {}; zeros.dst = d; zeros.elementSize = 4; zeros.width = 64; zeros.height = 1;
  cudaGraphAddMemsetNode(&fill, g, nullptr, 0, &zeros); // expect: memspace-stream-race "another node"
  cudaGraphLaunch(ready(g), 0);
}
void chained(float *d, float *e) { cudaGraph_t g = empty(); cudaGraphNode_t node = addUpdate(g, d); node = addUpdate(g, e, &node); addUpdate(g, d, &node); cudaGraphLaunch(ready(g), 0); }
void edgeAddedLater(float *d) {
  cudaGraph_t g = empty(); cudaGraphNode_t first = addUpdate(g, d), second = addUpdate(g, d);
#if CUDART_VERSION >= 13000
  cudaGraphAddDependencies(g, &second, &first, nullptr, 1);
#else
  cudaGraphAddDependencies(g, &second, &first, 1);
#endif
  cudaGraphLaunch(ready(g), 0);
}

// Order.
void branches(float *d) {
  cudaStream_t side = newStream();
  captured([=](cudaStream_t s) {
    cudaStreamWaitEvent(side, recorded(s)); produce<<<1, 64, 0, s>>>(d);
    update<<<1, 64, 0, side>>>(d); // expect: memspace-stream-race
    cudaStreamWaitEvent(s, recorded(side));
  });
}
void capturedIsNotRun(float *d) { updating(d); update<<<1, 64, 0, newStream()>>>(d); }
void afterLaunch(float *d) { cudaGraphLaunch(ready(updating(d)), newStream()); produce<<<1, 64, 0, newStream()>>>(d); } // expect: memspace-stream-race
void beforeLaunch(float *d) { cudaGraphExec_t x = ready(updating(d)); produce<<<1, 64, 0, newStream()>>>(d); cudaGraphLaunch(x, newStream()); } // expect: memspace-stream-race
void oneGraphTwice(float *d) { cudaGraphExec_t x = ready(updating(d)); cudaGraphLaunch(x, newStream()); cudaGraphLaunch(x, newStream()); }
static cudaGraphExec_t downloading(float *h, float *d) { return ready(captured([=](cudaStream_t s) { cudaMemcpyAsync(h, d, 256, D2H, s); })); }
float *hostReads(float *d) { float *h = pinnedFloats(64); cudaGraphLaunch(downloading(h, d), 0); sink = *h; return h; } // expect: memspace-unsynchronized-access
float *hostWaits(float *d) { float *h = pinnedFloats(64); cudaGraphLaunch(downloading(h, d), 0); cudaStreamSynchronize(0); sink = *h; return h; }
float *externalEvent(float *d) {
  float *h = pinnedFloats(64); cudaEvent_t done; cudaEventCreate(&done);
  cudaGraphLaunch(ready(captured([=](cudaStream_t s) { cudaMemcpyAsync(h, d, 256, D2H, s); cudaEventRecordWithFlags(done, s, cudaEventRecordExternal); })), 0);
  cudaEventSynchronize(done); sink = *h; return h;
}
