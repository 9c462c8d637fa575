// Reads one .clang-tidy file with clang-tidy's parser, and validates what it says about memspace.

#ifndef MEMSPACE_CONFIG_TIDYFILE_H
#define MEMSPACE_CONFIG_TIDYFILE_H

#include "Config/Globs.h"
#include "clang-tidy/ClangTidyOptions.h"

namespace memspace::config {

struct TidyFile {
  std::string Path;
  /// Its CheckOptions are ours alone, as Catalog::readOption spells them.
  clang::tidy::ClangTidyOptions Options;
  std::vector<PathGlob> Excluded; ///< From the option memspace.Exclude.
  bool NamesMemspace = false;     ///< Otherwise it was written for other checks.

  bool inheritsParent() const { return Options.InheritParentConfig.value_or(false); }
};

/// Checks our checks' names and our options, and passes over those of other tools. An error starts
/// with Path and a line.
llvm::Expected<TidyFile> parseTidyFile(llvm::StringRef Text, llvm::StringRef Path,
                                       const Catalog &Known);
llvm::Expected<TidyFile> readTidyFile(llvm::StringRef Path, const Catalog &Known);

} // namespace memspace::config

#endif // MEMSPACE_CONFIG_TIDYFILE_H
