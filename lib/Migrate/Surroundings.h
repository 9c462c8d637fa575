// Protects the code that migration does not rewrite, or cannot read with certainty.

#ifndef MEMSPACE_MIGRATE_SURROUNDINGS_H
#define MEMSPACE_MIGRATE_SURROUNDINGS_H

#include "Migrate/Typing.h"
#include "Project/SourceTree.h"

namespace memspace::migrate {

/// Why the library's header cannot be added to what a C or C++ file reads, or nothing. Files holds
/// that file and all that it includes from the project.
llvm::StringRef whyNoLibrary(project::SourceTree &Tree, llvm::StringRef Path,
                             llvm::ArrayRef<llvm::StringRef> Files);

/// Outsiders are the project's other source files, below Root. They are not parsed. A slot stays
/// raw if one of them includes its declaration and spells its name, or declares it again.
void protectOutsiders(project::SourceTree &Tree, llvm::StringRef Root,
                      llvm::ArrayRef<std::string> Outsiders, Facts &Found, Typing &Types);

} // namespace memspace::migrate

#endif // MEMSPACE_MIGRATE_SURROUNDINGS_H
