// Whether two uses of one object certainly touch the same bytes.

#ifndef MEMSPACE_ENGINE_GPU_OVERLAP_H
#define MEMSPACE_ENGINE_GPU_OVERLAP_H

#include "Engine/Domain/Memory.h"

namespace memspace::engine {

bool overlap(Memory &Store, const State &S, const MemoryUse &A, const MemoryUse &B);
/// The same for queued work and an access by the host.
bool meetsHost(Memory &Store, const State &S, const MemoryUse &Queued, bool ByKernel,
               const MemoryUse &Host, bool InLoop);

} // namespace memspace::engine

#endif // MEMSPACE_ENGINE_GPU_OVERLAP_H
