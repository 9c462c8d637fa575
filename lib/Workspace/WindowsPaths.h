// Finds on this machine what a compilation database from Windows names.

#ifndef MEMSPACE_WORKSPACE_WINDOWSPATHS_H
#define MEMSPACE_WORKSPACE_WINDOWSPATHS_H

#include "Workspace/SourceTree.h"

namespace memspace::project {

/// Whether it starts with a drive, as in `C:\`, or with a server, as in `\\host`.
bool isAbsoluteOnWindows(llvm::StringRef Path);

class WindowsPaths {
public:
  /// Works out where the checkout that held these files is now: it is the folder around one of
  /// Near that has the most of them. False if none has any.
  bool findCheckout(llvm::ArrayRef<std::string> Files, llvm::ArrayRef<std::string> Near);

  /// Name as seen from Directory, which is a path of this machine, in the letter case that it has
  /// on disk. What lay outside the checkout's drive gives a path that does not exist.
  std::string locate(llvm::StringRef Directory, llvm::StringRef Name);

private:
  std::string matchCase(llvm::StringRef Path);

  SourceTree Tree;
  std::string There; ///< A folder on Windows, as in `/c:/work/app`,
  std::string Here;  ///< and the same one on this machine.
};

} // namespace memspace::project

#endif // MEMSPACE_WORKSPACE_WINDOWSPATHS_H
