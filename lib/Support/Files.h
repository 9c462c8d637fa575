// Paths, and writing files without ever leaving half of one.

#ifndef MEMSPACE_SUPPORT_FILES_H
#define MEMSPACE_SUPPORT_FILES_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"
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

/// Gives Path the new contents, or leaves it as it was. It keeps its permissions, and a link keeps
/// pointing to it. A device or pipe is simply written to.
llvm::Error replaceFile(llvm::StringRef Path, llvm::StringRef Contents);

struct FileEdit {
  std::string Path;
  std::string Before; ///< The edit is refused if the file no longer holds this.
  std::string After;
};

/// Makes all of the edits, or none. An interrupt waits until that is settled, provided that the
/// process has no other thread to receive it.
llvm::Error replaceFiles(llvm::ArrayRef<FileEdit> Edits);

} // namespace memspace

#endif // MEMSPACE_SUPPORT_FILES_H
