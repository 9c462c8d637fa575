// An allocation never reaches the pointer that is then used.

#include "Checks/Check.h"

namespace memspace::checks {
namespace {

class UnallocatedPointerCheck : public Check {
public:
  using Check::Check;

  void onAllocation(const Allocation &Call) override {
    const Subject &Given = Call.Destination;
    if (Given.Pointer.isUnset() && !isAddressOf(Given))
      report(Call, Given,
             Call.Callee.str() + " is given the unset pointer " + named(Given) +
                 " to store its result through; pass its address, " +
                 quoted("&" + Given.Text.str()))
          .causedBy(*Call.Result.Info)
          .asCause()
          .oncePerBlock();
  }

  void onAccess(const Access &Use) override {
    const Subject &Target = Use.Target;
    if (Use.Agent == Access::Kernel && !Use.Writes && Target.Block &&
        Target.Block->has(Object::SetOnHostOnly))
      return reportStandIn(Use);
    if (!Target.Pointer.isUnset() || Use.IsOptional || (Use.ByGpuCall && Use.HoldsPointer))
      return;
    bool IsUndefined = Target.Pointer.Kind == Value::Undefined;
    std::string Message = actionOf(Use) + "through " + named(Target) + ", which " +
                          (IsUndefined ? "was never set" : "is still null");
    if (const ObjectInfo *Block = strandedFor(Use, Target))
      report(Use, Target,
             Message + ": the allocation went into a copy of it; pass the pointer by address or by "
                       "reference")
          .causedBy(*Block)
          .asCause()
          .oncePerBlock();
    else if (const ObjectInfo *Lost = findLostBlock(Use))
      report(Use, Target, Message + ": the allocation went into another variable, and was lost")
          .causedBy(*Lost)
          .asCause()
          .oncePerBlock();
    else if ((IsUndefined || (Use.Bytes.Number.isConstant() && Target.Pointer.Target != 0)) &&
             Use.ByGpuCall && Use.Path.Threads.size() == 1)
      report(Use, Target, Message + "; allocate it first");
  }

private:
  void reportStandIn(const Access &Use) {
    Fault &Found = report(Use, Use.Target,
                          agentOf(Use) + " reads the __device__ variable " + named(Use.Target) +
                              ", but the pointer went into the host's stand-in for it; copy it "
                              "with cudaMemcpyToSymbol");
    Use.Target.Block->forEachPointer(
        [&](Value Held) { Found.causedBy(Use.Store.info(Held.Target)); });
    Found.asCause().oncePerBlock();
  }

  /// A GPU call on a null pointer is itself reason to suspect the block that was lost last.
  static const ObjectInfo *findLostBlock(const Access &Use) {
    if (const ObjectInfo *Namesake = lostNamesakeOf(Use, Use.Target))
      return Namesake;
    return Use.ByGpuCall && Use.Path.LastLost != 0 ? &Use.Store.info(Use.Path.LastLost) : nullptr;
  }
};

} // namespace

MEMSPACE_DEFINE_CHECK(UnallocatedPointer)

} // namespace memspace::checks
