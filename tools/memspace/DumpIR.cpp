// memspace dump-ir: prints the memory IR of a file, so that lowering can be tested alone.

#include "IR/Printer.h"
#include "IR/Verifier.h"
#include "Project/LowerUnit.h"
#include "Project/Workers.h"
#include "Project/Workspace.h"
#include "Subcommand.h"

using namespace llvm;

namespace memspace {

static Expected<ExitStatus> runDumpIR(Invocation &Call) {
  cl::opt<std::string> File(cl::Positional, cl::Required, cl::value_desc("FILE"));
  cl::opt<std::string> Build("p", cl::value_desc("BUILD_DIR"),
                             cl::desc("Take flags from the compile_commands.json there"));
  cl::opt<std::string> CudaPath("cuda-path", cl::value_desc("DIR"),
                                cl::desc("The CUDA toolkit, or 'none' for built-in declarations"));
  cl::opt<bool> System("system", cl::desc("Also print the system's and the toolkit's functions"));
  cl::opt<bool> Places("places", cl::desc("Also print places and the details of arguments"));
  cl::opt<bool> KeepBodies("no-skip-bodies", cl::desc("Parse every body in system headers"));
  Call.parseOptions();

  project::ProjectOptions Options;
  Options.Paths = {File};
  Options.BuildDirectory = Build;
  Options.ExtraFlags = Call.compilerFlags();
  Options.CudaPath = CudaPath;
  Expected<project::Workspace> Space = project::openWorkspace(Options);
  if (!Space)
    return Space.takeError();

  project::ParseOptions Parsing;
  Parsing.SkipSystemBodies = !KeepBodies;
  Parsing.Diagnostics = &errs();
  for (const project::Unit &Source : Space->Units) {
    if (!Source.Unreadable.empty())
      return createStringError(Source.RealPath + ": " + Source.Unreadable);
    project::LoweredUnit Lowered;
    project::runOnLargeStack([&] { Lowered = project::lowerUnit(Space->Tools, Source, Parsing); });
    if (Lowered.Status == Coverage::Failed)
      return createStringError(Source.RealPath + ": " + Lowered.Reasons.front());
    ir::print(Lowered.Module, outs(), {System, Places});
    if (Error Failure = ir::verify(Lowered.Module))
      return Failure;
  }
  return ExitStatus::Clean;
}

const Subcommand DumpIRCommand{"dump-ir", "", "FILE [OPTIONS] [-- COMPILER_FLAGS]",
                               "  memspace dump-ir kernel.cu -- -DDOUBLE\n", runDumpIR};

} // namespace memspace
