// Whether a call of host code that is not followed could have hidden a fault.

#ifndef MEMSPACE_ENGINE_EXEC_HOSTRISK_H
#define MEMSPACE_ENGINE_EXEC_HOSTRISK_H

#include "Engine/Exec/Core.h"
#include "Engine/Summary/Summary.h"

namespace memspace::engine {

/// For a callee that makes no GPU call: whether it may touch memory that the host must leave alone
/// at present, or free or overwrite a pointer to GPU memory.
bool mayMisuseMemory(const Program &Linked, const Memory &Store, const Invocation &Call,
                     const Summary &Does, const State &S);

} // namespace memspace::engine

#endif // MEMSPACE_ENGINE_EXEC_HOSTRISK_H
