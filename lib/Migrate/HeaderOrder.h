// Finds where a file can include the library without changing what any header sees.
//
// The library includes CUDA's runtime and some standard headers. A header is read once, so the new
// line matters only to those of them that the translation unit has not yet read at that point.

#ifndef MEMSPACE_MIGRATE_HEADERORDER_H
#define MEMSPACE_MIGRATE_HEADERORDER_H

#include "Migrate/Facts.h"
#include "Workspace/Toolchain.h"
#include "Workspace/Unit.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/ADT/StringSet.h"

namespace memspace::migrate {

/// The names in the headers that <memspace/runtime.hpp> brings in.
struct LibraryNames {
  using Paths = llvm::SmallVector<llvm::StringRef, 1>;
  llvm::StringSet<> SystemHeaders; ///< Real paths, to which the maps below refer.
  llvm::StringMap<Paths> Tested;   ///< In a condition, so a macro of this name configures them.
  llvm::StringMap<Paths> Defined;  ///< As macros.
  llvm::StringMap<Paths> Spelled;  ///< Anywhere else, so a macro of this name breaks them.
  llvm::StringSet<> Own;           ///< Spelled in the library itself.
};

/// Any unit of the project serves as Example.
LibraryNames readLibraryNames(const project::Toolchain &Tools, const project::Unit &Example);

struct HeaderOrder {
  std::map<FileId, IncludeWindow> Windows; ///< Of each of the user's files in the unit.
  /// A macro may break a system header that the library adds. A prelude would hide that.
  bool HasClash = false;
};

/// Preprocesses Source with its headers in their true order. The directives of skipped branches
/// count too, since another configuration takes them.
HeaderOrder traceHeaders(const project::Toolchain &Tools, const project::Unit &Source,
                         const LibraryNames &Library);

} // namespace memspace::migrate

#endif // MEMSPACE_MIGRATE_HEADERORDER_H
