// What a kernel did with memory from outside it, when it was run.

#ifndef MEMSPACE_ENGINE_GPU_KERNELTRACE_H
#define MEMSPACE_ENGINE_GPU_KERNELTRACE_H

#include "Engine/Domain/Memory.h"
#include "Engine/Exec/Invocation.h"

namespace memspace::engine {

struct KernelUse {
  Value Pointer;
  int64_t Size = 0;
  bool Writes = false;
  uint8_t Flags = 0; ///< Those of the load or store.
  int64_t CountedStride = 0;
  bool UsesHostVtable = false;
};

/// What a launch does with memory, whatever that memory holds.
struct Footprint {
  llvm::SmallVector<MemoryUse, 4> Uses;
  bool Polls = false;     ///< It reads volatile memory, through which any work may signal it.
  bool MaySignal = false; ///< It may order itself with other kernels.
};

class KernelTrace {
public:
  explicit KernelTrace(Memory &Store) : Store(Store), Start(Store.Numbers.tick()) {}
  /// Adds to a footprint instead: the objects that any thread uses, or the bytes that one certainly
  /// does. That one has this index on each axis.
  KernelTrace(Memory &Store, Footprint &Into, std::optional<int64_t> Thread)
      : Store(Store), Start(Store.Numbers.tick()), Into(&Into), Thread(Thread) {}

  /// A Size of zero says that the address is given to a call that is not followed.
  void record(State &S, Value Address, int64_t Size, bool Writes, uint8_t Flags = 0);
  void noteCall(State &S, const Invocation &Call, const ir::Instruction &At);
  Value coordinate(ir::Geometry Which) const;
  void noteUnreadCode() { MetUnreadCode = true; }
  /// A virtual call has found a known class in the object, whose use has been recorded.
  void noteDispatch(Value Object);
  void noteCutOff() { IsCutOff = true; }

  llvm::ArrayRef<KernelUse> uses() const { return Uses; }
  /// It ran out of steps.
  bool isCutOff() const { return IsCutOff; }
  bool isComplete() const { return !IsCutOff && !MetUnreadCode; }

private:
  bool isCertain(const State &S, Value Address) const;
  void addToFootprint(State &S, Value Address, int64_t Size, bool Writes, bool IsAtomic);

  Memory &Store;
  Time Start;
  Footprint *Into = nullptr;
  std::optional<int64_t> Thread;
  Value LastAtomic;
  std::vector<KernelUse> Uses;
  bool MetUnreadCode = false, IsCutOff = false;
};

} // namespace memspace::engine

#endif // MEMSPACE_ENGINE_GPU_KERNELTRACE_H
