// Reads back what a run of clang-tidy showed.

#ifndef MEMSPACE_PROJECT_TIDYDIAGNOSTICS_H
#define MEMSPACE_PROJECT_TIDYDIAGNOSTICS_H

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"
#include <string>
#include <vector>

namespace memspace::project {

struct TidyDiagnostic {
  std::string Check;
  std::string Message;
  bool HasFix = false;
};

/// Yaml is what `--export-fixes` wrote, and so is past NOLINT and every filter.
llvm::Expected<std::vector<TidyDiagnostic>> parseTidyDiagnostics(llvm::StringRef Yaml);

} // namespace memspace::project

#endif // MEMSPACE_PROJECT_TIDYDIAGNOSTICS_H
