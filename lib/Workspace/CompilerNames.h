// The keywords, intrinsics and macros that MSVC or nvcc has built in and Clang has not. A unit that
// names one gets a stand-in.

#ifndef MEMSPACE_WORKSPACE_COMPILERNAMES_H
#define MEMSPACE_WORKSPACE_COMPILERNAMES_H

#include "Workspace/CompileFlags.h"

namespace memspace::project {

/// Each bit stands for one name.
using CompilerNames = uint64_t;

/// Empty if Word is no such name.
CompilerNames compilerName(llvm::StringRef Word);

/// Whether Name is declared here, given the tokens around it. Then it is the project's own.
bool declaresCompilerName(CompilerNames Name, bool FollowsType, llvm::StringRef NextToken);

/// Macros and includes for Names. With HasOptions, nvcc's real options are known, and none is
/// assumed.
CompileFlags flagsProviding(CompilerNames Names, Language Lang, bool HasOptions,
                            llvm::StringRef Builtins);

} // namespace memspace::project

#endif // MEMSPACE_WORKSPACE_COMPILERNAMES_H
