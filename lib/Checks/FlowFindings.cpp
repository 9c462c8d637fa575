#include "Checks/FlowFindings.h"
#include "Checks/CallChain.h"
#include "Checks/Wording.h"
#include "Finding/Grouping.h"
#include "Flow/Demands.h"
#include <set>

namespace memspace::checks {

static constexpr llvm::StringLiteral LeakCheckName = "memspace-leak";

static Finding describe(const flow::ForgottenMember &Member) {
  const flow::Source &Made = *Member.Allocated;
  const link::Routine &Destroyer = *Member.Destroyer;
  Finding Result;
  Result.Check = LeakCheckName.str();
  Result.Where = locationOf(*Made.In->Home, Made.At->Where);
  Result.Function = Made.In->Name.str();
  Result.Subject = Member.Name.str();
  Result.Message =
      ("the memory from " + Made.Allocator->apiName() + " in " + quoted(Member.Name) +
       " is never released; call " + model::releaseOf(Made.Family, Made.In->Home->Runtime) +
       " in " + quoted(Destroyer.Name))
          .str();
  FaultTrace &Trace = Result.Trace;
  Trace.Origin = Result.Where;
  Trace.Macros = macrosOf(*Made.In->Home, *Made.At);
  Trace.Loss = locationOf(*Destroyer.Home, Destroyer.Code->Where);
  Trace.Route = {Destroyer.Name.str()};
  Trace.First = {Result.Where, Result.Subject};
  Trace.Cause = {Trace.Loss, ""};
  Result.Notes.push_back({Trace.Loss, "the memory that is kept beside it is released here"});
  return Result;
}

static Finding describe(const link::Program &Linked, const flow::Contradiction &Clash) {
  const link::Routine &In = *Clash.In;
  const llvm::StringRef User = Linked.calleeOf(In, *Clash.Use)->apiName();
  const Location Use = locationOf(*In.Home, Clash.Use->Where);
  Finding Result;
  Result.Check = "memspace-mismatched-free";
  Result.Trace.Severity = Result.Severity = Level::Error;
  Result.Where = locationOf(*In.Home, Clash.Release->Where);
  Result.Function = In.Name.str();
  Result.Subject = Clash.Parameter.str();
  Result.Message =
      (quoted(Clash.Parameter) + " is device memory to " + User + ", but is released with " +
       releaseName(Linked.calleeOf(In, *Clash.Release)->apiName()) +
       "; release it as device memory")
          .str();
  Result.Trace.Origin = Use;
  Result.Trace.Macros = macrosOf(*In.Home, *Clash.Release);
  Result.Trace.Cause = Result.Trace.First = {Result.Where, Result.Subject};
  Result.Notes.push_back({Use, "it is used as device memory here"});
  return Result;
}

void addFlowFindings(const link::Program &Linked, const flow::Inference &Inferred,
                     std::vector<Finding> &Findings) {
  std::set<Location> Known, Reported;
  for (const Finding &Each : Findings)
    if (Each.Check == LeakCheckName)
      Known.insert({Each.shownAt(), Each.Trace.Origin});
    else
      Reported.insert(Each.Where);
  // A path that knows the memory tells which of the two calls is wrong.
  for (const flow::Contradiction &Clash : flow::findContradictions(Linked))
    if (Finding Wrong = describe(Linked, Clash);
        Reported.count(Wrong.Trace.Origin) == 0 && Reported.insert(Wrong.Where).second)
      Findings.push_back(std::move(Wrong));
  for (const flow::ForgottenMember &Member : Inferred.forgottenMembers())
    if (Finding Leak = describe(Member); Leak.Where.Line != 0 && Known.insert(Leak.Where).second)
      Findings.push_back(std::move(Leak));
  sortFaults(Findings);
}

} // namespace memspace::checks
