#include "Checks/MemberLeaks.h"
#include "Checks/CallChain.h"
#include "Checks/Wording.h"
#include "Finding/Grouping.h"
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
  Result.Message = ("the memory from " + Made.Allocator->apiName() + " in " + quoted(Member.Name) +
                    " is never released; call " + Made.Family + " in " + quoted(Destroyer.Name))
                       .str();
  FaultTrace &Trace = Result.Trace;
  Trace.Origin = Result.Where;
  Trace.Macros = macrosOf(*Made.In->Home, *Made.At);
  Trace.Loss = locationOf(*Destroyer.Home, Destroyer.Code->Where);
  Trace.Route = {Destroyer.Name.str()};
  Trace.First = {Result.Where, Result.Subject};
  Trace.Cause = {Trace.Loss, ""};
  Result.Notes.push_back({Trace.Loss, "its object ends here, where other members are released"});
  return Result;
}

void addMemberLeaks(const flow::Inference &Inferred, std::vector<Finding> &Findings) {
  std::set<Location> Known;
  for (const Finding &Each : Findings)
    if (Each.Check == LeakCheckName)
      Known.insert({Each.shownAt(), Each.Trace.Origin});
  for (const flow::ForgottenMember &Member : Inferred.forgottenMembers())
    if (Finding Leak = describe(Member); Leak.Where.Line != 0 && Known.insert(Leak.Where).second)
      Findings.push_back(std::move(Leak));
  sortFaults(Findings);
}

} // namespace memspace::checks
