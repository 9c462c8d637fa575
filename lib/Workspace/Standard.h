// Chooses the standard of the language in which a unit is read.

#ifndef MEMSPACE_WORKSPACE_STANDARD_H
#define MEMSPACE_WORKSPACE_STANDARD_H

#include "Workspace/Toolchain.h"
#include "Workspace/Unit.h"
#include "llvm/ADT/StringSet.h"

namespace memspace::project {

/// The number in `c++17` or `gnu++1z` as a year, or zero if this is no standard of the language.
unsigned yearOf(llvm::StringRef Standard, Language Lang);

/// The one that the unit's flags name, unless the system headers that it includes need a later one.
std::string chooseStandard(const Unit &Source, const llvm::StringSet<> &SystemHeaders,
                           const Toolchain &Tools);

} // namespace memspace::project

#endif // MEMSPACE_WORKSPACE_STANDARD_H
