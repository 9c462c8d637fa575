#include "Report/Summary.h"
#include "Report/Gaps.h"
#include "Report/Terminal.h"
#include "Support/Paths.h"
#include "llvm/ADT/StringMap.h"
#include <set>

using namespace llvm;

namespace memspace::report {

// Without --verbose.
static constexpr size_t MaxGapGroupsListed = 20;
static constexpr size_t MaxFilesForOneReason = 3;
static constexpr size_t MaxHarmlessErrorsListed = 3;
static constexpr size_t MaxFileCountsListed = 5;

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

static void printAbout(raw_ostream &OS, const Report &Result, StringRef File, const Twine &Text) {
  printRemark(OS, shortPath(File, Result.WorkingDirectory) + ": " + Text);
}

/// Errors that stopped no operation, such as a missing header that GPU code does not need.
static void printHarmlessErrors(raw_ostream &OS, const Report &Result, bool Verbose) {
  size_t Count = 0;
  for (const FileResult &File : Result.Files) {
    if (File.Status != Coverage::Full || File.Reasons.empty())
      continue;
    if (++Count > MaxHarmlessErrorsListed && !Verbose)
      continue;
    std::string Errors = Verbose ? join(File.Reasons, "; ") : File.Reasons.front();
    if (!Verbose && File.Reasons.size() > 1)
      Errors += "; and " + utostr(File.Reasons.size() - 1) + " more";
    printAbout(OS, Result, File.Path, Errors + "; this stops no GPU operation in this file");
  }
  if (Count > MaxHarmlessErrorsListed && !Verbose)
    printRemark(OS, counted(Count - MaxHarmlessErrorsListed, "more file") +
                        " with such errors; --verbose lists all");
}

static void printGaps(raw_ostream &OS, const Report &Result, bool Verbose) {
  size_t Listed = 0;
  size_t UnlistedGaps = 0;
  std::set<std::string> UnlistedFiles;
  std::set<GapCause> Causes;
  StringMap<size_t> SameReason; // One bad header leaves gaps in every file that includes it.
  for (const GapGroup &Group : openGaps(Result)) {
    if (!Group.Failed)
      Causes.insert(Group.Cause);
    if (!Group.Failed && !Verbose &&
        (++SameReason[Group.Gaps.front().Reason] > MaxFilesForOneReason ||
         ++Listed > MaxGapGroupsListed)) {
      UnlistedGaps += Group.Gaps.size();
      UnlistedFiles.insert(Group.File);
      continue;
    }
    printAbout(OS, Result, Group.File, describe(Group, Verbose));
  }
  if (UnlistedGaps > 0)
    printRemark(OS, counted(UnlistedGaps, "more gap") + " in " +
                        counted(UnlistedFiles.size(), "file") + "; --verbose lists all");
  for (const GapCause Cause : Causes)
    printRemark(OS, Twine("for [") + nameOf(Cause) + "], " + remedy(Cause));
  if (Result.count(Coverage::Failed) > 0)
    printRemark(OS, "a failed file gives status 2; mend it, or leave it out with --exclude");
}

static std::string describe(const OperationCounts &Counts) {
  return counted(Counts.total(), "GPU operation") + ": " + utostr(Counts.Checked) + " checked, " +
         utostr(Counts.Unresolved) + " unresolved, " + utostr(Counts.NotAnalysed) + " not analysed";
}

/// Those with the most that is not checked come first.
static void printOperationsByFile(raw_ostream &OS, const Report &Result, bool Verbose) {
  if (Result.Files.size() == 1) // The totals say the same.
    return;
  std::vector<const FileResult *> Files;
  for (const FileResult &File : Result.Files)
    if (File.Operations.total() > 0)
      Files.push_back(&File);
  const auto Unchecked = [](const FileResult *File) {
    return File->Operations.Unresolved + File->Operations.NotAnalysed;
  };
  sort(Files, [&](const FileResult *A, const FileResult *B) {
    return Unchecked(A) != Unchecked(B) ? Unchecked(A) > Unchecked(B) : A->Path < B->Path;
  });
  const size_t Shown = Verbose ? Files.size() : std::min(Files.size(), MaxFileCountsListed);
  for (const FileResult *File : ArrayRef(Files).take_front(Shown))
    printAbout(OS, Result, File->Path, describe(File->Operations));
  if (Shown < Files.size())
    printRemark(OS, counted(Files.size() - Shown, "more file") +
                        " with GPU operations; --verbose lists all");
}

void printDetails(raw_ostream &OS, const Report &Result, bool Verbose) {
  for (const std::string &Remark : Result.Remarks)
    printRemark(OS, Remark);
  printHarmlessErrors(OS, Result, Verbose);
  printOperationsByFile(OS, Result, Verbose);
  printGaps(OS, Result, Verbose);
  if (Result.Baseline)
    for (const BaselineEntry &Entry : Result.Baseline->Fixed)
      printRemark(OS, "fixed since the baseline: " + describe(Entry));
}

void printGapStatus(raw_ostream &OS, const Report &Result) {
  const size_t Count = Result.Baseline ? Result.Baseline->NewGaps.size() : Result.Gaps.size();
  printRemark(OS, "the status is 2 because a fault may hide in " +
                      counted(Count, Result.Baseline ? "new gap" : "gap") + "; close " +
                      (Count == 1 ? "it, or accept it" : "them, or accept them") +
                      " with --write-baseline and --baseline");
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
    Found.push_back(Result.Gaps.empty() && Result.count(Coverage::Full) == Result.Files.size()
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
    if (Result.Baseline->AcceptedGaps != 0)
      Aside.push_back(counted(Result.Baseline->AcceptedGaps, "gap") + " in the baseline");
  }
  Mention(Result.Suppressed, "suppressed by NOLINT");
  Mention(Result.InFilteredHeaders, "hidden by the header filter");
  Mention(Result.Excluded, "in excluded paths");

  printRemark(OS, describe(countOperations(Result)));
  OS << "memspace: " << join(Found, " and ");
  if (!Aside.empty())
    OS << " (" << join(Aside, ", ") << ')';
  OS << "; " << describeCoverage(Result) << '\n';
}

void printFixes(raw_ostream &OS, const rewrite::FixOutcome &Outcome, StringRef WorkingDirectory) {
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
