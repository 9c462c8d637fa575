// GPU memory is released twice.

#include "Checks/Check.h"

namespace memspace::checks {
namespace {

/// When the function that has obtained the block began the call that now releases it, or zero. If
/// that function's own guards kept it from ever getting here, this would be dead code. A guard in a
/// destructor may just be keeping this one object from it.
engine::Time ownerDecidedAt(const engine::Site &Release, const ObjectInfo &Block) {
  for (const engine::Site *Step = &Release; Step; Step = Step->Caller)
    for (const engine::Site *Obtained = Block.Allocated; Obtained; Obtained = Obtained->Caller)
      if (Obtained->In == Step->In && Obtained->Caller == Step->Caller)
        return Step->ReachedAt;
  return 0;
}

class DoubleFreeCheck : public Check {
public:
  using Check::Check;

  void onRelease(const Release &Call) override {
    const Subject &Target = Call.Target;
    // The device's address for mapped memory is never right here, which invalid-free reports.
    if (!Target.Block || Target.space() == Space::ClMapping ||
        Target.Pointer.has(Value::DeviceSide) || Target.Block->has(Object::Retained) ||
        (Target.isExact() && !Target.Pointer.offset().is(0)))
      return;
    const engine::Site *Earlier =
        Target.Block->Status == Life::Released ? Target.Block->Changed : nullptr;
    if (!Target.isExact())
      Earlier = releaseJustBefore(Call);
    bool OnGpu = Target.space() == Space::Unknown ? Call.ByGpuCall : Target.space() != Space::Host;
    if (!Earlier || !OnGpu)
      return;
    const char *Cure = Target.Info->Copied
                           ? ", as its object is copied; define or delete the copy constructor and "
                             "the assignment"
                           : "; release it once, or set the pointer to null afterwards";
    Fault &Found =
        report(Call, Target,
               sourceOf(Target) + " is released a second time through " + named(Target) + Cure)
            .note(Target.Info->Copied, "the object is copied here, and its pointer with it")
            .note(Earlier, "it is first released here")
            .since(Target.Block->ReleasedAt)
            .evenAfterFailure();
    if (Call.Path.Failure == 0 && Target.isExact())
      Found.sinceIfOnAllPaths(ownerDecidedAt(Call.Where, *Target.Info));
  }

private:
  /// A weak pointer's block is not known, but `cudaFree(p); cudaFree(p);` is wrong for any.
  const engine::Site *releaseJustBefore(const Release &Call) {
    const engine::Site &Here = Call.Where;
    if (Call.Target.Text.empty())
      return nullptr;
    // The one instruction between the two loads the pointer again.
    if (Last.Where && Last.Where->Caller == Here.Caller && Last.Where->In == Here.In &&
        Last.Where->At < Here.At && Here.At - Last.Where->At <= 2 &&
        Last.Text == Call.Target.Text && Last.Pointer == Call.Target.Pointer)
      return Last.Where;
    if (Last.Where != &Here)
      Last = {Call.Target.Pointer, Call.Target.Text, &Here};
    return nullptr;
  }

  struct {
    Value Pointer;
    llvm::StringRef Text;
    const engine::Site *Where = nullptr;
  } Last;
};

} // namespace

MEMSPACE_DEFINE_CHECK(DoubleFree)

} // namespace memspace::checks
