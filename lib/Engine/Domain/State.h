// All that is known on one path through the program.

#ifndef MEMSPACE_ENGINE_DOMAIN_STATE_H
#define MEMSPACE_ENGINE_DOMAIN_STATE_H

#include "Engine/Domain/Marks.h"
#include "Engine/Domain/Order.h"
#include "Engine/Domain/Symbols.h"
#include "Flow/Inference.h"
#include "Link/Program.h"
#include "llvm/ADT/IntrusiveRefCntPtr.h"

namespace memspace::engine {

using namespace link;
using model::Space;

/// Some bytes of an object: one scalar, or a run that is all zero, undefined or unknown.
struct Cell {
  int64_t Offset = 0;
  int64_t Size = 0;
  bool IsRun = false;
  Value Content;
  uint16_t Field = 0;  ///< The member of a class as which it was stored, if that is known.
  uint32_t Member = 0; ///< That of the address at which it was stored.

  int64_t end() const { return Offset + Size; }
};

/// A scalar that was stored at an unknown index.
struct LooseCell {
  Value Offset;
  int64_t Size = 0;
  Value Content;
  uint16_t Field = 0;
  uint32_t Member = 0;
};

enum class Life : uint8_t {
  Live,
  Released,  ///< For a mapping, unmapped.
  Orphaned,  ///< Its context is gone.
  Cancelled, ///< Its allocation failed.
  Uncertain,
};

/// What can change about an object. States share one until they change it.
struct Object : llvm::RefCountedBase<Object> {
  enum Flag : uint32_t {
    Escaped = 1, ///< There may be references to it that are not tracked.
    Exposed = 2, ///< Code of the user's that is out of sight has had it.
    Registered = 4,
    Mapped = 8, ///< Declared as mapped. For shared virtual memory, mapped at present.
    WriteCombined = 16,
    Sliced = 32,      ///< Queued work has been given a pointer into its middle.
    NonBlocking = 64, ///< A stream.
    Retained = 128,   ///< It may be released more than once.
    ReadOnly = 256,   ///< A mapping, or an OpenCL buffer that kernels only read.
    WriteOnly = 512,  ///< An OpenCL buffer that kernels only write.
    Coherent = 1024,  ///< Shared virtual memory that needs no mapping.
    Partial = 2048,   ///< A mapping or a registration of less than the whole.
    MaybeRegistered = 4096,
    Lost = 8192,   ///< Nothing points to it any more.
    Mixed = 16384, ///< Its elements point to memory of different kinds.
    /// The host has stored a pointer in its stand-in for this __device__ variable.
    SetOnHostOnly = 32768,
    /// A pointer that is not known exactly may be to this host object.
    MayAlias = 65536,
    /// What a memory pool hands out. With none of these, or several, that is not known.
    DevicePool = 131072,
    HostPool = 262144,
    ManagedPool = 524288,
    Event = 1048576,    ///< A CUDA event.
    Stream = 2097152,   ///< A stream or an OpenCL queue.
    Blocking = 4194304, ///< A stream that is known to be ordered with the legacy one.
  };
  Space Kind = Space::Unknown;
  Life Status = Life::Live;
  uint32_t Flags = 0;
  Value Size;
  Value Device;
  bool DeviceByDefault = false; ///< It was allocated by a thread that never chose a device.
  ObjectId Context = 0;
  /// A mapping's buffer, or the OpenCL buffer that uses this memory.
  ObjectId Related = 0;
  Value RegisteredAt;            ///< The offset.
  SymbolId LastCall = 0;         ///< The status of the call that last changed it.
  const Site *Changed = nullptr; ///< Where it was released, unmapped or registered.
  Time ReleasedAt = 0;
  const Site *Adopted = nullptr; ///< Where a smart pointer or a container took it.

  Value Background;        ///< What lies outside the cells.
  std::vector<Cell> Cells; ///< Sorted and disjoint.
  std::vector<LooseCell> Loose;

