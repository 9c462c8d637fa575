// What clang-tidy's configuration says about memspace's checks.

#ifndef MEMSPACE_TIDY_SETTINGS_H
#define MEMSPACE_TIDY_SETTINGS_H

#include "Checks/Analysis.h"
#include "llvm/ADT/StringMap.h"

namespace memspace::tidy {

/// The options whose keys start with `memspace`.
struct Settings {
  llvm::StringMap<std::string> Values;
  model::Declarations Functions;
};

/// Refuses unknown keys and bad values, with one error for each. They are those of File.
llvm::Expected<Settings> readSettings(const llvm::StringMap<std::string> &CheckOptions,
                                      llvm::StringRef File);

/// Whether a list of globs names the check in full.
bool isNamedIn(llvm::StringRef Globs, llvm::StringRef Check);

} // namespace memspace::tidy

#endif // MEMSPACE_TIDY_SETTINGS_H
