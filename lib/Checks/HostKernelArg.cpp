// Memory that the device cannot reach is given to a kernel, or to a call that needs it to.

#include "Checks/Check.h"

namespace memspace::checks {
namespace {

class HostKernelArgCheck : public Check {
public:
  using Check::Check;

  SharedCause sharedCause() const override { return SharedCause::Block; }

  void onAccess(const Access &Use) override {
    const Subject &Target = Use.Target;
    if (Use.Agent != Access::Kernel && Use.Agent != Access::Device)
      return;
    std::string What = actionOf(Use);
    if (isDeviceVariableName(Target))
      report(Use, Target,
             What + "the host's stand-in for a __device__ variable" + routeOf(Use) +
                 "; get its address with " + apiWord("symbol-address", Use));
    else if (isCertainlyPageable(Use, Target) && !Target.Pointer.has(Value::DeviceSide) &&
             Use.Api != model::Api::OpenCL)
      report(Use, Target,
             What + sourceOf(Target) + routeOf(Use) +
                 ", which the device cannot reach; pass device memory");
    else if (Use.UsesHostVtable)
      report(Use, Target,
             agentOf(Use) + " makes a virtual call" + routeOf(Use) +
                 " on an object that the host built; construct the object in a kernel");
  }
};

} // namespace

MEMSPACE_DEFINE_CHECK(HostKernelArg)

} // namespace memspace::checks
