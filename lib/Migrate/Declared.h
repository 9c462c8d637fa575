// The spaces that a user declares for parameters, results, fields and globals.

#ifndef MEMSPACE_MIGRATE_DECLARED_H
#define MEMSPACE_MIGRATE_DECLARED_H

#include "Migrate/Facts.h"
#include "llvm/Support/GlobPattern.h"

namespace memspace::migrate {

struct DeclaredSpace {
  std::string Text; ///< As it was given.
  llvm::GlobPattern Names;
  Spaces Space = 0;
};

/// Takes `solve::input=device`. Text must outlive the result.
llvm::Expected<DeclaredSpace> parseDeclaredSpace(llvm::StringRef Text);

/// Fills Found.Declared. It is an error if one of Spaces fits nothing, or contradicts another.
llvm::Error declareSpaces(llvm::ArrayRef<DeclaredSpace> Given, Facts &Found);

} // namespace memspace::migrate

#endif // MEMSPACE_MIGRATE_DECLARED_H
