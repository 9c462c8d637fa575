// The last reference to GPU memory is lost.

#include "Checks/Check.h"

namespace memspace::checks {
namespace {

class LeakCheck : public Check {
public:
  using Check::Check;

  void onLeak(const engine::Leak &Loss) override {
    const Subject &Target = Loss.Target;
    std::string Holder = nameOf(*Target.Info).empty() ? "" : " in " + named(Target);
    report({Loss.Store, Loss.Path, *Target.Info->Allocated, {}, Loss.IsMuted}, Target,
           sourceOf(Target) + Holder + " is never released; call " + matchingRelease(*Target.Info) +
               " before its last pointer is lost")
        .note(&Loss.Where, Loss.Overwritten ? "its last pointer is overwritten here"
                                            : "its last pointer is lost here")
        .asConsequence();
    Context.Findings.acceptLast();
  }
};

} // namespace

MEMSPACE_DEFINE_CHECK(Leak)

} // namespace memspace::checks
