// Finds and reads compile_commands.json.

#ifndef MEMSPACE_WORKSPACE_DATABASE_H
#define MEMSPACE_WORKSPACE_DATABASE_H

#include "Workspace/CompileFlags.h"
#include "Workspace/SourceTree.h"
#include "llvm/Support/Error.h"

namespace memspace::project {

struct DatabaseEntry {
  std::string File; ///< An absolute path.
  std::string Directory;
  CompileCommand Command;
};

/// The entries for the project's files, in the database's order. Path may be its folder.
llvm::Expected<std::vector<DatabaseEntry>> readDatabase(llvm::StringRef Path);

/// The databases in the usual places for sources in Directory, likeliest first: in it and in its
/// ancestors up to the project's root, and in their build folders.
std::vector<std::string> findDatabases(SourceTree &Tree, llvm::StringRef Directory);

} // namespace memspace::project

#endif // MEMSPACE_WORKSPACE_DATABASE_H
