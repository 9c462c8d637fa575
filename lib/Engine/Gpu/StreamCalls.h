// Applies the effects that create and order streams, events, captures and graphs, to one path.

#ifndef MEMSPACE_ENGINE_GPU_STREAMCALLS_H
#define MEMSPACE_ENGINE_GPU_STREAMCALLS_H

#include "Engine/Gpu/ApiCall.h"

namespace memspace::engine {

class StreamCall {
public:
  StreamCall(ApiCall &Api, const model::Effect &E, State &S)
      : Api(Api), Store(Api.Store), Streams(Api.Machine.Streams), Pending(Store, S), E(E), S(S) {}

  void apply();
  /// What an effect of any kind means for the order of work, before and after it is applied.
  void before();
  void after();

private:
  Value read(const model::Slot &From) { return Api.read(S, From); }
  Lane stream() { return Api.stream(E, S); }
  /// Visits each of Count handles in an array, or one unknown handle that stands for them all.
  void forEach(model::Slot First, llvm::function_ref<void(Value, int64_t)> Visit);
  /// Whether the call is one of CUDA's own, which a capture may forbid.
  bool isCuda() const;
  ObjectId create(uint32_t Flags = 0);
  void createStream();
  void wait();
  void release();
  void applyToGraph();

  ApiCall &Api;
  Memory &Store;
  Scheduler &Streams;
  Queues Pending;
  const model::Effect &E;
  State &S;
};

} // namespace memspace::engine

#endif // MEMSPACE_ENGINE_GPU_STREAMCALLS_H
