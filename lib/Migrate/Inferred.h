// Asks lib/Flow for the spaces of variables, fields and calls.
//
// Flow sees what no written type shows: memory that passes through `void **`, integers, smart
// pointers and maps, and wrappers whose flag picks the allocator.

#ifndef MEMSPACE_MIGRATE_INFERRED_H
#define MEMSPACE_MIGRATE_INFERRED_H

#include "IR/Module.h"
#include "Migrate/UnitText.h"
#include "Workspace/Unit.h"
#include "clang/AST/Expr.h"

namespace memspace::migrate {

FlowKey keyOf(const clang::ValueDecl *Declaration, UnitText &Text);
/// That of the variable, field or call whose value E is, but for casts and offsets.
FlowKey keyOf(const clang::Expr *E, UnitText &Text);

struct LoweredSource {
  project::Unit Source;
  ir::Module Module;
};

/// Links the units into their programs. It has only the keys on whose space they all agree.
std::map<FlowKey, Spaces> inferSpaces(llvm::ArrayRef<LoweredSource> Units);

} // namespace memspace::migrate

#endif // MEMSPACE_MIGRATE_INFERRED_H
