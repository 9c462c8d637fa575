// Takes any text for each value that a user can give on the command line or in a .clang-tidy file.
// What is said about it must be safe to print.

#include "Checks/Registry.h"
#include "Config/TidyFile.h"
#include "Report/OptionValues.h"
#include "Report/Terminal.h"
#include "llvm/Support/JSON.h"
#include <cstdlib>

using namespace llvm;
using namespace memspace;
using namespace memspace::config;
using namespace memspace::report;

static void require(bool Condition) {
  if (!Condition)
    std::abort();
}

template <typename T>
static std::optional<T> accepted(Expected<T> Value) {
  if (Value)
    return std::move(*Value);
  const std::string Message = printable(toString(Value.takeError()));
  require(!Message.empty() && json::isUTF8(Message) && !StringRef(Message).contains('\033'));
  return std::nullopt;
}

extern "C" int LLVMFuzzerTestOneInput(const uint8_t *Data, size_t Size) {
  const std::string Text(Data, Data + Size);
  accepted(parseFormat(Text));
  accepted(parseFailOn(Text));
  accepted(parseCount("-j", Text));
  if (const auto Share = accepted(parseShard(Text)))
    require(1 <= Share->first && Share->first <= Share->second);
  consumeError(validateChecks(Text, FullCatalog, /*AllowOtherTools=*/false));
  if (const auto Glob = accepted(PathGlob::create(Text, "/top")))
    Glob->matches("/top/src/kernels/a.cu");
  if (const auto File = accepted(parseTidyFile(Text, "/top/.clang-tidy", FullCatalog)))
    for (const PathGlob &Glob : File->Excluded)
      Glob.matches("/top/src/kernels/a.cu");
  return 0;
}
