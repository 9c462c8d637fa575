// What the user may say about where a project is and how it is compiled.

#ifndef MEMSPACE_WORKSPACE_OPTIONS_H
#define MEMSPACE_WORKSPACE_OPTIONS_H

#include "IR/Limits.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"
#include <cstdint>
#include <functional>
#include <string>
#include <vector>

namespace memspace::project {

struct AddedFlags {
  std::vector<std::string> Before;
  std::vector<std::string> After;
};

struct ProjectOptions {
  /// Files and folders. Empty means all that the database lists, or else the current folder.
  std::vector<std::string> Paths;
  /// `-p`: compile_commands.json or its folder. Empty looks in the usual places.
  std::string BuildDirectory;
  /// `-- FLAGS`, spelled for nvcc, clang or gcc. They are added to every file's flags.
  std::vector<std::string> ExtraFlags;
  /// `--cuda-path`: the toolkit. Empty looks for one, and `none` takes the built-in declarations.
  std::string CudaPath;
  /// Source files for whose absolute path this holds are neither parsed nor listed.
  std::function<bool(llvm::StringRef Path)> IsExcluded;
  /// What the configuration adds to a file's flags. It is relative to where the file is compiled.
  std::function<llvm::Expected<AddedFlags>(llvm::StringRef Path)> ConfiguredFlags;
};

/// What one job may use before it is given up. Zero means no limit.
struct Limits {
  uint64_t Seconds = limits::JobSeconds; ///< `--time-limit`, in CPU time.
  uint64_t Mebibytes =
      limits::JobMebibytes; ///< `--memory-limit`, in memory that the job allocates.
};

} // namespace memspace::project

#endif // MEMSPACE_WORKSPACE_OPTIONS_H