  bool has(Flag F) const { return (Flags & F) != 0; }
  bool isPageLocked() const {
    return Kind == Space::Pinned || Kind == Space::Mapped || has(Registered);
  }
  bool isPageable() const { return Kind == Space::Host && !has(Registered); }
  /// Mapped memory is page-locked memory with a flag.
  void placeIn(Space Where) {
    Kind = Where == Space::Mapped ? Space::Pinned : Where;
    Flags |= Where == Space::Mapped ? Mapped : 0U;
  }
  void doubtRegistration() { Flags = (Flags & ~Registered) | MaybeRegistered; }
  template <class Visitor>
  void forEachPointer(Visitor Visit) const {
    for (const Cell &Entry : Cells)
      if (Entry.Content.isPointer())
        Visit(Entry.Content);
    for (const LooseCell &Entry : Loose)
      if (Entry.Content.isPointer())
        Visit(Entry.Content);
  }
  /// A copy, for those who go on to change the path.
  llvm::SmallVector<Value> pointers() const {
    llvm::SmallVector<Value> Held;
    forEachPointer([&](Value Pointer) { Held.push_back(Pointer); });
    return Held;
  }
  bool holdsVtable() const {
    return llvm::any_of(Cells, [](const Cell &Each) { return Each.Content.Kind == Value::Class; });
  }
  bool holdsPointers() const {
    bool Found = false;
    forEachPointer([&](Value) { Found = true; });
    return Found;
  }
};

using ObjectRef = llvm::IntrusiveRefCntPtr<Object>;

/// Which globals some code that is not followed can change.
enum class Reach : uint8_t { Nothing, PublicGlobals, AllGlobals };

/// What never changes about an object.
struct ObjectInfo {
  enum StorageType : uint8_t {
    Stack,
    Global,
    Literal,
    Heap,
    Kept,    ///< Heap memory that always counts as reachable.
    Foreign, ///< Whatever an unknown pointer points to.
    Handle,  ///< A stream, event, context, program or kernel.
  };
  StorageType Storage = Heap;
  /// Set for a foreign object whose kind follows from what the program stores elsewhere.
  std::optional<flow::Confidence> Inferred;
  model::Api Api = model::Api::Host; ///< Of its allocator.
  bool FromGpuCall = false;
  bool IsPooled = false;  ///< It was allocated in a stream's order.
  bool HasOwners = false; ///< It lives as long as some Owning pointer to it.
  bool IsDeviceVariable = false;
  bool IsConstant = false;
  uint32_t ElementSize = 0;
  Time Birth = 0;
  mutable Time LastReleased = 0; ///< On any path.
  SymbolId Address = 0;          ///< The unknown pointer to a foreign object.
  llvm::StringRef Name, Allocator, Family, SizeText;
  llvm::StringRef Text; ///< Of a literal, or the source of an OpenCL program or kernel.
  const Site *Allocated = nullptr;
  const Site *Copied = nullptr; ///< While an implicit copy of its owner is being tried.
  const Unit *Home = nullptr;   ///< With Declared, where a variable is.
  ir::Place Declared;
  Reach ChangedBy = Reach::Nothing; ///< For a global, the least that it takes.
  ObjectRef Initial;                ///< What it is in a state that has not changed it.
  ObjectRef Forgotten;              ///< The same for a global, once the state has forgotten it.

  /// Whether a path has it only once it has created it.
  bool isDynamic() const { return Storage == Heap || Storage == Handle; }
  /// Whether an allocator is known to have returned it.
  bool isAllocated() const { return Storage == Heap || Inferred; }
  /// Whether checks may rely on its kind for more than a release.
  bool isReliable() const { return Inferred != flow::Confidence::ForRelease; }
  bool isWithin(Reach Extent) const { return ChangedBy != Reach::Nothing && ChangedBy <= Extent; }
};

struct Thread {
  enum : ObjectId { UnknownContext = 0, PrimaryContext = UINT32_MAX };
  Value Device;
  bool DeviceByDefault = false;
  /// The stack of current contexts.
  llvm::SmallVector<ObjectId, 2> Contexts;
  const Site *Started = nullptr; ///< Null for the first thread.
  Time Birth = 0;

  /// As any use of the runtime does.
  void ensureContext() {
    if (Contexts.empty())
      Contexts.push_back(PrimaryContext);
  }
};

/// An object that may have lost, or has lost, its last reference.
struct Loss {
  ObjectId Memory = 0;
  const Site *Where = nullptr;
  bool Overwritten = false;
};

struct State {
  std::vector<Value> Registers;                        ///< Of all running functions.
  std::vector<std::pair<ObjectId, ObjectRef>> Objects; ///< Sorted.
  Constraints Known;
  Order Gpu;
  llvm::SmallVector<Thread, 1> Threads; ///< The last is running.
  std::vector<Loss> Suspects;
  std::vector<Loss> Lost; ///< Reported only if the program then goes on.
  /// The only part of a path that a check can change.
  mutable Marks Remembered;
  ObjectId LastLost = 0;
  /// The status of the call that failed on this path. No later one does.
  SymbolId Failure = 0;
  SymbolId SucceededUpTo = 0;
  Reach Forgotten = Reach::Nothing; ///< Of the globals that are not among the objects.
  bool PeerAccess = false;
  bool PageableAccess = false;

  /// For each running loop, which of the states at the start of this turn it comes from.
  llvm::SmallVector<uint8_t, 8> Lineage;
  /// The operands of the current instruction that are null here, as bits.
  uint64_t NullOperands = 0;

  /// What copying it, or comparing it with another, costs in steps.
  uint64_t weight() const { return 2 + (Registers.size() + 2 * Objects.size()) / 24; }
  Thread &thread() { return Threads.back(); }
  const Thread &thread() const { return Threads.back(); }
};

/// The paths that have come to one instruction.
using States = std::vector<std::unique_ptr<State>>;

inline States copyOf(const States &Paths) {
  States Copies;
  for (const auto &Path : Paths)
    Copies.push_back(std::make_unique<State>(*Path));
  return Copies;
}

} // namespace memspace::engine

#endif // MEMSPACE_ENGINE_DOMAIN_STATE_H
