// Gathers the facts of one translation unit.

#ifndef MEMSPACE_MIGRATE_COLLECT_H
#define MEMSPACE_MIGRATE_COLLECT_H

#include "Migrate/Facts.h"
#include "Project/Parser.h"

namespace memspace::migrate {

struct UnitFacts {
  Facts Found;
  std::vector<std::string> Errors; ///< See findErrors.
  bool Parsed = false;             ///< Without any error of Clang's own.
};

UnitFacts collectFacts(const project::Toolchain &Tools, const project::Unit &Source);

/// Clang's errors for Source with the files of Overlay replaced, and then the calls that the
/// library refuses only when code is generated.
std::vector<std::string> findErrors(const project::Toolchain &Tools, const project::Unit &Source,
                                    const llvm::StringMap<std::string> &Overlay);

} // namespace memspace::migrate

#endif // MEMSPACE_MIGRATE_COLLECT_H
