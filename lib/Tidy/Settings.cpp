#include "Tidy/Settings.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace memspace::tidy {

static Error addOption(StringRef Key, StringRef Value, Settings &Result) {
  Expected<OptionValue> Read = FullCatalog.readOption(Key, Value);
  if (!Read)
    return Read.takeError();
  if (Read->Option->Type == OptionInfo::Declarations)
    if (Error Problem = model::parseDeclarations(Value).moveInto(Result.Functions))
      return createStringError("'" + Key + "' is invalid: " + toString(std::move(Problem)));
  Result.Values[Key] = Read->Text;
  return Error::success();
}

Expected<Settings> readSettings(const StringMap<std::string> &CheckOptions) {
  Settings Result;
  Error Problems = Error::success();
  for (const auto &[Key, Value] : CheckOptions)
    if (Key.starts_with("memspace-") || Key.starts_with("memspace."))
      Problems = joinErrors(std::move(Problems), addOption(Key, Value, Result));
  if (Problems)
    return Problems;
  return Result;
}

bool isNamedIn(StringRef Globs, StringRef Check) {
  SmallVector<StringRef> Items;
  SplitString(Globs, Items, ", \t\r\n");
  return is_contained(Items, Check);
}

} // namespace memspace::tidy
