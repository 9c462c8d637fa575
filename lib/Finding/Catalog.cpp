#include "Finding/Catalog.h"
#include "Support/NearestName.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/YAMLParser.h"

using namespace llvm;

namespace memspace {

static Expected<OptionValue> readValue(const OptionInfo &Option, StringRef Value) {
  uint64_t Number = 0;
  const bool IsNumber = !Value.getAsInteger(10, Number);
  if (Option.Type == OptionInfo::Count && !IsNumber)
    return createStringError("'" + Option.Key + "' must be a whole number, not '" + Value + "'");
  if (Option.Type == OptionInfo::Boolean) {
    // clang-tidy takes a number too.
    const std::optional<bool> Flag = IsNumber ? Number != 0 : yaml::parseBool(Value);
    if (!Flag)
      return createStringError("'" + Option.Key + "' must be true or false, not '" + Value + "'");
    Value = toStringRef(*Flag);
  }
  return OptionValue{&Option, Value.str()};
}

Expected<OptionValue> Catalog::readOption(StringRef Key, StringRef Value) const {
  std::vector<StringRef> Keys;
  for (const OptionInfo &Option : Options) {
    if (Option.Key == Key)
      return readValue(Option, Value);
    Keys.push_back(Option.Key);
  }
  return unknownName("option", Key, Keys);
}

} // namespace memspace
