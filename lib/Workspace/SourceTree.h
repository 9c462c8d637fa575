// The project's files on disk. Each is listed, read and scanned at most once in a run.

#ifndef MEMSPACE_WORKSPACE_SOURCETREE_H
#define MEMSPACE_WORKSPACE_SOURCETREE_H

#include "Support/Digest.h"
#include "Workspace/SourceScan.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringMap.h"

namespace memspace::project {

struct ScannedFile {
  std::string RealPath;
  std::string Unreadable; ///< Why it is no source, if it is none.
  Digest Contents;
  SourceFacts Facts;
};

struct FolderListing {
  std::vector<std::string> Files; ///< Names, sorted. A link that leads nowhere counts as a file.
  std::vector<std::string> Folders;
  std::string Unreadable;
};

struct UnreadFile {
  std::string RealPath;
  std::string Reason; ///< A phrase, such as "it lies in a hidden folder".
};

struct FolderContents {
  std::vector<std::string> Sources; ///< With the folders that could not be listed.
  std::vector<std::string> Headers;
  std::vector<UnreadFile> LeftOut; ///< Other files that may hold GPU code.
};

/// For the name of a file that may hold GPU code in a form that is not read, why it is not.
std::optional<std::string> whyNotAudited(llvm::StringRef Path);

class SourceTree {
public:
  const ScannedFile &file(llvm::StringRef Path);
  const FolderListing &folder(llvm::StringRef Path);
  bool isFile(llvm::StringRef Path);

  /// Adds the source files below Folder, and the folders that could not be listed. Hidden folders
  /// and those that a build wrote are left out.
  void findSources(llvm::StringRef Folder, std::vector<std::string> &Paths);

  /// As findSources, with the headers and with what is left out.
  FolderContents contentsOf(llvm::StringRef Folder);

  /// The files below Root with this name in any letter case, sorted.
  llvm::ArrayRef<std::string> filesNamed(llvm::StringRef Root, llvm::StringRef Name);

  /// Name as it is really spelled below Directory, whatever its letter case. Empty if it is absent.
  std::string findIgnoringCase(llvm::StringRef Directory, llvm::StringRef Name);

  /// projectAround(Directory), remembered.
  llvm::StringRef rootOf(llvm::StringRef Directory);

  /// Whether a source file in this very folder defines main.
  bool holdsProgram(llvm::StringRef Directory);

  /// Whether CMake builds there, apart from the sources.
  bool isBuildFolder(llvm::StringRef Folder);

private:
  llvm::StringMap<ScannedFile> Files;
  llvm::StringMap<FolderListing> Folders;
  llvm::StringMap<bool> Existing;
  llvm::StringMap<std::string> Roots;
  llvm::StringMap<llvm::StringMap<std::vector<std::string>>> Indexes;
};

} // namespace memspace::project

#endif // MEMSPACE_WORKSPACE_SOURCETREE_H
