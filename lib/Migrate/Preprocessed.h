// What the preprocessor does that leaves no trace in the AST.

#ifndef MEMSPACE_MIGRATE_PREPROCESSED_H
#define MEMSPACE_MIGRATE_PREPROCESSED_H

#include "clang/Basic/SourceLocation.h"
#include "llvm/ADT/StringRef.h"
#include <vector>

namespace clang {
class Preprocessor;
} // namespace clang

namespace memspace::migrate {

struct Preprocessed {
  std::vector<clang::FileID> Files; ///< One for each time that a file is entered.
  std::vector<clang::SourceRange> Skipped;
  std::vector<clang::SourceLocation> Pragmas;
  std::vector<clang::SourceRange> Quoted; ///< The arguments that macros turn into strings.
  /// The names in arguments that a macro does not expand, as `assert` with NDEBUG.
  std::vector<std::pair<clang::SourceLocation, llvm::StringRef>> Dropped;
};

/// Fills Result while PP runs.
void watchPreprocessor(clang::Preprocessor &PP, Preprocessed &Result);

} // namespace memspace::migrate

#endif // MEMSPACE_MIGRATE_PREPROCESSED_H
