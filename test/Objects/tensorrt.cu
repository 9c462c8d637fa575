// The library's headers are absent in the first run. The others have declarations like theirs.
// RUN: rm -rf %t && mkdir -p %t/.git && cp %s %t && %verify %t/tensorrt.cu
// RUN: %verify %s -- -isystem %S/Inputs
// RUN: %verify %s -- -I%S/Inputs
#include <NvInfer.h>
#include <cstring>
#include <vector>

using nvinfer1::IExecutionContext;
float sink;

void hostBinding(IExecutionContext *context, float *in) {
  float out[8];
  void *bindings[] = {in, out};
  context->executeV2(bindings); // expect: memspace-host-kernel-arg
}
void hostBindingInVector(nvinfer1::ICudaEngine &engine, float *in, float *mask, cudaStream_t stream) {
  auto context = engine.createExecutionContext();
  std::vector<float> out(8);
  std::vector<void *> bindings{in, mask, out.data()};
  context->enqueueV2(bindings.data(), stream, nullptr); // expect: memspace-host-kernel-arg
}
struct Buffers {
  void *bindings[2];
  float *onHost;
};
void hostPointerBesideBindings(IExecutionContext *context, float *in, float *out) {
  float result[8];
  Buffers all{{in, out}, result};
  context->executeV2(all.bindings);
}
void hostAddress(IExecutionContext *context, cudaStream_t stream) {
  std::vector<float> in(8);
  context->setTensorAddress("in", in.data()); // expect: memspace-host-kernel-arg
  context->enqueueV3(stream);
}

void releasedBinding(IExecutionContext *context, cudaStream_t stream) {
  void *in;
  cudaMalloc(&in, 32);
  context->setTensorAddress("in", in);
  cudaFree(in);
  context->enqueueV3(stream); // expect: memspace-use-after-free
}
void replacedBinding(nvinfer1::ICudaEngine &engine, IExecutionContext *context, cudaStream_t stream) {
  void *first, *second;
  cudaMalloc(&first, 32);
  cudaMalloc(&second, 64);
  context->setTensorAddress("in", first);
  context->setTensorAddress(engine.getIOTensorName(0), second);
  cudaFree(first);
  context->enqueueV3(stream);
  cudaFree(second);
}

void uploadNotAwaited(IExecutionContext *context, void **bindings, const float *image) {
  cudaStream_t stream;
  cudaStreamCreate(&stream);
  cudaMemcpyAsync(bindings[0], image, 32, cudaMemcpyHostToDevice, stream);
  context->executeV2(bindings); // expect: memspace-stream-race
}
void uploadAwaited(IExecutionContext *context, void **bindings, const float *image) {
  cudaStream_t stream;
  cudaStreamCreate(&stream);
  cudaMemcpyAsync(bindings[0], image, 32, cudaMemcpyHostToDevice, stream);
  cudaStreamSynchronize(stream);
  context->executeV2(bindings);
}
void otherStream(IExecutionContext *context, void *in, const float *image) {
  cudaStream_t copies, work;
  cudaStreamCreate(&copies);
  cudaStreamCreate(&work);
  context->setTensorAddress("in", in);
  cudaMemcpyAsync(in, image, 32, cudaMemcpyHostToDevice, copies);
  context->enqueueV3(work); // expect: memspace-stream-race
}
void sameStream(IExecutionContext *context, void **bindings, float *image, cudaStream_t stream) {
  cudaMemcpyAsync(bindings[0], image, 32, cudaMemcpyHostToDevice, stream);
  context->enqueueV2(bindings, stream, nullptr);
  cudaMemcpyAsync(image, bindings[1], 32, cudaMemcpyDeviceToHost, stream);
  cudaStreamSynchronize(stream);
}
void outputReadEarly(IExecutionContext *context, float *in, cudaStream_t stream) {
  float *out;
  cudaMallocManaged(&out, 32);
  void *bindings[] = {in, out};
  context->enqueueV2(bindings, stream, nullptr);
  sink = out[0]; // expect: memspace-unsynchronized-access
  cudaFree(out);
}
void outputCopiedEarly(IExecutionContext *context, float *in, float *out, float *result, cudaStream_t stream) {
  context->setTensorAddress("in", in);
  context->setOutputTensorAddress("out", out);
  context->enqueueV3(stream);
  cudaMemcpy(result, in, 32, cudaMemcpyDeviceToHost);
  cudaMemcpy(result, out, 32, cudaMemcpyDeviceToHost); // expect: memspace-stream-race
}
void outputAwaited(IExecutionContext *context, float *out, float *result, cudaStream_t stream) {
  context->setOutputTensorAddress("out", out);
  context->enqueueV3(stream);
  cudaStreamSynchronize(stream);
  cudaMemcpy(result, out, 32, cudaMemcpyDeviceToHost);
}

