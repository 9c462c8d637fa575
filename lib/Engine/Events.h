// What the engine tells its observers. Each event is about one path, before it takes effect there.

#ifndef MEMSPACE_ENGINE_EVENTS_H
#define MEMSPACE_ENGINE_EVENTS_H

#include "Engine/Domain/Memory.h"

namespace memspace::engine {

/// A pointer that an instruction uses, and what it points to.
struct Subject {
  Value Pointer;
  const Object *Block = nullptr; ///< Null, as is Info, unless it points to a known object.
  const ObjectInfo *Info = nullptr;
  llvm::StringRef Text = {};
  const ir::Argument *Argument = nullptr;
  unsigned Position = 0; ///< Tells apart the pointers of one instruction.

  /// Whether its lifetime, size and offset are known, and not only its kind.
  bool isExact() const { return Block && !Pointer.has(Value::Weak); }
  Space space() const { return Block ? Block->Kind : Space::Unknown; }
};

/// Set in the Target of an unset value that a constructor has left behind, while a method runs
/// right after it. The real caller may first run another method, which sets the member. With no
/// other bit set, it does not say which member.
constexpr uint32_t LeftByConstructor = uint32_t{1} << 31;

/// The same where the destructor runs right after it. The other bits are the object's number.
constexpr uint32_t LeftUnused = uint32_t{1} << 30;

inline bool mayBeSetFirst(Value Pointer) {
  return Pointer.isUnset() && (Pointer.Target & LeftByConstructor) != 0;
}

/// A number that a call is given.
struct Quantity {
  Value Number;
  llvm::StringRef Text;
  const ir::Argument *Argument = nullptr;
};

/// A read-only view of one path at one instruction.
struct Event {
  const Memory &Store;
  const State &Path;
  const Site &Where;
  llvm::StringRef Callee; ///< The function or kernel, or nothing for a plain load or store.
  /// The code has been seen with its real inputs, and is only being passed through now.
  bool IsMuted = false;
  model::Api Api = model::Api::Host; ///< Of the callee.
};

struct Allocation : Event {
  Subject Result;
  Subject Destination; ///< The variable that receives it, if the call takes one.
  Quantity Bytes;
};

struct Release : Event {
  Subject Target;
  llvm::StringRef Family;
  bool ByGpuCall = false;
  bool IsQueued = false;
};

struct Access : Event {
  enum AgentType : uint8_t {
    Host,   ///< Host code, itself or through a library.
    Kernel, ///< A kernel that the program launches.
    Device, ///< A call that needs memory which the device can reach.
    Either, ///< A call that can deal with any memory, such as a copy.
  };
  Subject Target;
  AgentType Agent = Host;
  bool Reads = false, Writes = false;
  bool IsGuess = false;  ///< The kernel's body is out of sight, so Reads and Writes are not known.
  bool IsNested = false; ///< The kernel finds the pointer inside an argument or in memory.
  bool Destroys = false; ///< The variable or the container ends here, which counts as a write.
  bool IsOptional = false;
  bool UsesHostVtable =
      false; ///< The kernel makes a virtual call on an object that the host built.
  bool ByGpuCall = false;
  bool HoldsPointer = false; ///< What is loaded or stored is itself a pointer.
  Quantity Bytes = {};
  /// Set if the index runs up to the object's size in bytes, though the elements are this big.
  int64_t CountedStride = 0;
  HostConflict Conflict = {};
  const Object *Stream = nullptr; ///< For a kernel, unless it runs on a default stream.
  ObjectId LiveMapping = 0;       ///< For an OpenCL buffer or its host memory.
};

struct Copy : Event {
  Subject To, From;
  /// Where the call's name or its kind says that they are: Host, Device, Symbol or Any.
  model::Side ToSide = model::Side::Any, FromSide = model::Side::Any;
  Quantity Kind, Bytes;
  bool IsAsyncOnCreatedStream = false;
  const StagedCopy *PreviousTurn = nullptr; ///< If a loop has run this copy on pageable memory.
};

struct MappingChange : Event {
  enum ActionType : uint8_t { Register, Unregister, DeviceAddress, Unmap };
  ActionType Action = Register;
  Subject Target;
  Quantity Bytes;
  ObjectId Buffer = 0; ///< That an OpenCL mapping is said to belong to.
};

struct Leak : Event {
  Subject Target;
  bool Overwritten = false;
};

struct Adoption : Event {
  Subject Target;
  ir::Tag Promised = ir::Tag::Host;
};

/// Two operations touch the same bytes, one of them writes, and nothing orders them.
struct Hazard : Event {
  struct Side {
    const Task &Does;
    Lane Stream;
    bool Writes = false;
    llvm::StringRef StreamName;
  };
  enum KindType : uint8_t {
    BetweenStreams,
    WithHost,    ///< The later one is a call that uses GPU memory at once, as MPI's do.
    WithRelease, ///< The later one releases what the earlier one uses.
  };
  Subject Target;
  Side Earlier, Later;

  KindType kind() const {
    if (Later.Does.Kind == Task::Release)
      return Earlier.Does.Kind == Task::Allocation ? BetweenStreams : WithRelease;
    return Later.Stream.Kind == Lane::Host ? WithHost : BetweenStreams;
  }
};

/// A graph is launched after memory that one of its nodes uses has gone.
struct StaleGraph : Event {
  Subject Target;
  const Task &Node;
  const Site *Ended = nullptr;
};

struct CaptureFault : Event {
  enum CauseType : uint8_t {
    UnsafeCall,     ///< Only the relaxed mode allows it.
    Wait,           ///< For work that is being captured.
    LegacyStream,   ///< It is used while a blocking stream is captured.
    OfLegacyStream, ///< The capture is begun on it.
    OutsideEvent,
    NotJoined,
  };
  CauseType Cause = UnsafeCall;
  const Site *Began = nullptr;
  Time Since = 0;
  const Task *Stray = nullptr; ///< That is never joined.
};

class Observer {
public:
  Observer() = default;
  Observer(const Observer &) = delete;
  Observer &operator=(const Observer &) = delete;
  virtual ~Observer() = default;

  virtual void onAllocation(const Allocation &) {}
  virtual void onRelease(const Release &) {}
  /// Loads and stores of plain host memory are left out, unless queued work uses it.
  virtual void onAccess(const Access &) {}
  virtual void onCopy(const Copy &) {}
  virtual void onMappingChange(const MappingChange &) {}
  virtual void onLeak(const Leak &) {}
  virtual void onAdoption(const Adoption &) {}
  /// A call that needs a current context is made on a thread that has none.
  virtual void onMissingContext(const Event &) {}
  virtual void onHazard(const Hazard &) {}
  virtual void onStaleGraph(const StaleGraph &) {}
  virtual void onCaptureFault(const CaptureFault &) {}
  /// A kernel is given GPU memory, whether or not it uses it.
  virtual void onKernelArgument(const Event &, const Subject &) {}
  /// All of these paths have now had their events for one instruction.
  virtual void onSettled(const Memory &, const States &) {}
};

} // namespace memspace::engine

#endif // MEMSPACE_ENGINE_EVENTS_H
