#include "Report/Summary.h"
#include "Finding/Files.h"
#include "Report/Terminal.h"
#include "llvm/ADT/StringMap.h"

using namespace llvm;

namespace memspace::report {

static constexpr size_t MaxPartialFilesListed = 20;
static constexpr size_t MaxFilesForOneCause = 3;
static constexpr size_t MaxReasonsListed = 3;

std::string counted(size_t Count, StringRef Singular, StringRef Plural) {
  if (Count == 1)
    return "1 " + Singular.str();
  return utostr(Count) + " " + (Plural.empty() ? Singular.str() + "s" : Plural.str());
}

void printRemark(raw_ostream &OS, const Twine &Message) {
  OS << "memspace: " << printable(Message.str()) << '\n';
}

static std::string describe(const BaselineEntry &Entry) {
  return Entry.Check + (Entry.Subject.empty() ? "" : " on '" + Entry.Subject + "'") +
         (Entry.Function.empty() ? "" : " in " + Entry.Function) + ", " + Entry.File;
}

static void printGaps(raw_ostream &OS, const Report &Result, bool Verbose) {
  size_t Listed = 0;
  size_t Unlisted = 0;
  StringMap<size_t> SameCause; // One bad header makes every file that includes it partial.
  for (FileResult File : Result.Files) {
    if (File.Status == Coverage::Full)
      continue;
    if (File.Status == Coverage::Partial && !Verbose &&
        (++SameCause[File.Reasons.empty() ? "" : File.Reasons.front()] > MaxFilesForOneCause ||
         ++Listed > MaxPartialFilesListed)) {
      ++Unlisted;
      continue;
    }
    if (const size_t Count = File.Reasons.size(); Count > MaxReasonsListed + 1 && !Verbose) {
      File.Reasons.resize(MaxReasonsListed);
      File.Reasons.push_back("and " + utostr(Count - MaxReasonsListed) + " more");
    }
    printRemark(OS, shortPath(File.Path, Result.WorkingDirectory) + ": " + describeGap(File));
  }
  if (Unlisted > 0)
    printRemark(OS, counted(Unlisted, "more file") + " analysed in part; --verbose lists all");
  if (Result.count(Coverage::Failed) > 0)
    printRemark(OS, "a failed file gives status 2; mend it, or leave it out with --exclude");
}

void printDetails(raw_ostream &OS, const Report &Result, bool Verbose) {
  for (const std::string &Remark : Result.Remarks)
    printRemark(OS, Remark);
  printGaps(OS, Result, Verbose);
  if (Result.Baseline)
    for (const BaselineEntry &Entry : Result.Baseline->Fixed)
      printRemark(OS, "fixed since the baseline: " + describe(Entry));
}

void printBaselineUpdate(raw_ostream &OS, StringRef Path, size_t Present,
                         const BaselineOutcome &Old) {
  for (const BaselineEntry &Entry : Old.Fixed)
    printRemark(OS, "removed from the baseline, as it is fixed: " + describe(Entry));
  printRemark(OS, "wrote " + counted(Present, "finding") + " to the baseline '" + Path + "'");
  if (!Old.Unchecked.empty())
    printRemark(OS, "kept " + counted(Old.Unchecked.size(), "older entry", "older entries") +
                        " that this run could not check");
}

std::string describeCoverage(const Report &Result, StringRef Verb) {
  const size_t Full = Result.count(Coverage::Full);
  if (Full == Result.Files.size())
    return counted(Full, "file") + " " + Verb.str() + " in full";
  return counted(Result.Files.size(), "file") + ": " + utostr(Full) + " full, " +
         utostr(Result.count(Coverage::Partial)) + " partial, " +
         utostr(Result.count(Coverage::Failed)) + " failed";
}

void printTotals(raw_ostream &OS, const Report &Result) {
  const Painter Paint(OS);
  const std::string New = Result.Baseline ? "new " : "";
  std::vector<std::string> Found;
  if (const size_t Errors = Result.count(Level::Error))
    Found.push_back(Paint(Style::Error, counted(Errors, New + "error")));
  if (const size_t Warnings = Result.count(Level::Warning))
    Found.push_back(Paint(Style::Warning, counted(Warnings, New + "warning")));
  if (Found.empty())
    Found.push_back(Result.count(Coverage::Full) == Result.Files.size()
                        ? Paint(Style::Good, "no " + New + "findings")
                        : "no " + New + "findings in what could be analysed");

  std::vector<std::string> Aside;
  auto Mention = [&](size_t Count, StringRef What) {
    if (Count != 0)
      Aside.push_back(utostr(Count) + " " + What.str());
  };
  Mention(count_if(Result.Findings, [](const Finding &F) { return !F.Fixes.empty(); }),
          "fixable with --fix");
  if (Result.Baseline) {
    Mention(Result.Baseline->Accepted, "in the baseline");
    Mention(Result.Baseline->Fixed.size(), "fixed since the baseline");
    Mention(Result.Baseline->Unchecked.size(), "in the baseline not checked");
  }
  Mention(Result.Suppressed, "suppressed by NOLINT");
  Mention(Result.InFilteredHeaders, "hidden by the header filter");
  Mention(Result.Excluded, "in excluded paths");

  OS << "memspace: " << join(Found, " and ");
  if (!Aside.empty())
    OS << " (" << join(Aside, ", ") << ')';
  OS << "; " << describeCoverage(Result) << '\n';
}

void printFixes(raw_ostream &OS, const FixOutcome &Outcome, StringRef WorkingDirectory) {
  for (const Edit &Fix : Outcome.Applied)
    printRemark(OS, "fixed " + printablePlace(Fix.Where, WorkingDirectory) + ": '" + Fix.Original +
                        "' is now '" + Fix.Replacement + "'");
  for (const Note &Skipped : Outcome.Skipped)
    printRemark(OS, "did not fix " + printablePlace(Skipped.Where, WorkingDirectory) + ": " +
                        Skipped.Message);
  for (const std::string &Failure : Outcome.Errors)
    printError(OS, Failure);
  printRemark(OS, "applied " + counted(Outcome.Applied.size(), "fix", "fixes"));
}

} // namespace memspace::report
