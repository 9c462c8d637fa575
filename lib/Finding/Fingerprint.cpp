#include "Finding/Fingerprint.h"
#include "Finding/Overloads.h"
#include "Finding/SourceOutline.h"
#include "Support/Paths.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/xxhash.h"
#include <map>

using namespace llvm;

namespace memspace {

/// The expression that Code starts with, less all that a formatter may change: white space,
/// comments, line continuations and the text of literals, which it may split.
static std::string significantText(StringRef Code) {
  constexpr size_t MaxLength = 256;
  std::string Text;
  unsigned Depth = 0;
  while (!Code.empty() && Text.size() < MaxLength) {
    const char C = Code.front();
    if (Code.starts_with("//")) {
      Code = Code.substr(Code.find_first_of("\r\n"));
    } else if (Code.consume_front("/*")) {
      Code = Code.split("*/").second;
    } else if (C == '"' || (C == '\'' && (Text.empty() || !isAlnum(Text.back())))) {
      Code = Code.drop_front(literalLength(Code));
    } else {
      const bool Closes = C == ')' || C == ']';
      if (C == ';' || C == '{' || C == '}' || (Closes && Depth == 0))
        break;
      if (Closes)
        --Depth;
      else if (C == '(' || C == '[')
        ++Depth;
      if (!isSpace(C) && C != '\\')
        Text += C;
      Code = Code.drop_front();
    }
  }
  return Text;
}

static std::string withoutSpaces(std::string Text) {
  erase_if(Text, isSpace);
  return Text;
}

static std::string digest(StringRef Text) {
  return utohexstr(xxh3_64bits(arrayRefFromStringRef(Text)), /*LowerCase=*/true,
                   FingerprintLength / 2);
}

static std::string expressionAt(const Location &Where, SourceFiles &Sources) {
  const SourceFile &Source = Sources.get(Where.File);
  return significantText(Source.text().substr(Source.offset(Where).value_or(StringRef::npos)));
}

void assignFingerprints(MutableArrayRef<Finding> Faults, StringRef Root, SourceFiles &Sources) {
  std::map<std::pair<StringRef, std::string>, unsigned> Fingerprints, Identities;
  auto Assign = [&](Finding &F, const std::string &Text) {
    const unsigned Occurrence = Fingerprints[{F.Where.File, Text}]++;
    F.Fingerprint =
        digest(Text + '\n' + utostr(Occurrence)) + digest(relativePath(F.Where.File, Root));
  };
  // A fault that is shown under another is numbered last, so that it changes no finding's number.
  std::vector<std::pair<Finding *, std::string>> Followers;
  const Finding *Leader = nullptr;
  Overloads Functions(Sources);
  for (Finding &F : Faults) {
    std::string Text = join_items('\n', F.Check, withoutSpaces(F.Function),
                                  withoutSpaces(F.Subject), expressionAt(F.Where, Sources));
    const std::string Routed = join_items('\n', Text, withoutSpaces(join(F.Trace.Route, ",")),
                                          expressionAt(F.Trace.Call, Sources));
    const std::string Signature = Functions.signatureOf(F).str();
    F.Trace.Identity =
        digest(Routed + '\n' + utostr(Identities[{homeOf(F), Routed + Signature}]++));
    if (!Signature.empty())
      F.Trace.Identity += '-' + Signature;

    const bool IsRepeat = Leader && std::tie(Leader->Where, Leader->Check, Leader->Subject) ==
                                        std::tie(F.Where, F.Check, F.Subject);
    if (F.Trace.IsFirst && F.Trace.ExplainedBy.empty() && !IsRepeat) {
      Assign(F, Text);
      Leader = &F;
    } else {
      Followers.emplace_back(&F, std::move(Text));
    }
  }
  for (const auto &[F, Text] : Followers)
    Assign(*F, Text);
}

} // namespace memspace
