// A GPU allocation is held in a raw pointer.

#include "Checks/Check.h"

namespace memspace::checks {
namespace {

class RawPointerCheck : public Check {
public:
  using Check::Check;

  void onAllocation(const Allocation &Call) override {
    Space Kind = Call.Result.space();
    if (Call.Where.In->isSystem() || Kind > Space::Managed || Call.Path.Failure != 0)
      return;
    llvm::StringRef Type = Kind == Space::Device                    ? "device"
                           : Kind == Space::Managed                 ? "managed"
                           : Call.Result.Block->has(Object::Mapped) ? "mapped"
                                                                    : "pinned";
    report(Call, Call.Result,
           sourceOf(Call.Result) + " is held in a raw pointer" +
               (Call.Result.Text.empty() ? "" : ", " + named(Call.Result)) +
               "; use memspace::" + Type.str() + "_ptr");
    Context.Findings.acceptLast();
  }
};

} // namespace

MEMSPACE_DEFINE_CHECK(RawPointer)

} // namespace memspace::checks
