// The keys of maps, and strings as keys.

#ifndef MEMSPACE_ENGINE_EXEC_KEYS_H
#define MEMSPACE_ENGINE_EXEC_KEYS_H

#include "Engine/Exec/Invocation.h"
#include "Engine/Exec/Operators.h"

namespace memspace::engine {

/// A number that is the same for the same text.
Value textKey(Memory &Store, Value Text);
/// What ir::Intrinsic::FindKey returns.
int64_t findKey(Memory &Store, Operators &Math, const Invocation &Call, State &S);

} // namespace memspace::engine

#endif // MEMSPACE_ENGINE_EXEC_KEYS_H
