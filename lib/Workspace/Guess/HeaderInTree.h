// Finds the header that an include means when no flag leads to it.

#ifndef MEMSPACE_WORKSPACE_GUESS_HEADERINTREE_H
#define MEMSPACE_WORKSPACE_GUESS_HEADERINTREE_H

#include "Workspace/SourceTree.h"

namespace memspace::project {

/// The file below Root whose path ends in Name and that lies nearest to Includer, which MainFile
/// reads. Empty if there is none, or if two that differ are equally near.
std::string findHeaderInTree(SourceTree &Tree, llvm::StringRef Root, llvm::StringRef MainFile,
                             llvm::StringRef Includer, llvm::StringRef Name);

} // namespace memspace::project

#endif // MEMSPACE_WORKSPACE_GUESS_HEADERINTREE_H
