// Decides how to read the headers that no source file includes.

#ifndef MEMSPACE_WORKSPACE_GUESS_LOOSEHEADERS_H
#define MEMSPACE_WORKSPACE_GUESS_LOOSEHEADERS_H

#include "Workspace/SourceTree.h"
#include "Workspace/Unit.h"
#include "llvm/ADT/StringSet.h"

namespace memspace::project {

/// Few of the candidates, which between them are or include all of Wanted, given as real paths.
/// A header is read through one that includes it, since it may need what comes before it there.
std::vector<const Unit *> outermostHeaders(llvm::ArrayRef<Unit> Candidates,
                                           llvm::StringSet<> Wanted);

/// Finds what a header needs to have been included first.
class HeaderPrefixes {
public:
  HeaderPrefixes(SourceTree &Tree, llvm::ArrayRef<std::string> SystemDirectories)
      : Tree(Tree), SystemDirectories(SystemDirectories) {}

  /// For a header that includes nothing itself, the headers that the nearest file below Root
  /// includes before it. Otherwise none.
  std::vector<std::string> of(llvm::StringRef Header, llvm::StringRef Root);

private:
  llvm::ArrayRef<std::string> filesIncluding(llvm::StringRef Root, llvm::StringRef Name);
  std::string find(llvm::StringRef Root, llvm::StringRef Includer, llvm::StringRef Name);
  bool reaches(llvm::StringRef Root, const std::string &From, llvm::StringRef Header,
               llvm::StringSet<> &Seen);

  SourceTree &Tree;
  llvm::ArrayRef<std::string> SystemDirectories;
  /// By root, then by the last component of the included name.
  llvm::StringMap<llvm::StringMap<std::vector<std::string>>> Includers;
};

} // namespace memspace::project

#endif // MEMSPACE_WORKSPACE_GUESS_LOOSEHEADERS_H
