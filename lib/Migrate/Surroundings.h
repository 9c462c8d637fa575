// Protects the code that migration does not rewrite, or cannot read with certainty.

#ifndef MEMSPACE_MIGRATE_SURROUNDINGS_H
#define MEMSPACE_MIGRATE_SURROUNDINGS_H

#include "Migrate/Typing.h"
#include "Workspace/SourceTree.h"

namespace memspace::migrate {

/// Why the library's header cannot be added to what a C or C++ file reads, or nothing. Files holds
/// that file and all that it includes from the project.
llvm::StringRef whyNoLibrary(project::SourceTree &Tree, llvm::StringRef Path,
                             llvm::ArrayRef<llvm::StringRef> Files);

/// Adds the files below Root that hold an `#include` though their name is not a source's: headers,
/// HIP and Objective-C++ files, templates for a generator.
void findOtherIncluders(project::SourceTree &Tree, llvm::StringRef Root,
                        std::vector<std::string> &Paths);

struct Outsider {
  std::string Path;
  bool IsAnalysed = false; ///< Then it stands for the files that it includes with other flags.
};

/// Outsiders are the project's other files, below Root. They are not parsed. A slot stays
/// raw if one of them includes its declaration and spells its name, or declares it again.
void protectOutsiders(project::SourceTree &Tree, llvm::StringRef Root,
                      llvm::ArrayRef<Outsider> Outsiders, Facts &Found, Typing &Types);

} // namespace memspace::migrate

#endif // MEMSPACE_MIGRATE_SURROUNDINGS_H
