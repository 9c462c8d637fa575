// GPU memory is used after its release.

#include "Checks/Check.h"

namespace memspace::checks {
namespace {

class UseAfterFreeCheck : public Check {
public:
  using Check::Check;

  void onAccess(const Access &Use) override {
    const Subject &Target = Use.Target;
    if (!Target.isExact() || Target.Block->Status != Life::Released ||
        Target.space() == Space::ClMapping || Target.space() == Space::Host ||
        (Use.Agent == Access::Host && Target.space() == Space::Device))
      return;
    report(Use, Target,
           actionOf(Use) + sourceOf(Target) + " through " + named(Target) +
               " after its release; release it after its last use")
        .note(Target.Block->Changed, "it is released here")
        .since(Target.Block->ReleasedAt)
        .evenAfterFailure()
        .oncePerBlock();
  }
};

} // namespace

MEMSPACE_DEFINE_CHECK(UseAfterFree)

} // namespace memspace::checks
