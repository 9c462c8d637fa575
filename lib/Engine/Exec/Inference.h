// Gives a pointer that the path does not know the kind of memory that lib/Flow has inferred for it.
// It stays the same unknown pointer, so tests for null and its lifetime are followed as before.

#ifndef MEMSPACE_ENGINE_EXEC_INFERENCE_H
#define MEMSPACE_ENGINE_EXEC_INFERENCE_H

#include "Engine/Exec/Core.h"

namespace memspace::engine {

class InferredSpaces : Part {
public:
  InferredSpaces(Core &Base, const flow::Inference &Inferred)
      : Part(Base), Inferred(Inferred), Visited(Base.Visited) {}

  /// After a load or a call.
  void apply(const ir::Instruction &I, States &Paths);
  /// The host has stored this pointer in memory.
  void noteAssignment(Value Stored);
  void enter(const Routine &Function) {
    IsEntryForDevice = Function.has(ir::Function::HostAndDevice);
  }

private:
  const flow::Inference &Inferred;
  Visits &Visited;
  /// The entry point is `__host__ __device__`, so kernels may be its only callers.
  bool IsEntryForDevice = false;
  llvm::DenseSet<SymbolId> Assigned; ///< The unknown pointers that have been stored in memory.
};

} // namespace memspace::engine

#endif // MEMSPACE_ENGINE_EXEC_INFERENCE_H
