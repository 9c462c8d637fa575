// Clang's driver, which turns a command line into the settings of a parse.

#ifndef MEMSPACE_WORKSPACE_DRIVER_H
#define MEMSPACE_WORKSPACE_DRIVER_H

#include "Workspace/Toolchain.h"

namespace memspace::project {

/// The whole command that checks the syntax of one file.
std::vector<std::string> driverCommand(const Toolchain &Tools,
                                       llvm::ArrayRef<std::string> Arguments, llvm::StringRef Path);

/// The real paths of the folders that Clang searches for a CUDA file with no flags.
std::vector<std::string> systemDirectories(const Toolchain &Tools);

} // namespace memspace::project

#endif // MEMSPACE_WORKSPACE_DRIVER_H
