#include "Faults.h"

#include <cuda_runtime_api.h>

#include <map>
#include <mutex>

namespace faults {

struct Counter {
  unsigned Calls = 0, FailingCall = 0;
};

static std::mutex Lock;
static std::map<std::string, Counter> Counters;
std::atomic<int> LiveEvents, LiveHostBlocks;

void failAt(const std::string &Function, unsigned Nth) {
  const std::lock_guard Held(Lock);
  Counters[Function].FailingCall = Counters[Function].Calls + Nth;
}

unsigned calls(const std::string &Function) {
  const std::lock_guard Held(Lock);
  return Counters[Function].Calls;
}

void reset() {
  const std::lock_guard Held(Lock);
  Counters.clear();
}

static bool countAndFail(const char *Function) {
  const std::lock_guard Held(Lock);
  Counter &Count = Counters[Function];
  return ++Count.Calls == Count.FailingCall;
}

} // namespace faults

#define WRAP(Function, Parameters, Arguments, OnSuccess)                                           \
  extern "C" cudaError_t __real_##Function Parameters;                                             \
  extern "C" cudaError_t __wrap_##Function Parameters {                                            \
    const cudaError_t Status =                                                                     \
        faults::countAndFail(#Function) ? cudaErrorUnknown : __real_##Function Arguments;          \
    if (Status == cudaSuccess) {                                                                   \
      OnSuccess;                                                                                   \
    }                                                                                              \
    return Status;                                                                                 \
  }

// clang-format off
WRAP(cudaHostAlloc, (void **Block, size_t Bytes, unsigned Flags), (Block, Bytes, Flags), ++faults::LiveHostBlocks)
WRAP(cudaFreeHost, (void *Block), (Block), --faults::LiveHostBlocks)
WRAP(cudaEventCreateWithFlags, (cudaEvent_t *Event, unsigned Flags), (Event, Flags), ++faults::LiveEvents)
WRAP(cudaEventDestroy, (cudaEvent_t Event), (Event), --faults::LiveEvents)
WRAP(cudaEventRecord, (cudaEvent_t Event, cudaStream_t On), (Event, On), )
WRAP(cudaEventQuery, (cudaEvent_t Event), (Event), )
WRAP(cudaStreamSynchronize, (cudaStream_t On), (On), )
WRAP(cudaMemcpy, (void *To, const void *From, size_t Bytes, cudaMemcpyKind Kind), (To, From, Bytes, Kind), )
WRAP(cudaMemcpyAsync, (void *To, const void *From, size_t Bytes, cudaMemcpyKind Kind, cudaStream_t On), (To, From, Bytes, Kind, On), )
