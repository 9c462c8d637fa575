// Prints a migration as a patch, or writes it.

#ifndef MEMSPACE_MIGRATE_OUTPUT_H
#define MEMSPACE_MIGRATE_OUTPUT_H

#include "Migrate/Migration.h"
#include "llvm/Support/raw_ostream.h"

namespace memspace::migrate {

/// A unified diff, byte for byte in the file's own encoding, that calls the file Name.
void printDiff(llvm::raw_ostream &OS, const FileChange &Change, llvm::StringRef Name);

/// Writes all the files, or none of them. They keep their permissions.
llvm::Error writeChanges(llvm::ArrayRef<FileChange> Changes);

} // namespace memspace::migrate

#endif // MEMSPACE_MIGRATE_OUTPUT_H
