// Host code reads or writes device memory.

#include "Checks/Check.h"

namespace memspace::checks {
namespace {

class DeviceDerefCheck : public Check {
public:
  using Check::Check;

  void onAccess(const Access &Use) override {
    const Subject &Target = Use.Target;
    if (Use.Agent != Access::Host || Target.space() != Space::Device || Use.Bytes.Number.is(0))
      return;
    std::string What = actionOf(Use);
    if (!isDeviceVariableName(Target)) {
      std::string Cure = model::adviceFor(Use.Callee, Use.Where.user().In->Home->Runtime);
      report(Use, Target,
             What + sourceOf(Target) + " through " + named(Target) +
                 (Use.Callee.empty() ? "; " : " on the host; ") + Cure)
          .unlessHandledOtherwise()
          .oncePerBlock();
    } else if (!Use.HoldsPointer && !Target.Info->IsConstant &&
               !Use.Where.In->has(ir::Function::Initializer) &&
               !Use.Where.In->has(ir::Function::Constructor)) {
      // The stand-in is ordinary memory, which some programs use to keep a pointer in.
      report(Use, Target,
             What + "the host's stand-in for the __device__ variable " + quoted(Target.Info->Name) +
                 ", not the variable; use " +
                 apiWord(Use.Writes ? "copy-to-symbol" : "copy-from-symbol", Use))
          .oncePerBlock();
    }
  }
};

} // namespace

MEMSPACE_DEFINE_CHECK(DeviceDeref)

} // namespace memspace::checks
