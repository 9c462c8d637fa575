// How much would be lost by joining two paths.

#ifndef MEMSPACE_ENGINE_DOMAIN_DIFFERENCE_H
#define MEMSPACE_ENGINE_DOMAIN_DIFFERENCE_H

#include "Engine/Domain/Merge.h"

namespace memspace::engine {

struct Difference {
  enum LevelType : uint8_t { None, Numbers, HostFacts, GpuFacts };
  LevelType Level = None;
  unsigned Facts = 0; ///< How many differ at that level.
  /// Blocks of one kind that each path has allocated for the same purpose: the second's, and the
  /// first's.
  llvm::SmallVector<std::pair<ObjectId, ObjectId>, 2> Renamings;
};

/// Stops counting once the level is above Enough.
Difference differenceBetween(Memory &Store, const State &A, const State &B, Liveness IsLive,
                             Difference::LevelType Enough);

} // namespace memspace::engine

#endif // MEMSPACE_ENGINE_DOMAIN_DIFFERENCE_H
