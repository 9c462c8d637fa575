// Finds the warnings that a project's own flags make errors. A parse normally shows none.

#ifndef MEMSPACE_MIGRATE_WARNINGS_H
#define MEMSPACE_MIGRATE_WARNINGS_H

#include "clang/Basic/SourceLocation.h"
#include "llvm/ADT/ArrayRef.h"
#include <string>
#include <vector>

namespace clang {
class CompilerInstance;
} // namespace clang

namespace memspace::migrate {

struct FatalWarning {
  clang::SourceLocation At;
  std::string Option; ///< Without `-W`.
};

/// Applies Flags to the parse that is about to begin. Such warnings go to Result, and do not count
/// as the parse's errors.
void watchWarnings(clang::CompilerInstance &Compiler, llvm::ArrayRef<std::string> Flags,
                   std::vector<FatalWarning> &Result);

/// Whether Flags make an error of GCC's -Wclass-memaccess, which Clang lacks.
bool refusesClassMemoryAccess(llvm::ArrayRef<std::string> Flags);

} // namespace memspace::migrate

#endif // MEMSPACE_MIGRATE_WARNINGS_H
