// memspace audit: analyses a tree and reports what it finds.

#include "Audit/Profile.h"
#include "AuditRequest.h"
#include "Finding/Fingerprint.h"
#include "Finding/Grouping.h"
#include "OpenFindings.h"
#include "Report/Baseline.h"
#include "Report/BaselineFile.h"
#include "Report/ProjectRoot.h"
#include "Report/SarifLimits.h"
#include "Report/Summary.h"
#include "Support/Files.h"
#include "Support/Paths.h"
#include "llvm/Support/FileSystem.h"

using namespace llvm;
using namespace memspace::report;

namespace memspace {

namespace {

class AuditRun {
public:
  AuditRun(const AuditRequest &Request, config::Configuration Config)
      : Request(Request), Config(std::move(Config)) {}

  Expected<ExitStatus> run() {
    if (Error Failure = readBaselines())
      return Failure;
    if (Error Failure = audit())
      return Failure;
    if (Request.Fix)
      if (Error Failure = fix())
        return Failure;
    if (Error Failure = writeReport())
      return Failure;
    printDetails(errs(), Result, Request.Audit.Verbose);
    if (Error Failure = writeBaseline())
      return Failure;
    if (failsForGaps())
      printGapStatus(errs(), Result);
    if (const std::optional<project::Shard> &Share = Request.Audit.Share)
      printRemark(errs(), "parsed share " + Twine(Share->Index) + " of " + Twine(Share->Count) +
                              " into the cache; " + describeCoverage(Result, "parsed"));
    else
      printTotals(errs(), Result);
    return status();
  }

private:
  Error readBaselines() {
    if (!Request.Baseline.empty())
      if (Error Failure = readBaseline(Request.Baseline).moveInto(Accepted))
        return sys::fs::exists(Request.Baseline)
                   ? std::move(Failure)
                   : createStringError(toString(std::move(Failure)) +
                                       "; --write-baseline makes one");
    Known = Accepted;
    uint64_t Size = 0;
    if (!sys::fs::is_regular_file(Request.NewBaseline) ||
        sys::fs::file_size(Request.NewBaseline, Size) || Size == 0)
      return Error::success();
    auto Old = readBaseline(Request.NewBaseline);
    if (!Old)
      return createStringError(toString(Old.takeError()) +
                               "\nIt was left as it is. Remove it to start a new one.");
    append_range(Known.Findings, Old->Findings);
    append_range(Known.Gaps, Old->Gaps);
    return Error::success();
  }

  Error audit() {
    Sources = {};
    if (Error Failure = findOpenFindings(Request.Audit, Config, Sources).moveInto(Result))
      return Failure;

    std::vector<std::string> Audited;
    for (const std::string &Path : Request.Audit.Project.Paths)
      Audited.push_back(resolvedPath(Path));
    if (Audited.empty())
      Audited.push_back(impliedFolder(Result, Request.Audit.Project.BuildDirectory));
    Result.Root =
        Request.Root.empty() ? findProjectRoot(Audited, Known) : resolvedPath(Request.Root);
    assignFingerprints(Result.Findings, Result.Root, Sources);
    if (Request.Audit.Share)
      Result.Remarks.emplace_back("a share looks for no faults; audit without --shard for those");
    else
      applyBaselines(Audited);
    Result.Findings = groupFindings(std::move(Result.Findings));
    return Error::success();
  }

  void applyBaselines(ArrayRef<std::string> Audited) {
    if (!Request.NewBaseline.empty()) {
      BaselineComparison Comparison = compareWithBaseline(Result, Known, Audited, Config);
      Rewritten = std::move(Comparison.Outcome);
      Next = baselineOf(Result);
      append_range(Next.Findings, Rewritten.Unchecked);
      append_range(Next.Gaps, Comparison.UncheckedGaps);
      PresentFindings = groupFindings(Result.Findings).size();
    }
    if (!Request.Baseline.empty()) {
      BaselineComparison Comparison = compareWithBaseline(Result, Accepted, Audited, Config);
      Result.Findings = std::move(Comparison.New);
      Result.Baseline = std::move(Comparison.Outcome);
      if (Comparison.AcceptedAsGroup != 0 && Request.NewBaseline.empty())
        Result.Remarks.push_back(
            "entries of format 1 also accept " + counted(Comparison.AcceptedAsGroup, "fault") +
            " on the same memory or in the same wrapper, which may be new; --write-baseline "
            "records each alone");
    }
  }

