// Any text, read as CUDA with stand-ins, is lowered to a valid module that can be analysed.

#include "Audit/LowerUnit.h"
#include "Audit/Workers.h"
#include "Checks/Analysis.h"
#include "IR/Verifier.h"
#include "Workspace/Workspace.h"
#include "llvm/Support/FileSystem.h"
#include <map>

using namespace llvm;
using namespace memspace;
using namespace memspace::project;

namespace {

/// One unit, whose text each input replaces. Each of its preludes is compiled once.
struct Project {
  Project() {
    const ExitOnError Check;
    SmallString<64> Folder;
    Check(errorCodeToError(sys::fs::createUniqueDirectory("memspace-fuzz", Folder)));
    ProjectOptions Options;
    Options.CudaPath = "none";
    Options.Paths = {(Folder + "/a.cu").str()};
    Check(writeToOutput(Options.Paths.front(), [](raw_ostream &Text) {
      for (const char *Header : {"functional", "map", "memory", "string", "thread", "vector"})
        Text << "#include <" << Header << ">\n";
      return Error::success();
    }));
    Space = Check(openWorkspace(Options));
    Scratch = Folder.str();
  }
  ~Project() { (void)sys::fs::remove_directories(Scratch); }

  PrecompiledPrelude preludeFor(const Unit &Variant) {
    const auto [Entry, IsNew] =
        Preludes.try_emplace({Variant.Prelude, Variant.Standard, Variant.Compatibility});
    if (IsNew)
      precompilePrelude(Space.Tools, Variant, {}, Entry->second);
    return {Entry->second.empty() ? 0 : Variant.Prelude, Entry->second};
  }

  std::string Scratch;
  std::map<std::tuple<PartSet, std::string, bool>, std::string> Preludes;
  Workspace Space;
};

} // namespace

extern "C" int LLVMFuzzerTestOneInput(const uint8_t *Data, size_t Size) {
  static Project Fixed;
  const Unit &Source = Fixed.Space.Units.front();
  const StringMap<std::string> Overlay{{Source.RealPath, std::string(Data, Data + Size)}};
  ParseOptions Parsing;
  Parsing.Overlay = &Overlay;
  runOnLargeStack([&] {
    const LoweredUnit Lowered =
        lowerUnit(Fixed.Space.Tools, Source, Parsing,
                  [](const Unit &Variant) { return Fixed.preludeFor(Variant); });
    if (Lowered.Status == Coverage::Failed)
      return;
    if (Error Fault = ir::verify(Lowered.Module))
      report_fatal_error(std::move(Fault));
    AnalysisOptions Options;
    Options.MaxSteps = 100'000;
    analyzeProgram({&Lowered.Module}, Options);
  });
  return 0;
}
