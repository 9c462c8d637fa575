// Absolute paths, and the form in which they survive a move of the checkout.

#ifndef MEMSPACE_SUPPORT_PATHS_H
#define MEMSPACE_SUPPORT_PATHS_H

#include "Support/Files.h"

namespace memspace::project {

/// Name as seen from Directory, which is absolute. Any `..` stays, since it may follow a link.
std::string joinPath(llvm::StringRef Directory, llvm::StringRef Name);

/// Without `.` and `..`, as text alone decides.
std::string tidyPath(llvm::StringRef Path);

/// The real path of the folder, and the file's own name: a compiler looks for headers beside a
/// link and not beside its target.
std::string pathInRealDirectory(llvm::StringRef Path);

/// Path as seen from Directory. It stays absolute if they share nothing but the root.
std::string relocatablePath(llvm::StringRef Path, llvm::StringRef Directory);

/// The inverse of relocatablePath.
std::string relocate(llvm::StringRef Path, llvm::StringRef Directory);

} // namespace memspace::project

#endif // MEMSPACE_SUPPORT_PATHS_H
