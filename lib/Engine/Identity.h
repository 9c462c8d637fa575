// Tells which functions are the same code, so that only one of them has to be an entry.

#ifndef MEMSPACE_ENGINE_IDENTITY_H
#define MEMSPACE_ENGINE_IDENTITY_H

#include "Flow/Inference.h"
#include "Link/Program.h"

namespace memspace::engine {

class Identities {
public:
  Identities(const link::Program &Linked, const flow::Inference &Inferred)
      : Linked(Linked), Inferred(Inferred) {}

  /// The same for the copies of a header's function that each file has, and for instantiations
  /// that differ in nothing that the engine sees.
  uint64_t of(const link::Routine &Function) { return hash(Function, 0); }
  /// The same for the instantiations that deal with memory in the same way.
  uint64_t outlineOf(const link::Routine &Function, unsigned Depth = 0);

private:
  uint64_t hash(const link::Routine &Function, unsigned Depth);
  uint64_t hashOperand(const link::Routine &In, ir::Operand Used, unsigned Depth);

  const link::Program &Linked;
  const flow::Inference &Inferred;
  llvm::DenseMap<std::pair<uint32_t, unsigned>, uint64_t> Known;
  llvm::DenseMap<std::pair<uint32_t, unsigned>, uint64_t> Outlines;
};

} // namespace memspace::engine

#endif // MEMSPACE_ENGINE_IDENTITY_H
