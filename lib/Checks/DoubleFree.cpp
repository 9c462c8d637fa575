// GPU memory is released twice.

#include "Checks/Check.h"

namespace memspace::checks {
namespace {

class DoubleFreeCheck : public Check {
public:
  using Check::Check;

  void onRelease(const Release &Call) override {
    const Subject &Target = Call.Target;
    if (!Target.Block || Target.space() == Space::ClMapping ||
        Target.Block->has(Object::Retained) || (Target.isExact() && !Target.Pointer.offset().is(0)))
      return;
    const engine::Site *Earlier = Target.isExact() && Target.Block->Status == Life::Released
                                      ? Target.Block->Changed
                                      : Call.Earlier;
    bool OnGpu = Target.space() == Space::Unknown ? Call.ByGpuCall : Target.space() != Space::Host;
    if (Earlier && OnGpu)
      report(Call, Target,
             sourceOf(Target) + " is released a second time through " + named(Target) +
                 "; release it once, or set the pointer to null afterwards")
          .note(Earlier, "it is first released here")
          .since(Target.Block->ReleasedAt)
          .evenAfterFailure();
  }
};

} // namespace

MEMSPACE_DEFINE_CHECK(DoubleFree)

} // namespace memspace::checks
