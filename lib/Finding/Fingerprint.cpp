#include "Finding/Fingerprint.h"
#include "Finding/Files.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/xxhash.h"
#include <map>

using namespace llvm;

namespace memspace {

/// The length of the string or character literal that Code starts with.
static size_t literalLength(StringRef Code) {
  size_t End = 1;
  while (End < Code.size() && Code[End] != Code.front() && Code[End] != '\n')
    End += Code[End] == '\\' ? 2 : 1;
  return std::min(End + 1, Code.size());
}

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

void assignFingerprints(MutableArrayRef<Finding> Findings, StringRef Root, SourceFiles &Sources) {
  std::map<std::pair<StringRef, std::string>, unsigned> Seen;
  for (Finding &F : Findings) {
    const SourceFile &Source = Sources.get(F.Where.File);
    const StringRef Code = Source.text().substr(Source.offset(F.Where).value_or(StringRef::npos));
    const std::string Fault = join_items('\n', F.Check, withoutSpaces(F.Function),
                                         withoutSpaces(F.Subject), significantText(Code));
    const unsigned Occurrence = Seen[{F.Where.File, Fault}]++;
    F.Fingerprint =
        digest(Fault + '\n' + utostr(Occurrence)) + digest(relativePath(F.Where.File, Root));
  }
}

} // namespace memspace
