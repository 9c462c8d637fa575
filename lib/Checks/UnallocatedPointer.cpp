// An allocation never reaches the pointer that is then used.

#include "Checks/Check.h"

namespace memspace::checks {
namespace {

class UnallocatedPointerCheck : public Check {
public:
  using Check::Check;

  void onAllocation(const Allocation &Call) override {
    const Subject &Given = Call.Destination;
    if (Given.Pointer.isUnset() && !Given.Text.starts_with("&"))
      report(Call, Given,
             Call.Callee.str() + " is given the unset pointer " + named(Given) +
                 " to store its result through; pass its address, " +
                 quoted("&" + Given.Text.str()))
          .causedBy(*Call.Result.Info)
          .oncePerBlock();
  }

  void onAccess(const Access &Use) override {
    const Subject &Target = Use.Target;
    if (!Target.Pointer.isUnset() || Use.IsOptional || (Use.ByGpuCall && Use.HoldsPointer))
      return;
    bool IsUndefined = Target.Pointer.Kind == Value::Undefined;
    std::string Message = agentOf(Use) + " " + verbOf(Use).str() + " through " + named(Target) +
                          ", which " + (IsUndefined ? "was never set" : "is still null");
    if (const ObjectInfo *Block = strandedFor(Use, Target))
      report(Use, Target,
             Message + ": the allocation went into a copy of it; pass the pointer by address or by "
                       "reference")
          .causedBy(*Block)
          .oncePerBlock();
    else if (const ObjectInfo *Namesake = findNamesake(Use))
      report(Use, Target, Message + ": the allocation went into another variable of that name")
          .causedBy(*Namesake)
          .oncePerBlock();
    else if (IsUndefined && Use.ByGpuCall && Use.Path.Threads.size() == 1)
      report(Use, Target, Message + "; allocate it first");
  }

private:
  /// A lost block that was allocated into a variable of the same name, which hid this one.
  static const ObjectInfo *findNamesake(const Access &Use) {
    llvm::StringRef Name = Use.Target.Text.substr(Use.Target.Text.find_last_of(".>") + 1);
    for (const auto &[Id, Block] : Use.Path.Objects)
      if (const ObjectInfo &Info = Use.Store.info(Id);
          !Name.empty() && Info.Name == Name && Block->has(Object::Lost))
        return &Info;
    return nullptr;
  }
};

} // namespace

MEMSPACE_DEFINE_CHECK(UnallocatedPointer)

} // namespace memspace::checks
