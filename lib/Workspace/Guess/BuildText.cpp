#include "Workspace/Guess/BuildText.h"
#include "IR/Limits.h"
#include "Support/Decoding.h"
#include "llvm/Support/FileSystem.h"

using namespace llvm;

namespace memspace::project {

std::string readText(StringRef Path) {
  if (!sys::fs::is_regular_file(Path))
    return "";
  return expectedToOptional(readTextFile(Path, SettingsMebibytes)).value_or("");
}

std::optional<std::string> substitute(StringRef Text, const BuildVariables &Variables) {
  std::string Result;
  for (size_t At = 0; (At = Text.find_first_of("$@")) != StringRef::npos;) {
    Result += Text.take_front(At);
    const bool IsBraced = Text.substr(At).starts_with("${");
    const auto [Name, Rest] = Text.substr(At + (IsBraced ? 2 : 1)).split(IsBraced ? '}' : '@');
    const std::optional<std::string> Value = Variables.lookup(Name);
    if (!Value || Result.size() > limits::BuildVariableBytes)
      return std::nullopt;
    Result += *Value;
    Text = Rest;
  }
  return Result + Text.str();
}

} // namespace memspace::project
