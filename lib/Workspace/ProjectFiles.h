// Lists the code that an edit may bear on, whether or not it is audited.

#ifndef MEMSPACE_WORKSPACE_PROJECTFILES_H
#define MEMSPACE_WORKSPACE_PROJECTFILES_H

#include "Workspace/SourceTree.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/Path.h"

namespace memspace::project {

class ProjectFiles {
public:
  ProjectFiles(SourceTree &Tree, std::vector<std::string> Analysed)
      : Tree(Tree), Analysed(std::move(Analysed)) {}

  /// The analysed files, and the sources and headers of the project that holds File.
  llvm::ArrayRef<std::string> around(llvm::StringRef File) {
    const llvm::StringRef Root = Tree.rootOf(llvm::sys::path::parent_path(File));
    const auto [Known, IsNew] = ByRoot.try_emplace(Root, Analysed);
    if (std::vector<std::string> &Files = Known->second; IsNew) {
      const FolderContents Found = Tree.contentsOf(Root);
      llvm::append_range(Files, Found.Sources);
      llvm::append_range(Files, Found.Headers);
      for (const UnreadFile &Each : Found.LeftOut)
        Files.push_back(Each.RealPath);
      llvm::sort(Files);
      Files.erase(llvm::unique(Files), Files.end());
    }
    return Known->second;
  }

private:
  SourceTree &Tree;
  std::vector<std::string> Analysed;
  llvm::StringMap<std::vector<std::string>> ByRoot;
};

} // namespace memspace::project

#endif // MEMSPACE_WORKSPACE_PROJECTFILES_H
