// Devices, contexts, and the driver's entry points.
#include "State.h"

#include <cstring>
#include <type_traits>

using namespace standin;

namespace {

thread_local CUctx_st *Current = nullptr;
thread_local int ChosenDevice = 0;

bool isDevice(int Device) { return Device >= 0 && Device < DeviceCount; }

CUctx_st *activePrimary(int Device) {
  CUctx_st &Primary = state().Primary[Device];
  Primary.Device = Device;
  if (!Primary.Id)
    Primary.Id = ++state().LastContextId;
  return &Primary;
}

template <class Object, class Predicate>
void destroyIf(std::set<Object *> &Live, Predicate Ends) {
  for (Object *Handle : std::set(Live)) {
    if (!Ends(Handle))
      continue;
    Live.erase(Handle);
    // Streams stay in `AllStreams`.
    if constexpr (!std::is_same_v<Object, CUstream_st>)
      delete Handle;
  }
}

cudaError_t destroy(CUctx_st *Context) {
  finishContext(Context);
  releaseBlocksOf(Context);
  const auto BelongsToIt = [=](const auto *Handle) { return Handle->Context == Context; };
  destroyIf(state().Streams, BelongsToIt);
  destroyIf(state().Events, BelongsToIt);
  destroyIf(state().Arrays, BelongsToIt);
  Context->Id = 0;
  return cudaSuccess;
}

template <class T, class U>
cudaError_t answer(T *Out, U Value) {
  *Out = Value;
  return cudaSuccess;
}

int cuCtxGetCurrent(CUctx_st **Out) {
  return driverCall(__func__, [=] { return answer(Out, Current); });
}
int cuCtxSetCurrent(CUctx_st *Context) {
  return driverCall(__func__, [=] { return answer(&Current, Context); });
}
int cuCtxGetId(CUctx_st *Context, unsigned long long *Out) {
  return driverCall(__func__, [=] {
    return Context->Id ? answer(Out, Context->Id) : cudaErrorContextIsDestroyed;
  });
}
int cuCtxGetApiVersion(CUctx_st *, unsigned *Out) {
  return driverCall(__func__, [=] { return answer(Out, 3020); });
}
int cuDeviceGet(int *Out, int Device) {
  return driverCall(
      __func__, [=] { return isDevice(Device) ? answer(Out, Device) : cudaErrorInvalidDevice; });
}
int cuDevicePrimaryCtxRetain(CUctx_st **Out, int Device) {
  return driverCall(__func__, [=] { return answer(Out, activePrimary(Device)); });
}
int cuDevicePrimaryCtxRelease(int) {
  return driverCall(__func__, [] { return cudaSuccess; });
}
int cuCtxCreate(CUctx_st **Out, void *, int, unsigned, int Device) {
  return driverCall(__func__, [=] {
    Current = &state().Created.emplace_back();
    Current->Device = Device;
    Current->Id = ++state().LastContextId;
    return answer(Out, Current);
  });
}
int cuCtxDestroy(CUctx_st *Context) {
  return driverCall(__func__, [=] {
    if (Current == Context)
      Current = nullptr;
    return destroy(Context);
  });
}
int cuStreamGetCtx(cudaStream_t Stream, CUctx_st **Out) {
  return driverCall(__func__, [=] {
    return findStream(Stream) ? answer(Out, findStream(Stream)->Context)
                              : cudaErrorInvalidResourceHandle;
  });
}
/// Only the context attribute.
int cuPointerGetAttribute(void *Out, int, unsigned long long Address) {
  return driverCall(__func__, [=] {
    // NOLINTNEXTLINE(performance-no-int-to-ptr): the driver takes addresses as integers.
    const Block *Found = findBlock(reinterpret_cast<const void *>(Address));
    return Found ? answer(static_cast<CUctx_st **>(Out), Found->Ordered ? nullptr : Found->Context)
                 : cudaErrorInvalidValue;
  });
}
int cuMemPoolDestroy(cudaMemPool_t Pool) {
  return driverCall(__func__, [=] {
    destroyIf(state().Pools, [=](cudaMemPool_t Other) { return Other == Pool; });
    return cudaSuccess;
  });
}

cudaError_t findEntryPoint(const char *Name, void **Out) {
#define ENTRY(Function)                                                                            \
  {                                                                                                \
    #Function, reinterpret_cast<void *>(Function)                                                  \
  }
  const std::pair<const char *, void *> Table[] = {ENTRY(cuCtxGetCurrent),
                                                   ENTRY(cuCtxSetCurrent),
                                                   ENTRY(cuCtxGetId),
                                                   ENTRY(cuCtxGetApiVersion),
                                                   ENTRY(cuDeviceGet),
                                                   ENTRY(cuDevicePrimaryCtxRetain),
                                                   ENTRY(cuDevicePrimaryCtxRelease),
                                                   ENTRY(cuCtxCreate),
                                                   ENTRY(cuCtxDestroy),
                                                   ENTRY(cuStreamGetCtx),
                                                   ENTRY(cuMemPoolDestroy),
                                                   ENTRY(cuPointerGetAttribute)};
#undef ENTRY
  *Out = nullptr;
  for (const auto &[Known, Function] : Table)
    if (std::strcmp(Known, Name) == 0)
      *Out = Function;
  return cudaSuccess;
}

} // namespace

CUctx_st *standin::bindContext() {
  if (!Current)
    Current = activePrimary(ChosenDevice);
  else if (Current == &state().Primary[Current->Device])
    activePrimary(Current->Device);
  return Current;
}

#if CUDART_VERSION >= 12050
cudaError_t cudaGetDriverEntryPointByVersion(const char *Name, void **Out, unsigned,
                                             unsigned long long,
                                             cudaDriverEntryPointQueryResult *) {
#else
cudaError_t cudaGetDriverEntryPoint(const char *Name, void **Out, unsigned long long,
                                    cudaDriverEntryPointQueryResult *) {
#endif
  return runtimeCall("cudaGetDriverEntryPoint", [=] { return findEntryPoint(Name, Out); });
}

cudaError_t cudaGetDeviceCount(int *Out) {
  return runtimeCall(__func__, [=] { return answer(Out, DeviceCount); });
}
cudaError_t cudaGetDevice(int *Out) {
  return runtimeCall(__func__,
                     [=] { return answer(Out, Current ? Current->Device : ChosenDevice); });
}
cudaError_t cudaSetDevice(int Device) {
  return runtimeCall(__func__, [=] {
    if (!isDevice(Device))
      return cudaErrorInvalidDevice;
    ChosenDevice = Device;
    return answer(&Current, activePrimary(Device));
  });
}
cudaError_t cudaInitDevice(int Device, unsigned, unsigned) {
  return runtimeCall(__func__, [=] {
    return isDevice(Device) && activePrimary(Device) ? cudaSuccess : cudaErrorInvalidDevice;
  });
}
cudaError_t cudaDeviceReset() {
  return runtimeCall(__func__, [] { return destroy(&state().Primary[bindContext()->Device]); });
}
cudaError_t cudaDeviceGetAttribute(int *Out, cudaDeviceAttr Which, int) {
  return runtimeCall(__func__, [=] {
    return answer(Out,
                  Which == cudaDevAttrConcurrentManagedAccess && state().ConcurrentManagedAccess);
  });
}
cudaError_t cudaDeviceSynchronize() {
  return runtimeCall(__func__, [] {
    finishContext(bindContext());
    return cudaSuccess;
  });
}
