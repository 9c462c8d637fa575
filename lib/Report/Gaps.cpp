#include "Report/Gaps.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringSet.h"
#include <map>

using namespace llvm;

namespace memspace::report {

static constexpr size_t MaxReasonsListed = 3;
static constexpr size_t MaxLinesListed = 8;

std::vector<GapGroup> openGaps(const Report &Result) {
  std::map<std::pair<StringRef, GapCause>, GapGroup> Groups;
  StringMap<StringSet<>> GapReasons;
  for (const Gap &Missed : Result.Gaps)
    GapReasons[Missed.Where.File].insert(Missed.Reason);

  // These are told by their own reasons: no place in them stands out.
  StringSet<> AsWhole;
  for (const FileResult &File : Result.Files) {
    const bool Failed = File.Status == Coverage::Failed;
    if (File.Status == Coverage::Full || (!Failed && GapReasons.contains(File.Path)))
      continue;
    AsWhole.insert(File.Path);
    GapGroup &Group = Groups[{File.Path, GapCause::Error}];
    Group = {File.Path, GapCause::Error, Failed, {}, {}};
    for (const std::string &Reason : File.Reasons)
      Group.Gaps.push_back({{File.Path, 0, 0}, GapCause::Error, "", "", Reason});
    if (Group.Gaps.empty())
      Group.Gaps.push_back({{File.Path, 0, 0}, GapCause::Error, "", "", "the cause is unknown"});
  }

  for (const Gap &Missed : Result.Baseline ? Result.Baseline->NewGaps : Result.Gaps) {
    if (AsWhole.contains(Missed.Where.File))
      continue;
    GapGroup &Group = Groups[{Missed.Where.File, Missed.Cause}];
    Group.File = Missed.Where.File;
    Group.Cause = Missed.Cause;
    Group.Gaps.push_back(Missed);
  }

  for (const FileResult &File : Result.Files) {
    const auto First = Groups.lower_bound({File.Path, GapCause::Error});
    if (First == Groups.end() || First->second.File != File.Path || AsWhole.contains(File.Path))
      continue;
    const StringSet<> &Told = GapReasons[File.Path];
    copy_if(File.Reasons, std::back_inserter(First->second.Errors),
            [&](StringRef Reason) { return !Told.contains(Reason); });
  }

  std::vector<GapGroup> Sorted;
  for (GapGroup &Group : make_second_range(Groups))
    Sorted.push_back(std::move(Group));
  return Sorted;
}

/// To say "and 1 more" would be no shorter than to name it.
static std::string joinFirst(std::vector<std::string> Items, StringRef Separator, size_t Most,
                             bool Whole) {
  if (const size_t Count = Items.size(); Count > Most + 1 && !Whole) {
    Items.resize(Most);
    Items.push_back("and " + utostr(Count - Most) + " more");
  }
  return join(Items, Separator);
}

std::string describe(const GapGroup &Group, bool Whole) {
  MapVector<StringRef, std::vector<std::string>> LinesByReason;
  for (const Gap &Missed : Group.Gaps) {
    std::vector<std::string> &Lines = LinesByReason[Missed.Reason];
    const std::string Line = utostr(Missed.Where.Line);
    if (Missed.Where.Line != 0 && (Lines.empty() || Lines.back() != Line))
      Lines.push_back(Line);
  }
  std::vector<std::string> Parts;
  for (const auto &[Reason, Lines] : LinesByReason) {
    std::string &Part = Parts.emplace_back(Reason);
    if (!Lines.empty())
      Part += (Lines.size() == 1 ? " (line " : " (lines ") +
              joinFirst(Lines, ", ", MaxLinesListed, Whole) + ")";
  }
  const std::string Reasons = joinFirst(std::move(Parts), "; ", MaxReasonsListed, Whole);
  if (Group.Failed)
    return "not analysed: " + Reasons;
  return (Group.Cause == GapCause::NotRead ? "not analysed: " : "analysed in part: ") + Reasons +
         " [" + nameOf(Group.Cause) + "]" +
         (Group.Errors.empty()
              ? ""
              : "; errors in the file: " + joinFirst(Group.Errors, "; ", MaxReasonsListed, Whole));
}

std::string describe(const Gap &Missed) {
  if (!Missed.Callee.empty())
    return Missed.Callee + (Missed.Function.empty() ? "" : " in " + Missed.Function) +
           " was not analysed: " + Missed.Reason;
  return (Missed.Function.empty() ? "" : Missed.Function + " was ") +
         "not analysed in full: " + Missed.Reason;
}

StringRef remedy(GapCause Cause) {
  switch (Cause) {
  case GapCause::Error:
    return "give the build's flags with -p BUILD_DIR or after '--', or mend the code";
  case GapCause::SwitchedOff:
    return "audit with the macros that switch the code on, as in '-- -DNAME', or rule it out with "
           "'-- -UNAME'";
  case GapCause::UnusedTemplate:
    return "audit it together with a file that instantiates it";
  case GapCause::SkippedFunction:
    return "review the function by hand";
  case GapCause::NotRead:
    return "name its folder if that is hidden or a build's, or else leave it out with --exclude";
  case GapCause::Limit:
    return "review the code by hand; --max-steps, --time-limit and --memory-limit raise budgets";
  }
  llvm_unreachable("unknown cause");
}

OperationCounts countOperations(const Report &Result) {
  OperationCounts Sum;
  for (const FileResult &File : Result.Files) {
    Sum.Checked += File.Operations.Checked;
    Sum.Unresolved += File.Operations.Unresolved;
    Sum.NotAnalysed += File.Operations.NotAnalysed;
  }
  return Sum;
}

} // namespace memspace::report
