#include "Model/Patterns.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace memspace::model {

/// Braces are multiplied out.
constexpr size_t MaxAlternatives = 256;

Expected<Patterns> Patterns::parse(StringRef Text, StringSaver &Strings) {
  Patterns Result;
  for (Text = Text.ltrim(); !Text.empty(); Text = Text.ltrim()) {
    const bool IsUnwanted = Text.consume_front("!");
    std::string Glob;
    for (bool InBraces = false; !Text.empty() && (InBraces || !isSpace(Text.front()));
         Text = Text.drop_front()) {
      InBraces = Text.front() == '{' || (InBraces && Text.front() != '}');
      if (!isSpace(Text.front()))
        Glob += Text.front();
    }
    if (Result.Wanted.size() + Result.Unwanted.size() == MaxAlternatives)
      return createStringError("a list holds at most " + Twine(MaxAlternatives) + " patterns");
    Expected<GlobPattern> Parsed = GlobPattern::create(Strings.save(Glob), MaxAlternatives);
    if (!Parsed)
      return createStringError("in the pattern '" + Glob + "': " + toString(Parsed.takeError()));
    (IsUnwanted ? Result.Unwanted : Result.Wanted).push_back(std::move(*Parsed));
  }
  return Result;
}

bool Patterns::matches(StringRef Name) const {
  const auto Fits = [&](const GlobPattern &Each) { return Each.match(Name); };
  return (Wanted.empty() || any_of(Wanted, Fits)) && none_of(Unwanted, Fits);
}

} // namespace memspace::model
