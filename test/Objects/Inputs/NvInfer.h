// As much of TensorRT's interface as the tests use. Its methods are inline, and hand on to the library.
#pragma once
#include <cuda_runtime_api.h>

namespace nvinfer1 {
struct Library { virtual bool call(...) = 0; };
struct IExecutionContext {
  virtual ~IExecutionContext();
  bool executeV2(void *const *bindings) { return library->call(bindings); }
  bool enqueueV2(void *const *bindings, cudaStream_t stream, cudaEvent_t *consumed) { return library->call(bindings); }
  bool setTensorAddress(const char *name, void *data) { return library->call(data); }
  bool setOutputTensorAddress(const char *name, void *data) { return library->call(data); }
  bool setInputConsumedEvent(cudaEvent_t event) { return library->call(event); }
  bool enqueueV3(cudaStream_t stream) { return library->call(stream); }
  Library *library;
};
struct ICudaEngine {
  IExecutionContext *createExecutionContext();
  const char *getIOTensorName(int index) const;
  bool isShapeInferenceIO(const char *name) const;
};
struct PluginTensorDesc;
struct IPluginV2DynamicExt {
  virtual int enqueue(const PluginTensorDesc *, const PluginTensorDesc *, const void *const *, void *const *, void *, cudaStream_t) noexcept = 0;
};
} // namespace nvinfer1
