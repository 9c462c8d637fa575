// Prints a migration as a patch.

#ifndef MEMSPACE_MIGRATE_DIFF_H
#define MEMSPACE_MIGRATE_DIFF_H

#include "Migrate/Migration.h"
#include "llvm/Support/raw_ostream.h"

namespace memspace::migrate {

/// A unified diff, byte for byte in the file's own encoding, that calls the file Name.
void printDiff(llvm::raw_ostream &OS, const rewrite::FileChange &Change, llvm::StringRef Name);

} // namespace memspace::migrate

#endif // MEMSPACE_MIGRATE_DIFF_H
