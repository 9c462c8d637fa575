#include "Checks/IgnoredRestrict.h"
#include "Checks/CallChain.h"
#include "Checks/Check.h"
#include "IR/Marks.h"
#include <set>

namespace memspace::checks {
namespace {

/// No event of the engine's bears on it.
class IgnoredRestrictCheck : public Check {
public:
  using Check::Check;
};

} // namespace

MEMSPACE_DEFINE_CHECK(IgnoredRestrict)

void addIgnoredRestricts(const link::Program &Linked, std::vector<Finding> &Findings) {
  std::set<Location> Known;
  for (const link::Unit &Home : Linked.Units)
    for (const ir::Global &Mark : Home.Module->Globals) {
      if (Home.Module->string(Mark.Name) != ir::IgnoredRestrictMark ||
          !Known.insert(locationOf(Home, Mark.Where)).second)
        continue;
      Finding &Added = Findings.emplace_back();
      Added.Check = "memspace-ignored-restrict";
      Added.Where = locationOf(Home, Mark.Where);
      Added.Subject = "__restrict__";
      Added.Message = "nvcc ignores __restrict__ on a typed pointer; remove it and call "
                      "memspace::assume_restrict on the parameters at the top of the kernel, or "
                      "keep the parameter a raw 'T *__restrict__'";
      Added.Trace.Origin = Added.Where;
      Added.Trace.First = Added.Trace.Cause = {Added.Where, Added.Subject};
      if (Mark.Text != 0) {
        Added.Suggestions.push_back({Added.Where, Home.Module->string(Mark.Text).str(), ""});
        Added.WhyNotFixed = "the kernel also needs a call of assume_restrict";
      }
    }
}

} // namespace memspace::checks
