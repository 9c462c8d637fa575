// Any bytes are refused with the file's name, or are a model in which every call can be looked up.

#include "Model/ApiTable.h"
#include "Model/Declarations.h"
#include <cstdlib>

using namespace memspace::model;

extern "C" int LLVMFuzzerTestOneInput(const uint8_t *Data, size_t Size) {
  Declarations Models;
  if (llvm::Error Problem = Models.addModel("a.yaml", std::string(Data, Data + Size))) {
    if (!llvm::StringRef(llvm::toString(std::move(Problem))).starts_with("a.yaml:"))
      std::abort();
    return 0;
  }
  const ParameterShape Parameters[] = {{"src", true, true}, {"dst", true, false}, {"stream"}};
  for (const char *Name : {"", "prismAlloc", "prismBlur", "prismMalloc", "prism::sort"})
    for (size_t Count = 0; Count <= std::size(Parameters); ++Count)
      for (const bool IsUndeclared : {false, true})
        if (const std::optional<CallModel> Model = Models.lookUp(
                {Name, {Parameters, Count}, Signature::NoPolicy, "float", IsUndeclared}))
          printEffects(*Model);
  return 0;
}
