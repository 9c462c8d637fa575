#include "Finding/Overloads.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;

namespace memspace {

static const Location &filedAt(const Finding &F) {
  return F.Trace.Call.File.empty() ? F.Where : F.Trace.Call;
}

/// Whether a body follows the list in brackets at Open.
static bool startsDefinition(const SourceOutline &Text, size_t Open) {
  size_t Index = Open;
  while (!is_contained({"", "{", "}", ")", ";"}, Text.text(Index)))
    Index = (Text.text(Index) == "(" ? Text.partnerOf(Index) : Index) + 1;
  return Text.text(Open) == "(" && Text.text(Index) == "{";
}

const SourceOutline &Overloads::outline(StringRef File) {
  return Outlines.try_emplace(File, Sources.get(File)).first->second;
}

const std::map<size_t, std::string> &Overloads::definitionsFor(const Finding &F) {
  const StringRef Function = F.Trace.Call.File.empty() ? F.Function : F.Trace.Caller;
  const StringRef Name = Function.substr(Function.rfind(':') + 1);
  const auto [Known, IsNew] = Definitions.try_emplace({filedAt(F).File, Name.str()});
  if (!IsNew)
    return Known->second;
  const SourceOutline &Text = outline(filedAt(F).File);
  for (const size_t Start : Text.find(Name)) {
    if (!startsDefinition(Text, Start + 1))
      continue;
    const size_t Close = Text.partnerOf(Start + 1);
    std::string Tokens = Text.text(Close + 1) == "const" ? "const" : "";
    for (size_t Index = Start + 1; Index < Close; ++Index)
      Tokens.append(Text.text(Index)).push_back(' ');
    const auto Hash = static_cast<uint32_t>(xxh3_64bits(arrayRefFromStringRef(Tokens)));
    Known->second[Start] = utohexstr(Hash, /*LowerCase=*/true, /*Width=*/8);
  }
  return Known->second;
}

StringRef Overloads::signatureOf(const Finding &F) {
  const std::map<size_t, std::string> &All = definitionsFor(F);
  const auto After = All.upper_bound(outline(filedAt(F).File).indexOf(filedAt(F)));
  return After == All.begin() ? StringRef() : StringRef(std::prev(After)->second);
}

bool Overloads::isDefined(const Finding &F, StringRef Signature) {
  return is_contained(make_second_range(definitionsFor(F)), Signature);
}

} // namespace memspace
