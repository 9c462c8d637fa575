// Recognises a loop over elements in a block that was sized for smaller ones.

#ifndef MEMSPACE_ENGINE_DOMAIN_STRIDE_H
#define MEMSPACE_ENGINE_DOMAIN_STRIDE_H

#include "Engine/Domain/Memory.h"

namespace memspace::engine {

/// The size of the elements, if the index runs up to a count for which the block's size allows
/// fewer bytes each. Otherwise zero.
int64_t countedStride(Memory &Store, const State &S, Value Address, int64_t Size);

} // namespace memspace::engine

#endif // MEMSPACE_ENGINE_DOMAIN_STRIDE_H
