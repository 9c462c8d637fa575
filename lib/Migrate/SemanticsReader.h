// Reads the compiler's decisions from a syntax tree.

#ifndef MEMSPACE_MIGRATE_SEMANTICSREADER_H
#define MEMSPACE_MIGRATE_SEMANTICSREADER_H

#include "Migrate/Identity.h"
#include "Migrate/Semantics.h"

namespace memspace::migrate {

/// Covers the user's code as instantiated. With StrictMemoryCalls, GCC's -Wclass-memaccess counts
/// as an error.
Semantics readSemantics(clang::ASTContext &Context, UnitText &Text, Identities &Ids,
                        bool StrictMemoryCalls);

} // namespace memspace::migrate

#endif // MEMSPACE_MIGRATE_SEMANTICSREADER_H
