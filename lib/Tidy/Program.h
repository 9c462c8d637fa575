// The clang-tidy that is linked into the command.

#ifndef MEMSPACE_TIDY_PROGRAM_H
#define MEMSPACE_TIDY_PROGRAM_H

#include "llvm/ADT/StringRef.h"

namespace memspace::tidy {

/// With this as its first argument, the command is clang-tidy.
inline constexpr llvm::StringLiteral ProgramSwitch = "--as-clang-tidy";

/// clang-tidy's main, with its own checks and memspace's. It needs a process to itself, in which
/// LLVM's command-line options are still registered.
int runProgram(int Argc, const char **Argv);

} // namespace memspace::tidy

#endif // MEMSPACE_TIDY_PROGRAM_H
