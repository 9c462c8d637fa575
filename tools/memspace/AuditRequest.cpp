#include "AuditRequest.h"
#include "AnalysisFlags.h"
#include "Report/BaselineFile.h"
#include "Report/OptionValues.h"
#include "Report/Summary.h"
#include "Support/Paths.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include <limits>

using namespace llvm;

namespace memspace {
namespace {

struct Text : cl::opt<std::string> {
  template <typename... Modifiers>
  Text(const char *Name, StringRef Value, StringRef Help, const Modifiers &...More)
      : opt(StringRef(Name), cl::value_desc(Value), cl::desc(Help), More...) {}
};

struct Switch : cl::opt<bool> {
  Switch(const char *Name, StringRef Help) : opt(StringRef(Name), cl::desc(Help)) {}
};

struct List : cl::list<std::string> {
  List(const char *Name, StringRef Value, StringRef Help)
      : list(StringRef(Name), cl::value_desc(Value), cl::desc(Help)) {}
};

struct Flags : AnalysisFlags {
  List Checks{"checks", "GLOBS", "Checks to add or remove, as in '-*,memspace-leak'"};
  List Excluded{"exclude", "PATTERN", "Leave out these files or folders; may be repeated"};
  Text Configurations{"configurations", "N",
                      "How often a program may be read again with other macros,\n"
                      "for code that is switched off; 0: never"};
  Text Root{"root", "DIR",
            "What paths in baselines and reports are relative to\n"
            "(default: the top of the repository)"};

  Text Format{"format", "FORMAT", "text (default), json, sarif, html, github or gitlab",
              cl::init("text")};
  Text Output{"o", "FILE", "Write the report to this file"};
  Text Baseline{"baseline", "FILE", "Report only the findings and gaps that are not in this file"};
  Text NewBaseline{"write-baseline", "FILE", "Accept the present findings and gaps in this file"};
  Text FailOn{"fail-on", "LEVEL", "What gives status 1: warning (default), error or never",
              cl::init("warning")};
  Switch FailOnPartial{"fail-on-partial", "Give status 2 if a file was analysed only in part"};
  Switch Fix{"fix", "Apply the safe fixes, then report what is left"};
  Switch Verbose{"verbose", "Say more about flags, programs, gaps and the cache"};

