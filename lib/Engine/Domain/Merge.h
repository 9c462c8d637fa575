// Keeps the number of paths small by joining those that agree about memory.

#ifndef MEMSPACE_ENGINE_DOMAIN_MERGE_H
#define MEMSPACE_ENGINE_DOMAIN_MERGE_H

#include "Engine/Domain/Memory.h"
#include "IR/Limits.h"

namespace memspace::engine {

/// Tells whether a register will be read again.
using Liveness = llvm::function_ref<bool(size_t)>;

/// A join covers both sides: any numbers and bytes that either path allowed are still allowed, and
/// it claims of a pointer's space, life and aliases only what holds on both.
void merge(Memory &Store, States &Paths, const limits::Paths &Limits, Liveness IsLive);

/// Makes the numbers that a turn of a loop has changed unknown. The result covers After, but
/// need not cover Before. For a number that each turn scales and shifts by the same constants, the
/// second widening covers all later turns. The engine stops there, and seeks no fixed point.
void widen(Memory &Store, State &After, const State &Before);
/// Makes the host objects in which the turn has set a pointer unknown, as later turns set others.
void weakenChanges(Memory &Store, State &After, const State &Before);

} // namespace memspace::engine

#endif // MEMSPACE_ENGINE_DOMAIN_MERGE_H
