// What every call goes through: the lock, the log, requested failures and the last error.
#include "State.h"

#include <cstdio>
#include <cstdlib>
#include <utility>

using namespace standin;

namespace {

struct Control {
  bool Armed = false;
  std::string Name, Hit;
  std::size_t Skip = 0;
  cudaError_t Code = cudaSuccess;
  std::vector<std::string> Calls;
  bool Unloaded = false;
};

// Never destroyed, because static owners call in after exit has begun.
Control &control() {
  static Control *const Instance = [] {
    std::atexit([] { control().Unloaded = true; });
    return new Control;
  }();
  return *Instance;
}

thread_local cudaError_t LastError = cudaSuccess;

cudaError_t dispatch(const char *Name, const std::function<cudaError_t()> &Body) {
  const std::lock_guard Guard(state().Lock);
  Control &C = control();
  C.Calls.emplace_back(Name);
  if (C.Armed && (C.Name.empty() || C.Name == Name) && C.Skip-- == 0) {
    C.Armed = false;
    C.Hit = Name;
    return C.Code;
  }
  return Body();
}

} // namespace

State &standin::state() {
  static State *const Instance = new State;
  return *Instance;
}

cudaError_t standin::runtimeCall(const char *Name, const std::function<cudaError_t()> &Body) {
  if (control().Unloaded)
    return cudaErrorCudartUnloading;
  const cudaError_t Status = dispatch(Name, Body);
  if (Status != cudaSuccess && Status != cudaErrorNotReady)
    LastError = Status;
  return Status;
}

cudaError_t standin::driverCall(const char *Name, const std::function<cudaError_t()> &Body) {
  if (control().Unloaded) {
    std::fprintf(stderr, "%s was called after the runtime was unloaded\n", Name);
    std::abort();
  }
  return dispatch(Name, Body);
}

void standin::failCall(const std::string &Name, std::size_t Skip, cudaError_t Code) {
  const std::lock_guard Guard(state().Lock);
  Control &C = control();
  C.Armed = true;
  C.Name = Name;
  C.Skip = Skip;
  C.Code = Code;
  C.Hit.clear();
}

std::string standin::stopFailing() {
  const std::lock_guard Guard(state().Lock);
  control().Armed = false;
  return std::exchange(control().Hit, {});
}

std::vector<std::string> standin::takeCalls() {
  const std::lock_guard Guard(state().Lock);
  return std::exchange(control().Calls, {});
}

std::size_t standin::liveBlocks() {
  const std::lock_guard Guard(state().Lock);
  return state().Blocks.size() + state().Arrays.size();
}

std::size_t standin::liveHandles() {
  const std::lock_guard Guard(state().Lock);
  return state().Streams.size() + state().Events.size() + state().Pools.size();
}

void standin::setConcurrentManagedAccess(bool Concurrent) {
  state().ConcurrentManagedAccess = Concurrent;
}

unsigned standin::hostFlags(const void *Address) { return findBlock(Address)->Flags; }
int standin::lastLaunchDevice() { return state().LaunchDevice; }

cudaError_t cudaPeekAtLastError() {
  return control().Unloaded ? cudaErrorCudartUnloading : LastError;
}
cudaError_t cudaGetLastError() {
  const cudaError_t Status = cudaPeekAtLastError();
  LastError = cudaSuccess;
  return Status;
}

const char *cudaGetErrorName(cudaError_t Code) {
  switch (Code) {
  case cudaErrorInvalidValue:
    return "cudaErrorInvalidValue";
  case cudaErrorMemoryAllocation:
    return "cudaErrorMemoryAllocation";
  default:
    return "cudaErrorUnknown";
  }
}
const char *cudaGetErrorString(cudaError_t Code) {
  return Code == cudaErrorMemoryAllocation ? "out of memory" : "the stand-in refused the call";
}
