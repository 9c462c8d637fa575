#include "Report/OptionValues.h"
#include "Support/NearestName.h"

using namespace llvm;

namespace memspace::report {

template <typename T>
static Expected<T> choose(StringRef Option, StringRef Value,
                          std::initializer_list<std::pair<StringRef, T>> Choices) {
  std::vector<StringRef> Names;
  for (const auto &[Name, Choice] : Choices) {
    if (Name == Value)
      return Choice;
    Names.push_back(Name);
  }
  return createStringError(toString(unknownName((Option + " value").str(), Value, Names)) +
                           " It takes " + join(Names, ", ") + ".");
}

Expected<Writer> parseFormat(StringRef Value) {
  return choose<Writer>("--format", Value,
                        {{"text", writeText},
                         {"json", writeJson},
                         {"sarif", writeSarif},
                         {"html", writeHtml},
                         {"github", writeGitHub},
                         {"gitlab", writeGitLab}});
}

Expected<std::optional<Level>> parseFailOn(StringRef Value) {
  return choose<std::optional<Level>>(
      "--fail-on", Value,
      {{"warning", Level::Warning}, {"error", Level::Error}, {"never", std::nullopt}});
}

Expected<std::pair<unsigned, unsigned>> parseShard(StringRef Value) {
  const auto [IndexText, CountText] = Value.split('/');
  unsigned Index = 0;
  unsigned Count = 0;
  if (IndexText.getAsInteger(10, Index) || CountText.getAsInteger(10, Count) || Index < 1 ||
      Index > Count)
    return createStringError("--shard takes K/N with K from 1 to N, not '" + Value + "'");
  return std::pair(Index, Count);
}

Expected<unsigned> parseCount(StringRef Option, StringRef Value) {
  unsigned Count = 0;
  if (Value.getAsInteger(10, Count))
    return createStringError(Option + " takes a whole number, not '" + Value + "'");
  return Count;
}

} // namespace memspace::report
