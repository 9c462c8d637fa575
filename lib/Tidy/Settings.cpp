#include "Tidy/Settings.h"
#include "Finding/Spelling.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/YAMLParser.h"

using namespace llvm;

namespace memspace::tidy {

static Error badValue(const OptionInfo &Option, const Twine &Problem) {
  return createStringError(inconvertibleErrorCode(), "'" + Option.Key + "' " + Problem);
}

static Error readOption(const OptionInfo &Option, StringRef Value, Settings &Result) {
  uint64_t Number = 0;
  const bool IsNumber = !Value.getAsInteger(10, Number);
  if (Option.Type == OptionInfo::Count && !IsNumber)
    return badValue(Option, "must be a whole number, not '" + Value + "'");
  if (Option.Type == OptionInfo::Boolean) {
    const std::optional<bool> Flag = IsNumber ? Number != 0 : yaml::parseBool(Value);
    if (!Flag)
      return badValue(Option, "must be true or false, not '" + Value + "'");
    Value = *Flag ? "true" : "false";
  }
  if (Option.Type == OptionInfo::Declarations)
    if (Error Problem = model::parseDeclarations(Value).moveInto(Result.Functions))
      return badValue(Option, "is invalid: " + toString(std::move(Problem)));
  Result.Values[Option.Key] = Value.str();
  return Error::success();
}

Expected<Settings> readSettings(const StringMap<std::string> &CheckOptions) {
  std::vector<StringRef> Keys;
  for (const OptionInfo &Option : AllOptions)
    Keys.push_back(Option.Key);
  Settings Result;
  Error Problems = Error::success();
  for (const auto &[Key, Value] : CheckOptions) {
    if (!Key.starts_with("memspace-") && !Key.starts_with("memspace."))
      continue;
    const auto Known = find(Keys, Key);
    Problems = joinErrors(std::move(Problems),
                          Known == Keys.end()
                              ? unknownName("option", Key, Keys)
                              : readOption(AllOptions[Known - Keys.begin()], Value, Result));
  }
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
