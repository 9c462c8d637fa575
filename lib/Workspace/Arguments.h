// The command line on which Clang reads a unit as nvcc's host pass would.

#ifndef MEMSPACE_WORKSPACE_ARGUMENTS_H
#define MEMSPACE_WORKSPACE_ARGUMENTS_H

#include "Workspace/Toolchain.h"
#include "Workspace/Unit.h"

namespace memspace::project {

/// What decides the meaning of system headers: the language, the toolkit and the macros that they
/// test. Units for which these are equal can share a precompiled prelude.
std::vector<std::string> dialectArguments(const Toolchain &Tools, const Unit &Source);

/// The header that the essential part of the unit's prelude reads.
std::string compatibilityHeader(const Toolchain &Tools, const Unit &Source);

/// The project's search path.
std::vector<std::string> searchArguments(const Unit &Source);

/// Whether `-DNAME` or `-UNAME` is among the dialect's arguments.
bool isDialectMacro(llvm::StringRef Option);

/// All that another Clang tool needs, without the compiler's name and the file's. It reads the
/// built-in headers from Tools.Builtins, which must be on disk.
std::vector<std::string> standaloneArguments(const Toolchain &Tools, const Unit &Source);

} // namespace memspace::project

#endif // MEMSPACE_WORKSPACE_ARGUMENTS_H
