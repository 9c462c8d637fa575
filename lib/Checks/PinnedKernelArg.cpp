// A kernel uses page-locked host memory that nothing declares as mapped.

#include "Checks/Check.h"

namespace memspace::checks {
namespace {

class PinnedKernelArgCheck : public Check {
public:
  using Check::Check;

  SharedCause sharedCause() const override { return SharedCause::Block; }

  void onAccess(const Access &Use) override {
    const Subject &Target = Use.Target;
    if (Use.Agent != Access::Kernel || !Target.Block || !Target.Block->isPageLocked() ||
        Target.Block->has(Object::Mapped) || Target.Pointer.has(Value::DeviceSide) ||
        Target.Block->Status == Life::Released || isAllowed(Use))
      return;
    llvm::StringRef Verb = Use.IsGuess ? "is given"
                           : Use.Reads ? (Use.Writes ? "reads and writes" : "reads")
                                       : "only writes";
    report(Use, Target,
           agentOf(Use) + " " + Verb.str() + " " + sourceOf(Target) + routeOf(Use) +
               "; this is legal, but each access crosses the bus: copy the data to the device, or "
               "declare the memory as mapped")
        .unlessHandledOtherwise();
  }

private:
  bool isAllowed(const Access &Use) const {
    std::string WriteOnly = option(Use, AllowWriteOnlyOption);
    if (!Use.Reads && !Use.IsGuess &&
        (llvm::StringRef(WriteOnly).equals_insensitive("true") || WriteOnly == "1"))
      return true;
    uint64_t Limit = 0;
    Value Size = Use.Target.Block->Size;
    return !llvm::StringRef(option(Use, AllowBytesOption)).getAsInteger(10, Limit) &&
           Size.isConstant() && static_cast<uint64_t>(Size.Constant) <= Limit;
  }
};

} // namespace

MEMSPACE_DEFINE_CHECK(PinnedKernelArg)

} // namespace memspace::checks
