// Tells the copies of other people's code in a tree from the project's own.

#ifndef MEMSPACE_WORKSPACE_THIRDPARTY_H
#define MEMSPACE_WORKSPACE_THIRDPARTY_H

#include "Workspace/SourceTree.h"

namespace memspace::project {

/// Whether Path, which lies below Base, is a part of a large and well-known library such as Thrust.
bool isInKnownLibrary(SourceTree &Tree, llvm::StringRef Path, llvm::StringRef Base);

/// The outermost folder between Base and Path that is such a library, or that is named as
/// `third_party` is. Empty if there is none.
llvm::StringRef thirdPartyFolder(SourceTree &Tree, llvm::StringRef Path, llvm::StringRef Base);

} // namespace memspace::project

#endif // MEMSPACE_WORKSPACE_THIRDPARTY_H
