// Writes a workspace as a compilation database that Clang's own tools accept.

#ifndef MEMSPACE_WORKSPACE_EXPORT_H
#define MEMSPACE_WORKSPACE_EXPORT_H

#include "Workspace/Workspace.h"

namespace memspace::project {

/// Writes compile_commands.json to Directory, and beside it the built-in headers that its commands
/// name. Returns the files that it lists, which leave out fragments, and unbuilt units unless there
/// are no others. It never replaces a build's own database. Each command starts with
/// CompilerPrefix, and then `clang` or `clang++`.
llvm::Expected<std::vector<std::string>>
exportDatabase(const Workspace &Space, llvm::StringRef Directory, llvm::StringRef CompilerPrefix);

} // namespace memspace::project

#endif // MEMSPACE_WORKSPACE_EXPORT_H
