// What can be told of a source file without preprocessing it, and how its bytes are read.

#ifndef MEMSPACE_WORKSPACE_SOURCESCAN_H
#define MEMSPACE_WORKSPACE_SOURCESCAN_H

#include "llvm/ADT/StringRef.h"
#include <optional>
#include <string>
#include <vector>

namespace memspace::project {

struct IncludeDirective {
  std::string Name;
  bool Angled = false;
};

/// Conditions other than `#if 0` are not evaluated, so these hold for some configuration.
struct SourceFacts {
  std::vector<IncludeDirective> Includes;
  bool DefinesMain = false;
  bool HasKernelSyntax = false;  ///< `<<<` or `__global__`.
  bool ManagesGpuMemory = false; ///< It names one of the commonest allocators or releases.
  bool CallsGpu = false;         ///< It has a launch, or a call that is named as a GPU API's are.
  bool TestsForCuda = false;     ///< It asks whether a CUDA compiler is reading it.
  bool UsesOpenMP = false;
  bool ConfiguresSystemHeaders = false;
  bool ConfiguresLibraries = false; ///< As above, but for the C library's feature macros.
};

SourceFacts scanSource(llvm::StringRef Text);

/// Whether the system's or the toolkit's headers mean something else when this macro is defined.
bool configuresSystemHeaders(llvm::StringRef Macro);

/// Why no compiler would read these bytes as source, if none would.
std::optional<std::string> whyNotSource(llvm::StringRef Text);

/// The text with the bytes blanked that only mislead a compiler, if there are any: a DOS end of
/// file, and the half of a GBK or Shift JIS character that looks like a backslash and would
/// continue a comment onto the next line. No position changes.
std::optional<std::string> blankStrayBytes(llvm::StringRef Text);

} // namespace memspace::project

#endif // MEMSPACE_WORKSPACE_SOURCESCAN_H
