// A GitLab Code Quality report.

#include "Report/Formats.h"
#include "Report/Gaps.h"
#include "Report/JsonText.h"
#include "Support/Paths.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;

namespace memspace::report {

static std::string hashOf(StringRef Text) {
  return utohexstr(xxh3_64bits(arrayRefFromStringRef(Text)), /*LowerCase=*/true);
}

void writeGitLab(raw_ostream &OS, const Report &Result, SourceFiles & /*Sources*/) {
  json::OStream J(OS, /*IndentSize=*/2);
  auto Issue = [&](StringRef Check, StringRef Severity, const Location &Where, StringRef Message,
                   StringRef Fingerprint) {
    J.value(json::Object{
        {"check_name", Check},
        {"description", jsonText(Message)},
        {"fingerprint", Fingerprint},
        {"location", json::Object{{"path", jsonText(shortPath(Where.File, Result.Root))},
                                  {"lines", json::Object{{"begin", std::max(Where.Line, 1U)}}}}},
        {"severity", Severity}});
  };
  J.array([&] {
    for (const Finding &F : Result.Findings)
      Issue(F.Check, F.Severity == Level::Error ? "critical" : "minor", F.Where, F.Message,
            F.Fingerprint);
    // The format has no other place for them, and an empty report would read as clean.
    for (const GapGroup &Group : openGaps(Result)) {
      const std::string Path = relativePath(Group.File, Result.Root);
      if (Group.Failed) {
        Issue("memspace-not-analysed", "major", {Group.File, 1, 1}, describe(Group, /*Whole=*/true),
              hashOf(Path));
        continue;
      }
      // GitLab tells new issues from old by their fingerprints, so these hold no line number.
      StringMap<unsigned> Seen;
      for (const Gap &Missed : Group.Gaps) {
        const std::string Key =
            join_items('\n', Path, nameOf(Missed.Cause), Missed.Function, Missed.Callee);
        Issue("memspace-not-analysed", "info", Missed.Where, describe(Missed),
              hashOf(Key + '\n' + utostr(Seen[Key]++)));
      }
    }
  });
  OS << '\n';
}

} // namespace memspace::report
