#include "TidyVerdict.h"
#include "Config/TidyDiagnostics.h"
#include "Report/Summary.h"
#include "Tidy/Outcome.h"
#include "llvm/ADT/StringSet.h"

using namespace llvm;

namespace memspace {

Error TidyVerdict::add(ExitStatus Own, StringRef Diagnostics, StringRef RecordText) {
  Worst = std::max(Worst, Own);
  StringSet<> Records;
  for (const StringRef Record : split(RecordText, '\0'))
    Records.insert(Record);
  HasGap |= Records.contains(tidy::GapRecord);
  auto Shown = config::parseTidyDiagnostics(Diagnostics);
  if (!Shown)
    return Shown.takeError();
  for (const auto &[Check, Message, HasFix] : *Shown) {
    if (!StringRef(Check).starts_with("memspace-") || (Fixing && HasFix))
      continue;
    if (FailOn == Level::Warning || !Records.contains(tidy::warningRecord(Check, Message)))
      ++Failing;
  }
  return Error::success();
}

ExitStatus TidyVerdict::conclude() const {
  if (!FailOn || Worst != ExitStatus::Clean)
    return Worst;
  if (Failing > 0) {
    report::printRemark(errs(), "the status is 1 because of " +
                                    report::counted(Failing, "finding") + " at or above the " +
                                    levelName(*FailOn) + " level");
    return ExitStatus::Findings;
  }
  if (HasGap)
    report::printRemark(errs(), "the status is 2 because some code was not analysed");
  return HasGap ? ExitStatus::Failure : ExitStatus::Clean;
}

} // namespace memspace
