// An allocation never reaches the pointer that is then used.

#include "Checks/Check.h"

namespace memspace::checks {
namespace {

class UnallocatedPointerCheck : public Check {
public:
  using Check::Check;

  void onAllocation(const Allocation &Call) override {
    const Subject &Given = Call.Destination;
    if (const uint32_t Variable = variableMeantBy(Call))
      Call.Path.Remembered.add({&Misplaced, Variable, Call.Result.Pointer.Target});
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
    if (mayBeSetFirst(Target.Pointer) && !lostNamesakeOf(Use, Target) &&
        (Target.Pointer.Target == engine::LeftByConstructor || !misplacedFor(Use, Target)))
      return;
    bool IsUndefined = Target.Pointer.Kind == Value::Undefined;
    const std::string Action = actionOf(Use);
    const char *Route = llvm::StringRef(Action).ends_with(" uses ") ? "" : "through ";
    std::string Message = Action + Route + named(Target) + ", which " +
                          (IsUndefined ? "was never set" : "is still null");
    if (const ObjectInfo *Block = misplacedFor(Use, Target))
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
  /// The unset variable that the block may have been meant for.
  static uint32_t variableMeantBy(const Allocation &Call) {
    const Subject &Given = Call.Destination;
    // `cudaMalloc((void **)p, n)` leaves out the variable's own address. `&p->member` does not.
    if (Given.Pointer.isUnset())
      return isAddressOf(Given) ? 0 : Given.Pointer.Target;
    if (!Given.isExact() || !Given.Pointer.offset().isConstant())
      return 0;
    // Copies of the old value may have been made from this variable, or this may be such a copy.
    const Value Old = Call.Store.peek(*Given.Block, Given.Pointer.Target, Given.Pointer.Constant,
                                      sizeof(uint64_t));
    if (!Old.isUnset())
      return 0;
    return Old.Target != 0 ? Old.Target : Call.Store.knownVariableAt(Given.Pointer);
  }

  void reportStandIn(const Access &Use) {
    Fault &Found = report(Use, Use.Target,
                          agentOf(Use) + " reads the __device__ variable " + named(Use.Target) +
                              ", but the pointer went into the host's stand-in for it; copy it "
                              "with " +
                              apiWord("copy-to-symbol", Use));
    Use.Target.Block->forEachPointer(
        [&](Value Held) { Found.causedBy(Use.Store.info(Held.Target)); });
    Found.asCause().oncePerBlock();
  }

  /// Whether the function of the use has asked for the block, or the block comes from one of its
  /// callers or from a method of its class.
  static bool isNear(const engine::Site &Use, const engine::Site &Allocated) {
    const engine::Routine *User = Use.user().In, *Allocator = Allocated.user().In;
    const auto PassesThrough = [](const engine::Site *Step, const engine::Routine *Function) {
      while (Step && Step->In != Function)
        Step = Step->Caller;
      return Step != nullptr;
    };
    return PassesThrough(&Allocated, User) || PassesThrough(&Use, Allocator) ||
           (User->Code->Class != 0 &&
            User->string(User->Code->Class) == Allocator->string(Allocator->Code->Class));
  }

  /// A GPU call on a null pointer is itself reason to suspect the block that was lost last.
  static const ObjectInfo *findLostBlock(const Access &Use) {
    if (const ObjectInfo *Namesake = lostNamesakeOf(Use, Use.Target))
      return Namesake;
    if (!Use.ByGpuCall || Use.Path.LastLost == 0)
      return nullptr;
    const ObjectInfo &Lost = Use.Store.info(Use.Path.LastLost);
    return Lost.Allocated && isNear(Use.Where, *Lost.Allocated) ? &Lost : nullptr;
  }
};

} // namespace

MEMSPACE_DEFINE_CHECK(UnallocatedPointer)

} // namespace memspace::checks
