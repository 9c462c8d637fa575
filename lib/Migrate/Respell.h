// Writes declarations with typed pointers.

#ifndef MEMSPACE_MIGRATE_RESPELL_H
#define MEMSPACE_MIGRATE_RESPELL_H

#include "Migrate/Typing.h"

namespace memspace::migrate {

/// The edits that give the typed slots of Written, whose element type is at Element in Text, their
/// new types. Declarators that no longer share a type are split into statements, in their order.
Rewrite respell(const Spelling &Written, Position Element, llvm::StringRef Text,
                const Typing &Types);

} // namespace memspace::migrate

#endif // MEMSPACE_MIGRATE_RESPELL_H
