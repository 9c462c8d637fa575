// Lets a project's .clang-tidy files decide which of its files are read, and how.

#ifndef MEMSPACE_TOOLS_CONFIGUREDPROJECT_H
#define MEMSPACE_TOOLS_CONFIGUREDPROJECT_H

#include "Config/Configuration.h"
#include "Workspace/Options.h"

namespace memspace {

/// Config must outlive the use of Project.
inline void applyConfiguration(project::ProjectOptions &Project, config::Configuration &Config) {
  Project.IsExcluded = [&Config](llvm::StringRef File) { return Config.excludes(File); };
  Project.ConfiguredFlags = [&Config](llvm::StringRef File) -> llvm::Expected<project::AddedFlags> {
    llvm::Expected<const config::Settings &> Own = Config.forFile(File);
    if (!Own)
      return Own.takeError();
    return project::AddedFlags{Own->flagsBefore(), Own->flagsAfter()};
  };
}

} // namespace memspace

#endif // MEMSPACE_TOOLS_CONFIGUREDPROJECT_H
