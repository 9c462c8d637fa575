// Finds the headers that every parse needs: Clang's own and the CUDA toolkit's.

#ifndef MEMSPACE_WORKSPACE_TOOLCHAIN_H
#define MEMSPACE_WORKSPACE_TOOLCHAIN_H

#include "Workspace/BuiltinHeaders.h"
#include "llvm/ADT/ArrayRef.h"
#include <string>
#include <vector>

namespace memspace::project {

struct Toolchain {
  std::string LlvmPrefix;        ///< Where the driver takes itself to be installed.
  std::string ResourceDirectory; ///< Clang's stddef.h and its CUDA wrappers are in its include/.
  std::string Builtins = BuiltinRoot.str(); ///< Change it after writeBuiltinHeaders.
  /// The toolkit's include folders. Empty when the built-in declarations stand in for it.
  std::vector<std::string> ToolkitIncludes;
  unsigned ToolkitVersion = 0; ///< As in CUDART_VERSION.

  bool hasToolkit() const { return !ToolkitIncludes.empty(); }
};

/// CudaPath is as in ProjectOptions. Without it, the Suggested toolkits are tried first, then the
/// environment, the nvcc on PATH and the usual places. No program is run.
llvm::Expected<Toolchain> findToolchain(llvm::StringRef CudaPath,
                                        llvm::ArrayRef<std::string> Suggested);

/// Whether Directory is an include folder of some CUDA toolkit.
bool isToolkitInclude(llvm::StringRef Directory);

} // namespace memspace::project

#endif // MEMSPACE_WORKSPACE_TOOLCHAIN_H
