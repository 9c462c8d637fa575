// Turns a typing into the new text of each file.

#ifndef MEMSPACE_MIGRATE_PLANNER_H
#define MEMSPACE_MIGRATE_PLANNER_H

#include "Migrate/Typing.h"
#include "llvm/ADT/ArrayRef.h"

namespace memspace::migrate {

/// Slots whose edits cannot be made, or contradict each other, are blocked in Types.
EditPlan planEdits(const Facts &Found, Typing &Types);

std::string applyEdits(llvm::StringRef Text, llvm::ArrayRef<TextEdit> Edits);

} // namespace memspace::migrate

#endif // MEMSPACE_MIGRATE_PLANNER_H
