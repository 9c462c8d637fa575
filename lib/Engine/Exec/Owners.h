// The lifetime of memory that a library's objects share, such as a tensor's. Copies and destructors
// are out of sight when the headers are absent, so nothing is counted: the memory is released once
// no variable holds an owning pointer to it.

#ifndef MEMSPACE_ENGINE_EXEC_OWNERS_H
#define MEMSPACE_ENGINE_EXEC_OWNERS_H

#include "Engine/Exec/CallStack.h"

namespace memspace::engine {

/// Marks what a raw pointer points to as released, if its last owner has gone.
void releaseIfUnowned(Memory &Store, const CallStack &Stack, State &S, Value Pointer);

} // namespace memspace::engine

#endif // MEMSPACE_ENGINE_EXEC_OWNERS_H
