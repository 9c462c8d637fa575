// Finds the files that the user means by some paths, or by a compilation database.

#ifndef MEMSPACE_WORKSPACE_FILESELECTION_H
#define MEMSPACE_WORKSPACE_FILESELECTION_H

#include "Workspace/Database.h"
#include "Workspace/Options.h"
#include "Workspace/SourceTree.h"
#include <map>

namespace memspace::project {

struct FileSelection {
  /// A file, with the folder that the user named for it.
  using FileMap = std::map<std::string, std::string>;

  FileMap Sources;
  /// These are audited only if they hold GPU code that no source includes.
  FileMap Headers;
  /// The project's CUDA files that a database lacks, when it alone says what to audit.
  FileMap Unlisted;
  std::vector<UnreadFile> LeftOut; ///< Whatever they hold.

  std::vector<std::string> Databases;
  std::map<std::string, std::vector<DatabaseEntry>> Entries; ///< By real path.
  std::vector<std::string> Remarks;
};

/// With HasLanguage, a file of any name that the user names is a source.
llvm::Expected<FileSelection> selectFiles(const ProjectOptions &Options, SourceTree &Tree,
                                          bool HasLanguage);

} // namespace memspace::project

#endif // MEMSPACE_WORKSPACE_FILESELECTION_H
