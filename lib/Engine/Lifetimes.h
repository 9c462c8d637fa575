// Runs a class that has no visible user.

#ifndef MEMSPACE_ENGINE_LIFETIMES_H
#define MEMSPACE_ENGINE_LIFETIMES_H

#include "Engine/Exec/Interpreter.h"

namespace memspace::engine {

/// The constructor, any one method, and the destructor.
void runLifetime(Interpreter &Machine, const Routine &Constructor);

} // namespace memspace::engine

#endif // MEMSPACE_ENGINE_LIFETIMES_H
