// The options of cl.exe and clang-cl.

#ifndef MEMSPACE_WORKSPACE_MSVCOPTIONS_H
#define MEMSPACE_WORKSPACE_MSVCOPTIONS_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include <string>
#include <vector>

namespace memspace::project {

/// Whether the program takes cl.exe's options. Name has no folder and no `.exe`.
bool isMsvcCompiler(llvm::StringRef Name);

/// The words as gcc spells them. Options that do not change how a file is read are dropped.
std::vector<std::string> translateMsvcOptions(llvm::ArrayRef<std::string> Words);

} // namespace memspace::project

#endif // MEMSPACE_WORKSPACE_MSVCOPTIONS_H
