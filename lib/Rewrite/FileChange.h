// Edits to files, as --fix and migrate make them.

#ifndef MEMSPACE_REWRITE_FILECHANGE_H
#define MEMSPACE_REWRITE_FILECHANGE_H

#include "clang/Tooling/Core/Replacement.h"
#include "llvm/ADT/ArrayRef.h"

namespace memspace::rewrite {

struct FileChange {
  std::string Path;
  std::string Before; ///< The bytes that the offsets refer to.
  clang::tooling::Replacements Edits = {};

  /// The range lies in Before and overlaps no other. Insertions at one offset keep their order.
  void replace(unsigned Offset, unsigned Length, llvm::StringRef Text);
  std::string after() const;
};

/// Changes all of the files, or none. A file that no longer holds its Before is an error.
llvm::Error writeChanges(llvm::ArrayRef<FileChange> Changes);

} // namespace memspace::rewrite

#endif // MEMSPACE_REWRITE_FILECHANGE_H
