// Finds the top of the project that a folder belongs to. Paths are absolute.

#ifndef MEMSPACE_SUPPORT_PROJECTROOT_H
#define MEMSPACE_SUPPORT_PROJECTROOT_H

#include "llvm/ADT/StringRef.h"

namespace memspace {

/// The top of the Git or Mercurial checkout that holds Folder. Empty if there is none.
llvm::StringRef repositoryAround(llvm::StringRef Folder);

/// The repository, or else the outermost of the surrounding folders that have build files, or else
/// Folder itself.
llvm::StringRef projectAround(llvm::StringRef Folder);

} // namespace memspace

#endif // MEMSPACE_SUPPORT_PROJECTROOT_H
