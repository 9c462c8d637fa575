// Streams and events. Work stays queued until something waits for it, or asks about it twice.
#include "State.h"

#include <utility>

using namespace standin;

namespace {

/// Whether work on one stream waits for earlier work on the other.
bool areOrdered(const CUstream_st *A, const CUstream_st *B) {
  const CUstream_st *Default = &A->Context->DefaultStream;
  return A == B || (A->Context == B->Context && !A->NonBlocking && !B->NonBlocking &&
                    (A == Default || B == Default));
}

cudaError_t poll(std::uint64_t Id) {
  const auto Found = state().Queue.find(Id);
  if (Found != state().Queue.end() && !std::exchange(Found->second.Polled, true))
    return cudaErrorNotReady;
  finish(Id);
  return cudaSuccess;
}

cudaError_t onStream(const char *Name, cudaStream_t Handle,
                     const std::function<cudaError_t(CUstream_st *)> &Body) {
  return runtimeCall(Name, [&] {
    bindContext();
    CUstream_st *Stream = findStream(Handle);
    return Stream ? Body(Stream) : cudaErrorInvalidResourceHandle;
  });
}

cudaError_t onEvent(const char *Name, cudaEvent_t Event, const std::function<cudaError_t()> &Body) {
  return runtimeCall(Name, [&] {
    bindContext();
    return state().Events.count(Event) ? Body() : cudaErrorInvalidResourceHandle;
  });
}

} // namespace

CUstream_st *standin::findStream(cudaStream_t Handle) {
  if (!Handle || Handle == cudaStreamLegacy || Handle == cudaStreamPerThread)
    return &bindContext()->DefaultStream;
  return state().Streams.count(Handle) ? Handle : nullptr;
}

std::uint64_t standin::enqueue(CUstream_st *Stream, std::function<void()> Run) {
  state().Queue.emplace(++state().LastWork, Work{Stream, std::move(Run)});
  return state().LastWork;
}

void standin::finish(std::uint64_t Id) {
  auto Node = state().Queue.extract(Id);
  if (!Node)
    return;
  for (auto It = state().Queue.begin(); It != state().Queue.end() && It->first < Id;) {
    const std::uint64_t Earlier = It->first;
    if (areOrdered(It->second.Stream, Node.mapped().Stream))
      finish(Earlier);
    It = state().Queue.upper_bound(Earlier);
  }
  guardManaged(false);
  Node.mapped().Run();
  guardManaged(state().ExclusiveKernels > 0);
}

void standin::finishStream(CUstream_st *Stream) {
  finish(enqueue(Stream, [] {}));
}

void standin::finishContext(CUctx_st *Context) {
  finishStream(&Context->DefaultStream);
  for (auto It = state().Queue.begin(); It != state().Queue.end();) {
    const std::uint64_t Id = It->first;
    if (It->second.Stream->Context == Context)
      finish(Id);
    It = state().Queue.upper_bound(Id);
  }
}

cudaError_t cudaStreamCreateWithPriority(cudaStream_t *Out, unsigned Flags, int) {
  return runtimeCall(__func__, [=] {
    *Out = &state().AllStreams.emplace_back(
        CUstream_st{bindContext(), Flags == cudaStreamNonBlocking});
    state().Streams.insert(*Out);
    return cudaSuccess;
  });
}
cudaError_t cudaStreamCreateWithFlags(cudaStream_t *Out, unsigned Flags) {
  return cudaStreamCreateWithPriority(Out, Flags, 0);
}
cudaError_t cudaStreamCreate(cudaStream_t *Out) { return cudaStreamCreateWithFlags(Out, 0); }

cudaError_t cudaStreamDestroy(cudaStream_t Handle) {
  return onStream(__func__, Handle, [=](CUstream_st *) {
    return state().Streams.erase(Handle) ? cudaSuccess : cudaErrorInvalidResourceHandle;
  });
}
cudaError_t cudaStreamSynchronize(cudaStream_t Handle) {
  return onStream(__func__, Handle, [](CUstream_st *Stream) {
    finishStream(Stream);
    return cudaSuccess;
  });
}
cudaError_t cudaStreamQuery(cudaStream_t Handle) {
  return onStream(__func__, Handle, [](CUstream_st *Stream) {
    std::uint64_t Last = 0;
    for (const auto &[Id, Queued] : state().Queue)
      if (Queued.Stream == Stream)
        Last = Id;
    return poll(Last);
  });
}
cudaError_t cudaStreamWaitEvent(cudaStream_t Handle, cudaEvent_t Event, unsigned) {
  return onStream(__func__, Handle, [=](CUstream_st *Stream) {
    if (!state().Events.count(Event))
      return cudaErrorInvalidResourceHandle;
    enqueue(Stream, [Id = Event->Work] { finish(Id); });
    return cudaSuccess;
  });
}

cudaError_t cudaEventCreateWithFlags(cudaEvent_t *Out, unsigned) {
  return runtimeCall(__func__, [=] {
    *Out = new CUevent_st{bindContext(), 0};
    state().Events.insert(*Out);
    return cudaSuccess;
  });
}
cudaError_t cudaEventDestroy(cudaEvent_t Event) {
  return onEvent(__func__, Event, [=] {
    state().Events.erase(Event);
    delete Event;
    return cudaSuccess;
  });
}
cudaError_t cudaEventRecord(cudaEvent_t Event, cudaStream_t Handle) {
  return onStream(__func__, Handle, [=](CUstream_st *Stream) {
    if (!state().Events.count(Event) || Event->Context != Stream->Context)
      return cudaErrorInvalidResourceHandle;
    Event->Work = enqueue(Stream, [] {});
    return cudaSuccess;
  });
}
cudaError_t cudaEventSynchronize(cudaEvent_t Event) {
  return onEvent(__func__, Event, [=] {
    finish(Event->Work);
    return cudaSuccess;
  });
}
cudaError_t cudaEventQuery(cudaEvent_t Event) {
  return onEvent(__func__, Event, [=] { return poll(Event->Work); });
}
/// A millisecond passes with each piece of work.
cudaError_t cudaEventElapsedTime(float *Out, cudaEvent_t Start, cudaEvent_t End) {
  return onEvent(__func__, End, [=] {
    *Out = static_cast<float>(End->Work - Start->Work);
    return state().Queue.count(End->Work) ? cudaErrorNotReady : cudaSuccess;
  });
}

cudaError_t cudaLaunchKernel(const void *, dim3, dim3, void **, size_t, cudaStream_t Handle) {
  return onStream(__func__, Handle, [](CUstream_st *Stream) {
    state().LaunchDevice = bindContext()->Device;
    if (!state().ConcurrentManagedAccess) {
      ++state().ExclusiveKernels;
      guardManaged(true);
      enqueue(Stream, [] { --state().ExclusiveKernels; });
    }
    return Stream->Context == bindContext() ? cudaSuccess : cudaErrorInvalidResourceHandle;
  });
}

cudaError_t cudaLaunchHostFunc(cudaStream_t Handle, cudaHostFn_t Function, void *Data) {
  return onStream(__func__, Handle, [=](CUstream_st *Stream) {
    enqueue(Stream, [=] { Function(Data); });
    return cudaSuccess;
  });
}
