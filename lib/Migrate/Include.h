// Chooses the line at which a file includes the library.

#ifndef MEMSPACE_MIGRATE_INCLUDE_H
#define MEMSPACE_MIGRATE_INCLUDE_H

#include "Migrate/Facts.h"
#include "llvm/ADT/ArrayRef.h"

namespace memspace::migrate {

/// The edit that includes the library for the sorted offsets at which File comes to name it. It is
/// empty if File does so already, and impossible if no line before them is in File's window.
Rewrite includeLibrary(FileId Id, const SourceFile &File, llvm::ArrayRef<unsigned> Uses);

} // namespace memspace::migrate

#endif // MEMSPACE_MIGRATE_INCLUDE_H
