// What a kernel did with memory from outside it, when it was run.

#ifndef MEMSPACE_ENGINE_GPU_KERNELTRACE_H
#define MEMSPACE_ENGINE_GPU_KERNELTRACE_H

#include "Engine/Domain/Memory.h"

namespace memspace::engine {

struct KernelUse {
  Value Pointer;
  int64_t Size = 0;
  bool Writes = false;
  uint8_t Flags = 0; ///< Those of the load or store.
  int64_t CountedStride = 0;
};

class KernelTrace {
public:
  explicit KernelTrace(Memory &Store) : Store(Store), Start(Store.Numbers.tick()) {}

  void record(const State &S, Value Address, int64_t Size, bool Writes, uint8_t Flags = 0);
  void noteUnreadCode() { MetUnreadCode = true; }
  void noteCutOff() { IsCutOff = true; }

  llvm::ArrayRef<KernelUse> uses() const { return Uses; }
  /// It ran out of steps.
  bool isCutOff() const { return IsCutOff; }
  bool isComplete() const { return !IsCutOff && !MetUnreadCode; }

private:
  Memory &Store;
  Time Start;
  std::vector<KernelUse> Uses;
  bool MetUnreadCode = false, IsCutOff = false;
};

} // namespace memspace::engine

#endif // MEMSPACE_ENGINE_GPU_KERNELTRACE_H
