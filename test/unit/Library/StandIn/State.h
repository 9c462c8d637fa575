// What the parts of the stand-in runtime share.
#ifndef MEMSPACE_TEST_UNIT_LIBRARY_STANDIN_STATE_H
#define MEMSPACE_TEST_UNIT_LIBRARY_STANDIN_STATE_H

#include "StandIn.h"

#include <cstdint>
#include <functional>
#include <list>
#include <map>
#include <mutex>
#include <set>

struct CUstream_st {
  struct CUctx_st *Context;
  bool NonBlocking;
};
struct CUctx_st {
  int Device = 0;
  unsigned long long Id = 0; ///< Zero while destroyed.
  CUstream_st DefaultStream{this, false};
};
struct CUevent_st {
  CUctx_st *Context;
  std::uint64_t Work;
};
struct CUmemPoolHandle_st {
  int Device;
};
struct cudaArray {
  CUctx_st *Context;
  cudaChannelFormatDesc Format;
  cudaExtent Extent;
  unsigned Flags;
  std::vector<char> Bytes;
};

namespace standin {

constexpr int DeviceCount = 2;
constexpr char Garbage = '\xCD';

enum class Kind { Device, Managed, Pinned, Registered };

struct Block {
  Kind What;
  std::size_t Size;
  char *Storage;       ///< The bytes, which is the host address if there is one.
  char *DeviceAddress; ///< Unreadable pages, for device and write-combined memory.
  CUctx_st *Context;
  unsigned Flags = 0;
  bool Ordered = false;
  cudaMemPool_t Pool = nullptr;
};

struct Work {
  CUstream_st *Stream;
  std::function<void()> Run;
  bool Polled = false;
};

struct State {
  std::recursive_mutex Lock;
  CUctx_st Primary[DeviceCount];
  std::list<CUctx_st> Created;
  unsigned long long LastContextId = 0;
  std::list<Block> Blocks;
  std::list<CUstream_st> AllStreams; ///< Destroyed ones too, since their work may still be queued.
  std::set<cudaStream_t> Streams;
  std::set<cudaEvent_t> Events;
  std::set<cudaMemPool_t> Pools;
  std::set<cudaArray_t> Arrays;
  std::map<std::uint64_t, Work> Queue;
  std::uint64_t LastWork = 0;
  int LaunchDevice = -1;
  bool ConcurrentManagedAccess = true;
  int ExclusiveKernels = 0; ///< Queued without concurrent managed access.
};
State &state();

/// Runs `Body` as the runtime's or the driver's call `Name`, unless that is to fail.
cudaError_t runtimeCall(const char *Name, const std::function<cudaError_t()> &Body);
cudaError_t driverCall(const char *Name, const std::function<cudaError_t()> &Body);

/// The thread's context, after giving it one as the runtime does.
CUctx_st *bindContext();
/// The stream that a handle stands for, or null.
CUstream_st *findStream(cudaStream_t Handle);
/// The block that holds `Address`, by either of its addresses, or null.
Block *findBlock(const void *Address);
/// Where the stand-in keeps the byte at `Address`.
char *storageOf(const void *Address);
/// All but memory from a pool.
void releaseBlocksOf(CUctx_st *Context);
/// Makes the host fault on all managed memory, or no longer.
void guardManaged(bool Guarded);

std::uint64_t enqueue(CUstream_st *Stream, std::function<void()> Run);
/// Does a piece of work, if it is still queued, after all that it must follow.
void finish(std::uint64_t Id);
void finishStream(CUstream_st *Stream);
void finishContext(CUctx_st *Context);

} // namespace standin

#endif