  Text Jobs{"j", "N",
            "How many files or entry points to work on at once\n"
            "(default: all cores)",
            cl::Prefix};
  Text CacheSize{"cache-size", "MIB", "The most that the cache may hold"};
  Text Shard{"shard", "K/N", "Only parse share K of N into the cache"};
  Text TimeLimit{"time-limit", "SECONDS", "Give up on a file after this much CPU time; 0: never"};
  Text MemoryLimit{"memory-limit", "MIB", "Give up on a file that needs more memory; 0: never"};
  Text MaxSteps{"max-steps", "N", "Instructions to interpret from one entry point; 0: no limit"};
  Switch NoPch{"no-pch", "Do not precompile common headers"};
  Switch NoSkipBodies{"no-skip-bodies", "Parse all function bodies in system headers"};
  Text TimeTrace{"time-trace", "FILE", "Write where the time went, as a Chrome trace"};
  Switch Statistics{"stats", "Print the analyser's counters"};
};

} // namespace

static bool isGiven(const cl::Option &Flag) { return Flag.getNumOccurrences() > 0; }

static std::string spelling(const cl::Option &Flag) {
  return (Flag.ArgStr.size() == 1 ? "-" : "--") + Flag.ArgStr.str();
}

static Error checkCombination(const Flags &F) {
  const std::initializer_list<std::pair<const cl::Option *, const cl::Option *>> Conflicts{
      {&F.Shard, &F.NoCache},
      // A share looks for no faults, and a report of it would read as clean.
      {&F.Shard, &F.Format},
      {&F.Shard, &F.Output},
      {&F.Shard, &F.Baseline},
      {&F.Shard, &F.NewBaseline},
      {&F.Shard, &F.Fix}};
  for (const auto &[First, Second] : Conflicts)
    if (isGiven(*First) && isGiven(*Second))
      return createStringError(spelling(*First) + " and " + spelling(*Second) +
                               " cannot be used together");
  // An unset variable in a script must not turn an option off unnoticed.
  const std::initializer_list<const cl::opt<std::string> *> Paths{
      &F.Output, &F.Baseline, &F.NewBaseline, &F.Root, &F.BuildDirectory, &F.TimeTrace};
  for (const cl::opt<std::string> *Flag : Paths)
    if (isGiven(*Flag) && Flag->empty())
      return createStringError(spelling(*Flag) + " needs a path");
  if (!F.Root.empty() && !sys::fs::is_directory(F.Root))
    return createStringError("--root: '" + F.Root + "' is not a folder");
  return Error::success();
}

static Error checkDestination(StringRef Path) {
  if (Path.empty())
    return Error::success();
  if (sys::fs::is_directory(Path))
    return createStringError("cannot write '" + Path + "': it is a folder");
  if (!sys::fs::exists(Path) && !sys::fs::is_directory(sys::path::parent_path(resolvedPath(Path))))
    return createStringError("cannot write '" + Path + "': its folder does not exist");
  if (isSourceName(Path) || isHeaderName(Path))
    return createStringError("will not write a report over the source file '" + Path + "'");
  return Error::success();
}

static bool isBaseline(const std::string &Path, const AuditRequest &Request) {
  for (const std::string &Baseline : {Request.Baseline, Request.NewBaseline})
    if (!Baseline.empty() && resolvedPath(Baseline) == resolvedPath(Path))
      return true;
  return sys::fs::is_regular_file(Path) && expectedToOptional(report::readBaseline(Path));
}

static Error checkDestinations(const AuditRequest &Request) {
  for (const std::string &Path : {Request.Output, Request.TimeTrace}) {
    if (!Path.empty() && isBaseline(Path, Request))
      return createStringError("will not write a report over the baseline '" + Path + "'");
    if (Error Failure = checkDestination(Path))
      return Failure;
  }
  if (!Request.Output.empty() && !Request.TimeTrace.empty() &&
      resolvedPath(Request.Output) == resolvedPath(Request.TimeTrace))
    return createStringError("-o and --time-trace name the same file");
  return checkDestination(Request.NewBaseline);
}

template <typename T>
static Error readCount(const Text &Flag, T &Value) {
  return isGiven(Flag) ? report::parseCount(spelling(Flag), Flag).moveInto(Value)
                       : Error::success();
}

static Error readAuditOptions(const Flags &F, project::AuditOptions &Audit) {
  Audit.UsePrecompiledHeaders = !F.NoPch;
  Audit.SkipSystemBodies = !F.NoSkipBodies;
  Audit.Verbose = F.Verbose;
  if (isGiven(F.Shard)) {
    auto Share = report::parseShard(F.Shard);
    if (!Share)
      return Share.takeError();
    Audit.Share = project::Shard{Share->first, Share->second};
  }
  if (Error Failure = readCount(F.Configurations, Audit.Configurations))
    return Failure;
  if (Error Failure = readCount(F.MaxSteps, Audit.Analysis.MaxSteps))
    return Failure;
  if (Audit.Analysis.MaxSteps == 0)
    Audit.Analysis.MaxSteps = std::numeric_limits<uint64_t>::max();
  return joinErrors(
      joinErrors(readCount(F.Jobs, Audit.Jobs), readCount(F.CacheSize, Audit.CacheMebibytes)),
      joinErrors(readCount(F.TimeLimit, Audit.JobLimits.Seconds),
                 readCount(F.MemoryLimit, Audit.JobLimits.Mebibytes)));
}

Expected<AuditRequest> parseAuditRequest(const Invocation &Call) {
  Flags F;
  Call.parseOptions();
  if (Error Failure = checkCombination(F))
    return Failure;

  AuditRequest Request;
  if (Error Failure = F.readInto(Request.Audit, Call))
    return Failure;
  Request.Checks = join(F.Checks, ",");
  Request.Excluded = {F.Excluded.begin(), F.Excluded.end()};
  Request.Root = F.Root;
  Request.Output = F.Output == "-" ? "" : F.Output.getValue();
  Request.Baseline = F.Baseline;
  Request.NewBaseline = F.NewBaseline;
  Request.FailOnPartial = F.FailOnPartial;
  Request.Fix = F.Fix;
  Request.TimeTrace = F.TimeTrace;
  Request.PrintStatistics = F.Statistics;
  if (Error Failure = readAuditOptions(F, Request.Audit))
    return Failure;
  if (Error Failure = report::parseFormat(F.Format).moveInto(Request.Write))
    return Failure;
  if (Error Failure = report::parseFailOn(F.FailOn).moveInto(Request.FailOn))
    return Failure;
  if (Error Failure = checkDestinations(Request))
    return Failure;
  if (const StringRef Implied = sys::path::extension(Request.Output).substr(1);
      !isGiven(F.Format) && is_contained({"html", "json", "sarif"}, Implied))
    report::printRemark(errs(), "'" + Request.Output + "' gets plain text; for " + Implied.upper() +
                                    ", add --format=" + Implied);
  return Request;
}

} // namespace memspace
