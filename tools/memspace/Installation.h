// Finds the files that are installed with the command.

#ifndef MEMSPACE_TOOLS_INSTALLATION_H
#define MEMSPACE_TOOLS_INSTALLATION_H

#include "llvm/Support/Error.h"
#include <string>

namespace memspace {

/// The folder that holds memspace/memspace.hpp.
llvm::Expected<std::string> findIncludeDirectory();

/// The folder that holds the CMake package.
llvm::Expected<std::string> findCMakeDirectory();

} // namespace memspace

#endif // MEMSPACE_TOOLS_INSTALLATION_H
