// Takes any text for each value that a user can give: on the command line, in a .clang-tidy file
// and in a comment. What is said about it must be safe to print.

#include "Checks/Registry.h"
#include "Config/Suppressions.h"
#include "Config/TidyFile.h"
#include "Report/OptionValues.h"
#include "Report/Terminal.h"
#include "llvm/Support/JSON.h"
#include <cstdlib>

using namespace llvm;
using namespace memspace;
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
  consumeError(validateCheckGlobs(splitCheckGlobs(Text), FullCatalog, /*AllowOtherTools=*/false));
  if (const auto Glob = accepted(PathGlob::create(Text, "/top")))
    Glob->matches("/top/src/kernels/a.cu");
  if (const auto File = accepted(parseTidyFile(Text, "/top/.clang-tidy", FullCatalog)))
    for (const PathGlob &Glob : File->Excluded)
      Glob.matches("/top/src/kernels/a.cu");

  const SourceFile Source(Text);
  Suppressions Comments(Source);
  if (Comments.covers({"", 2, 3}, "memspace-leak"))
    require(Source.lineCount() >= 2);
  return 0;
}
