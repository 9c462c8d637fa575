// Applies findings' fix-its to the files.

#ifndef MEMSPACE_REWRITE_FIXES_H
#define MEMSPACE_REWRITE_FIXES_H

#include "Finding/Finding.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"

namespace memspace::rewrite {

struct FixOutcome {
  std::vector<Edit> Applied;
  std::vector<Note> Skipped;       ///< Where, and why.
  std::vector<std::string> Errors; ///< If there are any, no file was changed.
};

/// Makes each edit once, however many findings ask for it, and changes no other byte. A finding's
/// edits are all skipped if one contradicts another finding's, or if the file no longer matches.
FixOutcome applyFixes(llvm::ArrayRef<Finding> Findings);

} // namespace memspace::rewrite

#endif // MEMSPACE_REWRITE_FIXES_H
