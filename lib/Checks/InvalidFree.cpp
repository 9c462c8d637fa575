// What is released is not the start of a block.

#include "Checks/Check.h"

namespace memspace::checks {
namespace {

class InvalidFreeCheck : public Check {
public:
  using Check::Check;

  void onRelease(const Release &Call) override {
    const Subject &Target = Call.Target;
    std::string Start = named(Target) + " is released with " + releaseName(Call.Callee) + ", but ";
    if (Target.Pointer.Kind == Value::Undefined && Call.ByGpuCall && !strandedFor(Call, Target))
      report(Call, Target, Start + "was never set; initialise it to null");
    if (Target.space() == Space::Unknown || Target.Info->Assumption != ObjectInfo::Seen)
      return;
    if (Target.Info->Storage != ObjectInfo::Heap) {
      if (Call.ByGpuCall || Target.space() != Space::Host)
        report(Call, Target,
               Start + "points to " + memoryOf(Target) +
                   (Target.Text.starts_with("&") && Target.Block->holdsPointers()
                        ? "; pass the pointer, not its address"
                        : ", which no allocator returned"));
    } else if (Target.Pointer.has(Value::DeviceSide)) {
      report(Call, Target,
             Start + "is the device's address for " + sourceOf(Target) +
                 "; release the host's pointer");
    } else if (Call.ByGpuCall && Target.Info->Family == Call.Family && isInterior(Call)) {
      report(Call, Target,
             Start + "points into the middle of " + sourceOf(Target) +
                 "; release the start of the block");
    }
  }

private:
  static bool isInterior(const Release &Call) {
    Value Offset = Call.Target.Pointer.offset();
    if (Offset.isConstant())
      return Offset.Constant != 0;
    // A count that comes from the input, as in `pool + n`, is there because it is not zero.
    return Call.Target.isExact() && Offset.Constant == 0 && Offset.Scale > 0 &&
           Call.Store.Numbers[Offset.Symbol].From == engine::Origin::Input &&
           Call.Target.Block->Size.Symbol == Offset.Symbol;
  }
};

} // namespace

MEMSPACE_DEFINE_CHECK(InvalidFree)

} // namespace memspace::checks
