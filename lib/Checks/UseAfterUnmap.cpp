// An OpenCL mapping is used after its unmap, or after its buffer's release.

#include "Checks/Check.h"

namespace memspace::checks {
namespace {

class UseAfterUnmapCheck : public Check {
public:
  using Check::Check;

  void onAccess(const Access &Use) override {
    const Subject &Target = Use.Target;
    if (!Target.isExact())
      return;
    const Object &Block = *Target.Block;
    bool Unmapped =
        Block.Kind == Space::ClMapping
            ? Block.Status == Life::Released || Block.Status == Life::Orphaned
            : Block.Kind == Space::ClShared && Block.Status == Life::Live && Block.Changed &&
                  Use.Agent == Access::Host &&
                  (Block.Flags & (Object::Mapped | Object::Coherent | Object::Exposed)) == 0;
    bool Released = Block.Status == Life::Orphaned;
    if (Unmapped)
      report(Use, Target,
             actionOf(Use) + memoryOf(Target) + " through " + named(Target) +
                 (Released ? " after its buffer's release; release the buffer later"
                           : " after it was unmapped; map it again, or unmap it later"))
          .note(Block.Changed, Released ? "the buffer is released here" : "it is unmapped here")
          .oncePerBlock();
  }
};

} // namespace

MEMSPACE_DEFINE_CHECK(UseAfterUnmap)

} // namespace memspace::checks
