// Whether a call of host code that is not followed could have hidden a fault.

#ifndef MEMSPACE_ENGINE_EXEC_HOSTRISK_H
#define MEMSPACE_ENGINE_EXEC_HOSTRISK_H

#include "Engine/Exec/Core.h"
#include "Engine/Summary/Summary.h"

namespace memspace::engine {

/// For a callee that makes no GPU call. All that it can do wrong is to touch memory that the host
/// must leave alone at present, or to give GPU memory to the host's heap.
bool mayMisuseMemory(const Program &Linked, const Memory &Store, const Invocation &Call,
                     const Summary &Does, const State &S);

} // namespace memspace::engine

#endif // MEMSPACE_ENGINE_EXEC_HOSTRISK_H
