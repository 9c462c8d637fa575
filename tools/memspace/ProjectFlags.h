// The options with which every subcommand is told where a project is and how it is compiled.

#ifndef MEMSPACE_TOOLS_PROJECTFLAGS_H
#define MEMSPACE_TOOLS_PROJECTFLAGS_H

#include "Subcommand.h"
#include "Workspace/Options.h"

namespace memspace {

struct ProjectFlags {
  llvm::cl::list<std::string> Paths{llvm::cl::Positional};
  llvm::cl::opt<std::string> BuildDirectory{
      "p", llvm::cl::value_desc("BUILD_DIR"),
      llvm::cl::desc("The folder that holds the build's compile_commands.json")};
  llvm::cl::opt<std::string> CudaPath{
      "cuda-path", llvm::cl::value_desc("DIR"),
      llvm::cl::desc("The CUDA toolkit; 'none' takes built-in declarations")};

  /// What they say, after Call.parseOptions.
  project::ProjectOptions read(const Invocation &Call) const {
    project::ProjectOptions Options;
    Options.Paths = {Paths.begin(), Paths.end()};
    Options.BuildDirectory = BuildDirectory;
    Options.ExtraFlags = Call.compilerFlags();
    Options.CudaPath = CudaPath;
    return Options;
  }
};

} // namespace memspace

#endif // MEMSPACE_TOOLS_PROJECTFLAGS_H
