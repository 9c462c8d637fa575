// Any bytes are refused, or are a module that can be printed and that survives being stored again.

#include "IR/Printer.h"
#include "IR/Serialization.h"
#include <cstdlib>

using namespace memspace::ir;

extern "C" int LLVMFuzzerTestOneInput(const uint8_t *Data, size_t Size) {
  const auto Unit = llvm::expectedToOptional(deserialize(std::string(Data, Data + Size)));
  if (!Unit)
    return 0;
  print(*Unit, llvm::nulls(), {/*System=*/true, /*Places=*/true});
  const std::string Stored = serialize(*Unit);
  const auto Again = llvm::expectedToOptional(deserialize(Stored));
  if (!Again || serialize(*Again) != Stored)
    std::abort();
  return 0;
}
