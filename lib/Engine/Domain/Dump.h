// Prints a path for whoever works on the engine. The text is no interface.

#ifndef MEMSPACE_ENGINE_DOMAIN_DUMP_H
#define MEMSPACE_ENGINE_DOMAIN_DUMP_H

#include "Engine/Domain/Memory.h"
#include "llvm/Support/raw_ostream.h"

namespace memspace::engine {

/// `$7` is a symbol, with `?` if it is doubtful, and `&#3+8` points 8 bytes into object 3.
void print(llvm::raw_ostream &OS, const Memory &Store, Value Held);
/// One line for each register, object and constraint that says anything.
void dump(llvm::raw_ostream &OS, const Memory &Store, const State &S);

} // namespace memspace::engine

#endif // MEMSPACE_ENGINE_DOMAIN_DUMP_H
