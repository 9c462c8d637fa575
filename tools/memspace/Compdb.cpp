// memspace compdb: rewrites an nvcc project's compilation database for Clang's tools.

#include "ProjectFlags.h"
#include "Report/Summary.h"
#include "Workspace/Export.h"
#include "llvm/Support/FileSystem.h"

using namespace llvm;

namespace memspace {

static Expected<ExitStatus> runCompdb(Invocation &Call) {
  ProjectFlags Project;
  cl::opt<std::string> Output("o", cl::value_desc("DIR"),
                              cl::desc("The folder to write the new one to"));
  Call.parseOptions();
  if (Output.empty())
    return createStringError("name the folder to write the database to with -o DIR");

  Expected<project::Workspace> Space = project::openWorkspace(Project.read(Call));
  if (!Space)
    return Space.takeError();
  // The wheel has Clang's headers but no compiler, so its commands name the one on the user's PATH.
  const std::string Folder = Space->Tools.LlvmPrefix + "/bin/";
  Expected<std::vector<std::string>> Files = project::exportDatabase(
      *Space, Output, sys::fs::can_execute(Folder + "clang++") ? Folder : "");
  if (!Files)
    return Files.takeError();

  for (const std::string &Remark : Space->Remarks)
    report::printRemark(errs(), Remark);
  for (const project::Unit &Source : Space->Units)
    for (const std::string &Problem : Source.Problems)
      report::printRemark(errs(), Source.RealPath + ": " + Problem);
  report::printRemark(errs(), "wrote the commands for " + report::counted(Files->size(), "file") +
                                  " to " + StringRef(Output).rtrim('/') + "/compile_commands.json");
  return ExitStatus::Clean;
}

const Subcommand CompdbCommand{"compdb", "Rewrite an nvcc database for clang-tidy and clangd",
                               "[PATH...] [-p BUILD_DIR] -o DIR [-- COMPILER_FLAGS]",
                               "  memspace compdb -p build -o build/clang\n"
                               "  run-clang-tidy -p build/clang\n",
                               runCompdb};

} // namespace memspace
