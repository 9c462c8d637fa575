// Reads back what a run of clang-tidy showed.

#ifndef MEMSPACE_CONFIG_TIDYDIAGNOSTICS_H
#define MEMSPACE_CONFIG_TIDYDIAGNOSTICS_H

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"
#include <string>
#include <vector>

namespace memspace::config {

struct TidyDiagnostic {
  std::string Check;
  std::string Message;
  bool HasFix = false;
};

/// Yaml is what `--export-fixes` wrote, and so is past NOLINT and every filter.
llvm::Expected<std::vector<TidyDiagnostic>> parseTidyDiagnostics(llvm::StringRef Yaml);

} // namespace memspace::config

#endif // MEMSPACE_CONFIG_TIDYDIAGNOSTICS_H
