// The host reads write-combined memory.

#include "Checks/Check.h"

namespace memspace::checks {
namespace {

class WriteCombinedReadCheck : public Check {
public:
  using Check::Check;

  void onAccess(const Access &Use) override {
    if (Use.Agent == Access::Host && Use.Reads && Use.Target.Block &&
        Use.Target.Block->has(Object::WriteCombined))
      report(Use, Use.Target,
             agentOf(Use) + " reads write-combined memory through " + named(Use.Target) +
                 ", which bypasses the cache and can be very slow; allocate it without that flag")
          .oncePerBlock();
  }
};

} // namespace

MEMSPACE_DEFINE_CHECK(WriteCombinedRead)

} // namespace memspace::checks