__global__ void step(const float *in, float *out, float *scratch) { out[0] = scratch[0] = in[0]; }

struct Peeking : nvinfer1::IPluginV2DynamicExt {
  int enqueue(const nvinfer1::PluginTensorDesc *, const nvinfer1::PluginTensorDesc *, const void *const *inputs,
              void *const *outputs, void *workspace, cudaStream_t stream) noexcept override {
    sink = *static_cast<const float *>(inputs[1]); // expect: memspace-device-deref
    std::memset(outputs[which], 0, 32); // expect: memspace-device-deref
    std::memset(workspace, 0, 32); // expect: memspace-device-deref
    return 0;
  }
  int which;
};
struct Launching : nvinfer1::IPluginV2DynamicExt {
  int enqueue(const nvinfer1::PluginTensorDesc *, const nvinfer1::PluginTensorDesc *, const void *const *inputs,
              void *const *outputs, void *workspace, cudaStream_t stream) noexcept override {
    step<<<1, 1, 0, stream>>>(static_cast<const float *>(inputs[0]), static_cast<float *>(outputs[0]),
                              static_cast<float *>(workspace));
    cudaMemcpyAsync(&sink, inputs[1], 4, cudaMemcpyDeviceToHost, stream);
    return 0;
  }
};
// Only an override has a contract.
struct Queue {
  int enqueue(int, int, const void *const *inputs, void *const *, void *, cudaStream_t stream) {
    cudaStreamSynchronize(stream);
    return *static_cast<const int *>(inputs[0]);
  }
};
int useQueue(Queue &queue, const void *const *inputs) { return queue.enqueue(0, 0, inputs, 0, 0, 0); }

// The engine's methods leave the counter alone, so each binding is known.
void uploadedElsewhere(nvinfer1::ICudaEngine &engine, IExecutionContext *context, const float *in) {
  void *bindings[2];
  for (int i = 0; i < 2; ++i)
    cudaMalloc(&bindings[i], strlen(engine.getIOTensorName(i)));
  cudaStream_t stream;
  cudaStreamCreate(&stream);
  cudaMemcpyAsync(bindings[0], in, 1, cudaMemcpyHostToDevice, stream);
  context->executeV2(bindings); // expect: memspace-stream-race
  cudaFree(bindings[0]);
  cudaFree(bindings[1]);
}

#define TWO_STREAMS \
  cudaStream_t infer, copy; \
  cudaStreamCreate(&infer); \
  cudaStreamCreate(&copy); \
  cudaEvent_t consumed; \
  cudaEventCreate(&consumed)
void refilledOnceConsumed(IExecutionContext *context, float *in, const float *next) {
  TWO_STREAMS;
  context->setTensorAddress("in", in);
  context->setInputConsumedEvent(consumed);
  context->enqueueV3(infer);
  cudaStreamWaitEvent(copy, consumed);
  cudaMemcpyAsync(in, next, 128, cudaMemcpyHostToDevice, copy);
}
void refilledAfterOwnEvent(IExecutionContext *context, float *in, float *out, const float *next) {
  TWO_STREAMS;
  void *bindings[] = {in, out};
  context->enqueueV2(bindings, infer, &consumed);
  cudaStreamWaitEvent(copy, consumed);
  cudaMemcpyAsync(in, next, 128, cudaMemcpyHostToDevice, copy);
}
void refilledTooSoon(IExecutionContext *context, float *in, float *out, const float *next) {
  TWO_STREAMS;
  void *bindings[] = {in, out};
  context->enqueueV2(bindings, infer, nullptr);
  cudaMemcpyAsync(in, next, 128, cudaMemcpyHostToDevice, copy); // expect: memspace-stream-race
}
