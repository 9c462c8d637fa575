// memspace dump-ir: prints the memory IR of a file, so that lowering can be tested alone.

#include "Audit/LowerUnit.h"
#include "Audit/Workers.h"
#include "IR/Printer.h"
#include "IR/Verifier.h"
#include "ProjectFlags.h"
#include "Workspace/Workspace.h"

using namespace llvm;

namespace memspace {

static Expected<ExitStatus> runDumpIR(Invocation &Call) {
  ProjectFlags Project;
  cl::opt<bool> System("system", cl::desc("Also print the system's and the toolkit's functions"));
  cl::opt<bool> Places("places", cl::desc("Also print places and the details of arguments"));
  cl::opt<bool> KeepBodies("no-skip-bodies", cl::desc("Parse every body in system headers"));
  Call.parseOptions();
  if (Project.Paths.empty())
    return createStringError("name the file to print");

  Expected<project::Workspace> Space = project::openWorkspace(Project.read(Call));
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
