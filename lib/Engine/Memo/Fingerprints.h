// Names for a program's functions that outlast a change to its other functions.

#ifndef MEMSPACE_ENGINE_MEMO_FINGERPRINTS_H
#define MEMSPACE_ENGINE_MEMO_FINGERPRINTS_H

#include "Flow/Inference.h"
#include "llvm/ADT/BitVector.h"

namespace memspace::engine {

/// A function's fingerprint covers its code with all positions, the facts that are inferred for it,
/// and which functions and variables it refers to. No two functions of a program share one.
class Fingerprints {
public:
  Fingerprints(const link::Program &Linked, const flow::Inference &Inferred);

  struct Position {
    const link::Routine *In = nullptr;
    uint32_t Block = 0, Index = 0;
  };
  Position locate(const ir::Instruction &I) const;

  llvm::ArrayRef<uint64_t> all() const { return Prints; }
  const link::Routine *find(uint64_t Print) const { return ByPrint.lookup(Print); }
  /// Covers what an entry may ask about the program as a whole.
  uint64_t ofProgram() const;
  /// By index, the functions that an earlier program did not have, and all that may run them.
  llvm::BitVector changedSince(llvm::ArrayRef<uint64_t> Earlier) const;

  const link::Program &Linked;

private:
  class Hasher;
  uint64_t hashOwnCode(const link::Routine &Function) const;
  uint64_t hashLinks(const link::Routine &Function, const flow::Inference &Inferred);
  void hashFact(Hasher &Sum, const flow::Fact &Known) const;

  std::vector<uint64_t> Names, VariableNames, Prints;
  std::vector<llvm::SmallVector<uint32_t, 2>> Users;
  llvm::DenseMap<uint64_t, const link::Routine *> ByPrint;
  /// The first instruction of each block, sorted by address.
  std::vector<std::pair<const ir::Instruction *, Position>> Blocks;
};

} // namespace memspace::engine

#endif // MEMSPACE_ENGINE_MEMO_FINGERPRINTS_H
