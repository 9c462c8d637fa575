// Runs the functions of a class, of a C handle or of a library's globals, in the orders that
// lib/Flow has found that a user may call them in.

#ifndef MEMSPACE_ENGINE_LIFETIMES_H
#define MEMSPACE_ENGINE_LIFETIMES_H

#include "Engine/Exec/Interpreter.h"

namespace memspace::engine {

/// If the creator is an entry point in its own right, the optional sequences are run too.
void runLifetime(Interpreter &Machine, const flow::Protocol &Plan, bool IsCreatorAnEntry);

} // namespace memspace::engine

#endif // MEMSPACE_ENGINE_LIFETIMES_H
