// What the readers of build files share.

#ifndef MEMSPACE_WORKSPACE_GUESS_BUILDTEXT_H
#define MEMSPACE_WORKSPACE_GUESS_BUILDTEXT_H

#include "llvm/ADT/StringMap.h"
#include <optional>
#include <string>

namespace memspace::project {

/// The variables that a build file names, with their values where those are certain.
using BuildVariables = llvm::StringMap<std::optional<std::string>>;

/// Empty if there is no such file.
std::string readText(llvm::StringRef Path);

/// Text with each `${NAME}` and `@NAME@` replaced, if all their values are known.
std::optional<std::string> substitute(llvm::StringRef Text, const BuildVariables &Variables);

} // namespace memspace::project

#endif // MEMSPACE_WORKSPACE_GUESS_BUILDTEXT_H
