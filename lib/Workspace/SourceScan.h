// What can be told of a source file without preprocessing it.

#ifndef MEMSPACE_WORKSPACE_SOURCESCAN_H
#define MEMSPACE_WORKSPACE_SOURCESCAN_H

#include "Workspace/CompilerNames.h"
#include "llvm/ADT/StringRef.h"
#include <string>
#include <vector>

namespace memspace::project {

struct IncludeDirective {
  std::string Name;
  bool Angled = false;
  bool IsConditional = false; ///< It lies under an `#if` that is no include guard.
};

/// Conditions other than `#if 0` are not evaluated, so these hold for some configuration.
struct SourceFacts {
  std::vector<IncludeDirective> Includes;
  bool DefinesMain = false;
  bool HasKernelSyntax = false; ///< `<<<` or `__global__`.
  bool CallsGpu = false;        ///< It has a launch, or a call that is named as a GPU API's are.
  bool TestsForCuda = false;    ///< It asks whether a CUDA compiler is reading it.
  bool UsesOpenMP = false;
  bool ConfiguresSystemHeaders = false;
  bool ConfiguresLibraries = false; ///< As above, but for the C library's feature macros.
  CompilerNames Named = 0;
  CompilerNames Declared = 0; ///< Those of Named for which it brings a stand-in of its own.
};

/// A zero byte follows Text.
SourceFacts scanSource(llvm::StringRef Text);

/// Whether the system's or the toolkit's headers mean something else when this macro is defined.
bool configuresSystemHeaders(llvm::StringRef Macro);
/// The same, but for the C library's feature macros.
bool configuresLibraries(llvm::StringRef Macro);

} // namespace memspace::project

#endif // MEMSPACE_WORKSPACE_SOURCESCAN_H
