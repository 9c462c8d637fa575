// The options of nvcc, gcc and clang that define macros or change what a program means.

#ifndef MEMSPACE_WORKSPACE_DIALECTOPTIONS_H
#define MEMSPACE_WORKSPACE_DIALECTOPTIONS_H

#include "Workspace/CompileFlags.h"

namespace memspace::project {

/// Gives Flags the effect of an option of one word, if it has any.
void applyDialectOption(llvm::StringRef Option, CompileFlags &Flags);

/// Whether it is a `-DNAME` that one of nvcc's options stands for.
bool isMacroOfCudaOption(llvm::StringRef Definition);

} // namespace memspace::project

#endif // MEMSPACE_WORKSPACE_DIALECTOPTIONS_H
