// A GitLab Code Quality report.

#include "Finding/Files.h"
#include "Report/Formats.h"
#include "Report/JsonText.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;

namespace memspace::report {

void writeGitLab(raw_ostream &OS, const Report &Result, SourceFiles & /*Sources*/) {
  json::OStream J(OS, /*IndentSize=*/2);
  auto Issue = [&](StringRef Check, StringRef Severity, const Location &Where, StringRef Message,
                   StringRef Fingerprint) {
    J.value(json::Object{
        {"check_name", Check},
        {"description", jsonText(Message)},
        {"fingerprint", Fingerprint},
        {"location", json::Object{{"path", jsonText(shortPath(Where.File, Result.Root))},
                                  {"lines", json::Object{{"begin", Where.Line}}}}},
        {"severity", Severity}});
  };
  J.array([&] {
    for (const Finding &F : Result.Findings)
      Issue(F.Check, F.Severity == Level::Error ? "critical" : "minor", F.Where, F.Message,
            F.Fingerprint);
    // The format has no other place for them, and an empty report would read as clean.
    for (const FileResult &File : Result.Files)
      if (File.Status != Coverage::Full)
        Issue("memspace-not-analysed", File.Status == Coverage::Failed ? "major" : "info",
              {File.Path, 1, 1}, describeGap(File),
              utohexstr(xxh3_64bits(arrayRefFromStringRef(relativePath(File.Path, Result.Root))),
                        /*LowerCase=*/true));
  });
  OS << '\n';
}

} // namespace memspace::report