  /// Audits again afterwards, because a fix moves columns and may uncover another fault.
  Error fix() {
    const rewrite::FixOutcome Outcome = rewrite::applyFixes(Result.Findings);
    printFixes(errs(), Outcome, Result.WorkingDirectory);
    FixFailed = !Outcome.Errors.empty();
    return Outcome.Applied.empty() ? Error::success() : audit();
  }

  Error writeReport() {
    const std::optional<Report> Short =
        Request.Write == writeSarif ? shortenForSarif(Result, Sources) : std::nullopt;
    if (Short)
      printRemark(errs(), Short->Remarks.back());
    const Report &Shown = Short ? *Short : Result;
    if (Request.Output.empty()) {
      Request.Write(outs(), Shown, Sources);
      outs().flush();
      return Error::success();
    }
    std::string Text;
    raw_string_ostream OS(Text);
    Request.Write(OS, Shown, Sources);
    return replaceFile(Request.Output, Text);
  }

  Error writeBaseline() {
    if (Request.NewBaseline.empty())
      return Error::success();
    if (isIncomplete())
      return createStringError("the baseline '" + Request.NewBaseline +
                               "' was not written, because the audit is incomplete; mend or " +
                               "--exclude the files that are named above");
    if (Error Failure = replaceFile(Request.NewBaseline, printBaseline(Next)))
      return Failure;
    printBaselineUpdate(errs(), Request.NewBaseline, PresentFindings, Rewritten);
    if (!Result.Gaps.empty())
      printRemark(errs(), "the baseline also accepts " + counted(Result.Gaps.size(), "gap"));
    return Error::success();
  }

  bool isIncomplete() const {
    return Result.count(Coverage::Failed) > 0 ||
           (Request.FailOnPartial && Result.count(Coverage::Partial) > 0);
  }

  /// Otherwise the run is asked only to report, to accept or to parse what there is.
  bool isGate() const {
    return Request.FailOn && !Request.Audit.Share &&
           (Request.NewBaseline.empty() || !Request.Baseline.empty());
  }

  bool failsForFindings() const {
    return isGate() &&
           any_of(Result.Findings, [&](const Finding &F) { return F.Severity >= Request.FailOn; });
  }

  bool failsForGaps() const {
    const std::vector<Gap> &Open = Result.Baseline ? Result.Baseline->NewGaps : Result.Gaps;
    return isGate() && !Open.empty() && !isIncomplete() && !failsForFindings();
  }

  ExitStatus status() const {
    if (isIncomplete() || FixFailed || failsForGaps())
      return ExitStatus::Failure;
    return failsForFindings() ? ExitStatus::Findings : ExitStatus::Clean;
  }

  const AuditRequest &Request;
  config::Configuration Config;
  BaselineContents Accepted; ///< From --baseline.
  BaselineContents Known;    ///< Those, and what --write-baseline is about to replace.

  SourceFiles Sources;
  Report Result;
  BaselineContents Next;     ///< What --write-baseline writes...
  BaselineOutcome Rewritten; ///< ...and what became of the Known entries.
  size_t PresentFindings = 0;
  bool FixFailed = false;
};

} // namespace

static Expected<ExitStatus> runAudit(Invocation &Call) {
  Expected<AuditRequest> Request = parseAuditRequest(Call);
  if (!Request)
    return Request.takeError();
  auto Config = config::Configuration::create(FullCatalog, Request->Checks, Request->Excluded);
  if (!Config)
    return Config.takeError();
  if (!Request->TimeTrace.empty())
    project::startTimeTrace();
  if (Request->PrintStatistics)
    project::startStatistics();
  Expected<ExitStatus> Status = AuditRun(*Request, std::move(*Config)).run();
  if (Status && Request->PrintStatistics)
    project::printStatistics(errs());
  if (Status && !Request->TimeTrace.empty()) {
    std::string Trace;
    raw_string_ostream OS(Trace);
    project::writeTimeTrace(OS);
    if (Error Failure = replaceFile(Request->TimeTrace, Trace))
      return Failure;
  }
  return Status;
}

const Subcommand AuditCommand{
    "audit", "Find memory-space faults in a program or a whole tree",
    "[PATH...] [OPTIONS] [-- COMPILER_FLAGS]",
    "  memspace audit src -- -Iinclude -DUSE_GPU\n"
    "  memspace audit -p build --format=html -o audit.html\n"
    "  memspace audit -p build --write-baseline memspace-baseline.json\n"
    "  memspace audit -p build --baseline memspace-baseline.json --format=github\n"
    "  memspace audit --checks='-*,memspace-mismatched-free' --fix\n",
    runAudit};

} // namespace memspace
