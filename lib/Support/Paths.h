// Absolute paths, and the form in which they survive a move of the checkout.

#ifndef MEMSPACE_SUPPORT_PATHS_H
#define MEMSPACE_SUPPORT_PATHS_H

#include "llvm/ADT/StringRef.h"
#include <string>

namespace memspace {

/// An absolute path with no dots, and with links resolved as far as it exists.
std::string resolvedPath(llvm::StringRef Path);

/// Whether Path is Folder or lies below it. Both are absolute and have no dots.
bool isWithin(llvm::StringRef Path, llvm::StringRef Folder);

/// The deepest folder that holds two absolute paths, or that is one of them.
llvm::StringRef commonFolder(llvm::StringRef A, llvm::StringRef B);

/// The way from Folder to Path, with `..` where needed.
std::string relativePath(llvm::StringRef Path, llvm::StringRef Folder);

/// Path relative to Folder if it lies below it, and otherwise as it is.
std::string shortPath(llvm::StringRef Path, llvm::StringRef Folder);

/// Whether the extension is that of a C, C++ or CUDA source file, or of a header.
bool isSourceName(llvm::StringRef Path);
bool isHeaderName(llvm::StringRef Path);

/// The absolute path of the running program.
std::string executablePath();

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

} // namespace memspace

#endif // MEMSPACE_SUPPORT_PATHS_H
