// memspace compdb: rewrites an nvcc project's compilation database for Clang's tools.

#include "Project/Export.h"
#include "Report/Summary.h"
#include "Subcommand.h"

using namespace llvm;

namespace memspace {

static Expected<ExitStatus> runCompdb(Invocation &Call) {
  cl::list<std::string> Paths(cl::Positional, cl::value_desc("PATH"));
  cl::opt<std::string> Build("p", cl::value_desc("BUILD_DIR"),
                             cl::desc("The folder of the compile_commands.json to read"));
  cl::opt<std::string> Output("o", cl::value_desc("DIR"),
                              cl::desc("The folder to write the new one to"));
  cl::opt<std::string> CudaPath("cuda-path", cl::value_desc("DIR"),
                                cl::desc("The CUDA toolkit, or 'none' for built-in declarations"));
  Call.parseOptions();
  if (Output.empty())
    return createStringError("name the folder to write the database to with -o DIR");

  project::ProjectOptions Options;
  Options.Paths = Paths;
  Options.BuildDirectory = Build;
  Options.ExtraFlags = Call.compilerFlags();
  Options.CudaPath = CudaPath;
  Expected<project::Workspace> Space = project::openWorkspace(Options);
  if (!Space)
    return Space.takeError();
  Expected<std::vector<std::string>> Files = project::exportDatabase(*Space, Output);
  if (!Files)
    return Files.takeError();

  for (const std::string &Remark : Space->Remarks)
    report::printRemark(errs(), Remark);
  for (const project::Unit &Source : Space->Units)
    for (const std::string &Problem : Source.Problems)
      report::printRemark(errs(), Source.RealPath + ": " + Problem);
  report::printRemark(errs(), "wrote the commands for " + Twine(Files->size()) +
                                  (Files->size() == 1 ? " file to " : " files to ") +
                                  StringRef(Output).rtrim('/') + "/compile_commands.json");
  return ExitStatus::Clean;
}

const Subcommand CompdbCommand{"compdb", "Rewrite an nvcc database for clang-tidy and clangd",
                               "[PATH...] [-p BUILD_DIR] -o DIR [-- COMPILER_FLAGS]",
                               "  memspace compdb -p build -o build/clang\n"
                               "  run-clang-tidy -p build/clang\n",
                               runCompdb};

} // namespace memspace
