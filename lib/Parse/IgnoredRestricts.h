// nvcc accepts `__restrict__` on a typed pointer and ignores it. Clang calls it an error, and goes
// on without the qualifier, so its diagnostic is the only trace of it.

#ifndef MEMSPACE_PARSE_IGNOREDRESTRICTS_H
#define MEMSPACE_PARSE_IGNOREDRESTRICTS_H

#include "IR/Module.h"
#include "clang/Basic/Diagnostic.h"

namespace memspace::project {

bool isIgnoredRestrict(const clang::Diagnostic &Info);

/// Adds an ir::IgnoredRestrictMark for each.
void markIgnoredRestricts(llvm::ArrayRef<clang::SourceLocation> Keywords,
                          const clang::SourceManager &Sources, ir::Module &Module);

} // namespace memspace::project

#endif // MEMSPACE_PARSE_IGNOREDRESTRICTS_H
