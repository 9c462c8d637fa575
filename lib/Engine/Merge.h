// Keeps the number of paths small by joining those that agree about memory.

#ifndef MEMSPACE_ENGINE_MERGE_H
#define MEMSPACE_ENGINE_MERGE_H

#include "IR/Limits.h"
#include "Engine/Memory.h"

namespace memspace::engine {

/// Tells whether a register will be read again.
using Liveness = llvm::function_ref<bool(size_t)>;

void merge(Memory &Store, States &Paths, const limits::Paths &Limits, Liveness IsLive);

/// Makes the numbers that a turn of a loop has changed unknown.
void widen(Memory &Store, State &After, const State &Before);
/// Makes the host objects in which the turn has set a pointer unknown, as later turns set others.
void blurChanges(Memory &Store, State &After, const State &Before);

} // namespace memspace::engine

#endif // MEMSPACE_ENGINE_MERGE_H
