// Turns a typing into the new text of each file.

#ifndef MEMSPACE_MIGRATE_PLANNER_H
#define MEMSPACE_MIGRATE_PLANNER_H

#include "Migrate/Typing.h"
#include "Rewrite/FileChange.h"

namespace memspace::migrate {

/// A place where a plan takes a pointer's type away with get(), or gives a raw one a type.
struct Crossing {
  Position At;
  bool IsAdoption = false;
  std::string Message;
  uint64_t Operand = 0; ///< That of the use.
};

/// Slots whose edits cannot be made, or contradict each other, are blocked in Types.
EditPlan planEdits(const Facts &Found, Typing &Types, std::vector<Crossing> *Crossings = nullptr);

rewrite::FileChange changeOf(const SourceFile &File, llvm::ArrayRef<TextEdit> Edits);

} // namespace memspace::migrate

#endif // MEMSPACE_MIGRATE_PLANNER_H
