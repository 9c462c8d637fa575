// Any text is refused, or is a baseline that loses nothing when it is written and read again.

#include "Report/BaselineFile.h"
#include <cstdlib>

using namespace memspace::report;

extern "C" int LLVMFuzzerTestOneInput(const uint8_t *Data, size_t Size) {
  const std::string Text(Data, Data + Size);
  const auto Entries = llvm::expectedToOptional(parseBaseline(Text));
  if (!Entries)
    return 0;
  const std::string Written = printBaseline(*Entries);
  const auto Again = llvm::expectedToOptional(parseBaseline(Written));
  if (!Again || Again->Findings.size() != Entries->Findings.size() ||
      Again->Gaps.size() != Entries->Gaps.size() || printBaseline(*Again) != Written)
    std::abort();
  return 0;
}
