// Turns the paths that a user names into translation units.

#ifndef MEMSPACE_WORKSPACE_WORKSPACE_H
#define MEMSPACE_WORKSPACE_WORKSPACE_H

#include "Workspace/Options.h"
#include "Workspace/SourceTree.h"
#include "Workspace/Toolchain.h"
#include "Workspace/Unit.h"
#include <memory>

namespace memspace::project {

struct Workspace {
  Toolchain Tools;
  /// The folders that Clang searches of its own accord, the toolkit's among them.
  std::vector<std::string> SystemDirectories;
  std::vector<Unit> Units; ///< Sorted by path.
  /// Files with GPU code that are no unit, though the user meant them to be audited, sorted. Each
  /// GPU operation in one is a gap.
  std::vector<UnreadFile> Unread;
  std::vector<std::string> Databases;
  std::vector<std::string> Remarks; ///< What the user should know about the whole.
  std::unique_ptr<SourceTree> Tree = std::make_unique<SourceTree>();
};

/// Fails if a path is missing or holds no source, or if the named database cannot be used.
llvm::Expected<Workspace> openWorkspace(const ProjectOptions &Options);

} // namespace memspace::project

#endif // MEMSPACE_WORKSPACE_WORKSPACE_H
