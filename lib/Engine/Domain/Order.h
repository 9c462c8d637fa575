// What one path knows of the GPU's work: what is still queued, what is certain to come after it,
// and what graphs hold. Gpu/Queues.h has the rules that change it.

#ifndef MEMSPACE_ENGINE_DOMAIN_ORDER_H
#define MEMSPACE_ENGINE_DOMAIN_ORDER_H

#include "Engine/Domain/Value.h"
#include "Link/Program.h"
#include <memory>

namespace memspace::engine {

/// A stream, an event or a graph's node: a point that comes after some work.
struct Lane {
  enum KindType : uint8_t {
    Unknown,   ///< It may be any other. Id is the symbol of its handle, or zero.
    Handle,    ///< A stream, an event or an executable graph. Id is its object.
    Node,      ///< Id is its object.
    Legacy,    ///< Id is one more than the device, or zero if that is not known.
    PerThread, ///< Id is the birth of the thread.
    Given,     ///< A parameter of a function with no caller in sight. Id is its symbol.
    Current,   ///< The current stream of a framework.
    Own,       ///< One that a library keeps to itself.
    Host,      ///< Not a stream: the host does the work at once.
  };
  KindType Kind = Unknown;
  uint32_t Id = 0;

  bool isDefault() const { return Kind == Legacy || Kind == PerThread; }
  bool isCallers() const { return Kind == Given || Kind == Current; }
  bool mustBe(Lane Other) const { return *this == Other && (Kind != Unknown || Id != 0); }
  bool mayBe(Lane Other) const {
    if (Kind == Unknown || Other.Kind == Unknown || (isCallers() && Other.isCallers()))
      return true;
    return Kind == Other.Kind && (Id == Other.Id || (Kind == Legacy && (Id == 0 || Other.Id == 0)));
  }
  friend bool operator==(Lane A, Lane B) { return A.Kind == B.Kind && A.Id == B.Id; }
  friend bool operator!=(Lane A, Lane B) { return !(A == B); }
};

/// What an operation does with one object.
struct MemoryUse {
  enum ExtentType : uint8_t {
    Somewhere, ///< It is not known which bytes.
    Range,     ///< Bytes from Offset on, or at least one if their number is not known.
    Whole,
  };
  ObjectId Memory = 0;
  Value Offset = Value::integer(0), Bytes;
  ExtentType Extent = Range;
  bool Writes = false, IsAtomic = false;
  bool IsShared = false; ///< The host can reach the memory while the operation is queued.
  llvm::StringRef Text;

  friend bool operator==(const MemoryUse &A, const MemoryUse &B) {
    return A.Memory == B.Memory && A.Offset == B.Offset && A.Bytes == B.Bytes &&
           A.Extent == B.Extent && A.Writes == B.Writes;
  }
};

struct KernelCall;

/// One piece of work. Paths and graphs share it, so it does not change once it is submitted.
struct Task {
  enum KindType : uint8_t {
    Transfer, ///< A copy, a fill or a library call.
    Kernel,
    Callback,
    Allocation,
    Release,
    Inputs, ///< Whatever a framework has queued on its current stream before it made the call.
  };
  KindType Kind = Transfer;
  llvm::StringRef Name;
  const link::Site *Where = nullptr;
  model::Api Api = model::Api::Runtime;
  Time Birth = 0;
  /// Of a kernel, only the uses of memory that the host can reach. Gpu/Footprints.h has the rest.
  llvm::SmallVector<MemoryUse, 2> Uses = {};
  /// The same object for launches with the same arguments.
  std::shared_ptr<KernelCall> Call = nullptr;
  bool BlocksLaunch = false; ///< The host waits for a graph that holds it.

  bool shares(ObjectId Id) const;
  bool sharesAny() const;
  bool isLike(const Task &Other) const;
};

using TaskRef = std::shared_ptr<const Task>;

/// Queued work that an access by the host certainly meets.
struct HostConflict {
  const Task *With = nullptr;
  bool Writes = false;

  explicit operator bool() const { return With != nullptr; }
};

/// An operation in its place. This is a vector clock turned round: instead of each lane listing
/// the work before it, each piece of work lists the lanes after it.
struct Work {
  TaskRef Does; ///< Null for the entry that stands for a graph's node itself.
  Lane Stream;
  llvm::SmallVector<Lane, 4> Before; ///< Its own stream is the first.
  Value Device = {};
  /// Joined paths agree about its use of the host's memory, and about no more.
  bool IsInexact = false;

  bool mayPrecede(Lane Later) const;
  void precede(Lane Later);
};

struct Graph {
  ObjectId Handle = 0;
  std::vector<Work> Nodes;
  llvm::SmallVector<Lane, 2> Events; ///< That a launch may record.
  bool MayWait = false;              ///< For work outside it.
  bool IsCopy = false;               ///< A change to a node of the original does not reach it.
};

struct Capture {
  Lane Origin;
  const link::Site *Began = nullptr;
  Time Birth = 0, Thread = 0;
  bool IsStrict = false;   ///< Its mode is known not to be the relaxed one.
  bool IsDoubtful = false; ///< Code that was not followed may have ended it, or added to it.
  bool IsBroken = false;   ///< A forbidden call was made, so it yields no graph.
  llvm::SmallVector<Lane, 4> Members = {}; ///< Its streams and events.
  Graph Recorded = {};
};

/// The latest run of an asynchronous copy of pageable memory, which blocks the host.
struct StagedCopy {
  const link::Site *Where = nullptr;
  ObjectId Stream = 0;
  bool IsPending = true; ///< The host has not asked to wait since.
  bool HeldUpOtherStream = false;
};

/// A host function that a stream calls. It is run where it is queued.
struct RunningCallback {
  Lane Stream;
  bool IsCaptured = false; ///< Then it runs after work that has not been queued yet.
  Task Does;
};

struct Order {
  std::vector<Work> Queued; ///< What the host has not waited for, oldest first.
  std::vector<StagedCopy> Staged;
  /// The results of queries, with the stream or event that each asks about.
  std::vector<std::pair<SymbolId, Lane>> Queries;
  std::vector<Capture> Captures;
  std::vector<std::shared_ptr<const Graph>> Graphs;
  /// The variables and containers that have gone while a graph held their address.
  std::vector<std::pair<ObjectId, const link::Site *>> Ended;
  std::vector<RunningCallback> Callbacks; ///< At most one.
  /// When the running thread may last have heard from another, or told it something.
  Time LastHandover = 0;
  Value CaptureMode = Value::integer(0); ///< The thread's own.
  bool CurrentStreamIsLost = false;

  /// Whether queued work uses memory that the host can reach.
  bool shares(ObjectId Id) const;
  /// Whether the host's accesses to the object matter.
  bool watches(ObjectId Id) const { return !Callbacks.empty() || shares(Id); }
  /// Whether the end of a variable may matter.
  bool holdsHostMemory() const;
  /// Whether more turns of a loop may meet what earlier ones have left running.
  bool isBusy() const;
  bool polls(SymbolId Result) const;

  enum class Distance : uint8_t {
    None,
    OnDevice, ///< A join could hide a race between streams.
    OnHost,   ///< It could hide a fault of the host's.
  };
  Distance distanceTo(const Order &Other) const;
  /// Keeps the work that is queued on both paths, before all that either has put after it.
  void join(const Order &Other);
  void rename(ObjectId From, ObjectId To);
};

} // namespace memspace::engine

#endif // MEMSPACE_ENGINE_DOMAIN_ORDER_H
