// `__restrict__` on a typed pointer.

#include "Checks/Check.h"
#include "IR/Marks.h"

namespace memspace::checks {
namespace {

class IgnoredRestrictCheck : public Check {
public:
  using Check::Check;

  void checkProgram(const link::Program &Linked, std::vector<Finding> &Findings) const override {
    std::set<Location> Known;
    for (const link::Unit &Home : Linked.Units)
      for (const ir::Global &Mark : Home.Module->Globals)
        if (Home.Module->string(Mark.Name) == ir::IgnoredRestrictMark &&
            Known.insert(locationOf(Home, Mark.Where)).second)
          Findings.push_back(
              describe(locationOf(Home, Mark.Where), Home.Module->string(Mark.Text)));
  }

private:
  Finding describe(const Location &Where, llvm::StringRef Keyword) const {
    Finding Result =
        findingAt(Where, "__restrict__",
                  "nvcc ignores __restrict__ on a typed pointer; remove it and call "
                  "memspace::assume_restrict on the parameters at the top of the kernel, or "
                  "keep the parameter a raw 'T *__restrict__'");
    if (!Keyword.empty()) {
      Result.Suggestions.push_back({Where, Keyword.str(), ""});
      Result.WhyNotFixed = "the kernel also needs a call of assume_restrict";
    }
    return Result;
  }
};

} // namespace

MEMSPACE_DEFINE_CHECK(IgnoredRestrict)

} // namespace memspace::checks
