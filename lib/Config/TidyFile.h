// Reads one .clang-tidy file.

#ifndef MEMSPACE_CONFIG_TIDYFILE_H
#define MEMSPACE_CONFIG_TIDYFILE_H

#include "Config/Globs.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"
#include <map>
#include <optional>

namespace memspace::report {

/// What a file says that matters to our checks.
struct TidyFile {
  bool InheritsParent = false;
  CheckGlobs Checks;
  CheckGlobs WarningsAsErrors;
  std::optional<std::string> HeaderFilter;
  std::optional<std::string> ExcludeHeaderFilter;
  std::string InvalidFilter; ///< Why one of those two is invalid; an error only where it applies.
  std::vector<std::string> FlagsBefore;                    ///< ExtraArgsBefore.
  std::vector<std::string> FlagsAfter;                     ///< ExtraArgs.
  std::map<std::string, std::string, std::less<>> Options; ///< Ours alone.
  std::vector<PathGlob> Excluded;                          ///< From the option memspace.Exclude.

  /// Otherwise it was written for other checks.
  bool namesMemspace() const {
    auto Names = std::mem_fn(&CheckGlob::namesMemspace);
    return llvm::any_of(Checks, Names) || llvm::any_of(WarningsAsErrors, Names) || !Options.empty();
  }
};

/// Checks our checks' names and our options, and passes over those of other tools. An error starts
/// with Path and a line.
llvm::Expected<TidyFile> parseTidyFile(llvm::StringRef Text, llvm::StringRef Path,
                                       const Catalog &Known);
llvm::Expected<TidyFile> readTidyFile(llvm::StringRef Path, const Catalog &Known);

} // namespace memspace::report

#endif // MEMSPACE_CONFIG_TIDYFILE_H
