// Workflow commands, which GitHub Actions shows as annotations on a pull request.

#include "Report/Formats.h"
#include "Report/Gaps.h"
#include "Report/Suggestion.h"
#include "Report/Terminal.h"
#include "Support/Paths.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace memspace::report {

/// Percent-encodes the Special characters, as the runner expects, and makes the rest printable.
static std::string escape(StringRef Text, StringRef Special) {
  std::string Result;
  for (const char C : Text)
    Result += Special.contains(C) ? "%" + toHex(StringRef(&C, 1)) : std::string(1, C);
  return printable(Result);
}

static std::string escapeMessage(StringRef Text) { return escape(Text, "%\r\n"); }
static std::string escapeProperty(StringRef Text) { return escape(Text, "%\r\n:,"); }

void writeGitHub(raw_ostream &OS, const Report &Result, SourceFiles &Sources) {
  for (const Finding &F : Result.Findings) {
    std::string Message = F.Message;
    for (const Note &Step : F.Notes)
      Message += "\n" + printablePlace(Step.Where, Result.Root) + ": note: " + Step.Message;
    for (const Edit &Change : F.Suggestions)
      Message += "\n" + printablePlace(Change.Where, Result.Root) +
                 ": note: " + describeSuggestion(F, Change);
    OS << "::" << levelName(F.Severity)
       << " file=" << escapeProperty(shortPath(F.Where.File, Result.Root))
       << ",line=" << F.Where.Line << ",col=" << Sources.get(F.Where.File).editorColumn(F.Where)
       << ",title=" << escapeProperty(F.Check) << "::" << escapeMessage(Message) << '\n';
  }
  // GitHub shows ten annotations of each level. As notices, gaps crowd out no finding.
  for (const GapGroup &Group : openGaps(Result)) {
    OS << (Group.Failed ? "::error" : "::notice")
       << " file=" << escapeProperty(shortPath(Group.File, Result.Root));
    if (const unsigned Line = Group.Gaps.front().Where.Line)
      OS << ",line=" << Line;
    OS << ",title=memspace::" << escapeMessage(describe(Group, /*Whole=*/false)) << '\n';
  }
}

} // namespace memspace::report
