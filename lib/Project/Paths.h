// Absolute paths, and the form in which they survive a move of the checkout.

#ifndef MEMSPACE_PROJECT_PATHS_H
#define MEMSPACE_PROJECT_PATHS_H

#include "llvm/ADT/StringRef.h"
#include <string>

namespace memspace::project {

/// Name as seen from Directory, which is absolute. Any `..` stays, since it may follow a link.
std::string joinPath(llvm::StringRef Directory, llvm::StringRef Name);

/// Without `.` and `..`, as text alone decides.
std::string tidyPath(llvm::StringRef Path);

/// Absolute, and without links as far as it exists.
std::string realPath(llvm::StringRef Path);

/// The real path of the folder, and the file's own name: a compiler looks for headers beside a
/// link and not beside its target.
std::string pathInRealDirectory(llvm::StringRef Path);

/// Whether Path is Directory or lies below it.
bool isWithin(llvm::StringRef Path, llvm::StringRef Directory);

/// The longest leading part of A, in whole components, that B shares. The root counts as empty.
llvm::StringRef commonAncestor(llvm::StringRef A, llvm::StringRef B);

/// Path as seen from Directory. It stays absolute if they share nothing but the root.
std::string relativePath(llvm::StringRef Path, llvm::StringRef Directory);

/// The inverse of relativePath.
std::string resolveRelative(llvm::StringRef Path, llvm::StringRef Directory);

} // namespace memspace::project

#endif // MEMSPACE_PROJECT_PATHS_H
