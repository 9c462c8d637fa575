// Any text is refused with its name, or is a module that prints as it reads and can be analysed.

#include "Checks/Analysis.h"
#include "IR/Parser.h"
#include "IR/Printer.h"
#include "llvm/ADT/STLExtras.h"
#include <cstdlib>

using namespace memspace;

static std::string printed(const ir::Module &Unit) {
  std::string Text;
  llvm::raw_string_ostream Stream(Text);
  ir::print(Unit, Stream, {/*System=*/true, /*Places=*/true});
  return Text;
}

extern "C" int LLVMFuzzerTestOneInput(const uint8_t *Data, size_t Size) {
  llvm::Expected<ir::Module> Unit = ir::parse(std::string(Data, Data + Size), "/a.ir");
  if (!Unit) {
    if (!llvm::StringRef(llvm::toString(Unit.takeError())).starts_with("/a.ir:"))
      std::abort();
    return 0;
  }
  const std::string Text = printed(*Unit);
  const auto Again = llvm::expectedToOptional(ir::parse(Text, "/a.ir"));
  if (!Again || printed(*Again) != Text)
    std::abort();

  // Each call and each path would copy them all, which is only slow.
  constexpr uint32_t ManyRegisters = 1000;
  if (llvm::any_of(Unit->Functions, [](const auto &F) { return F.Registers > ManyRegisters; }))
    return 0;
  AnalysisOptions Options;
  Options.MaxSteps = 20'000;
  analyzeProgram({&*Unit}, Options);
  return 0;
}
