// A raw pointer is adopted or cast into a typed pointer of another space.

#include "Checks/Check.h"

namespace memspace::checks {
namespace {

class WrongTagCheck : public Check {
public:
  using Check::Check;

  void onAdoption(const Adoption &Cast) override {
    const Subject &Target = Cast.Target;
    if (Target.space() == Space::Unknown || fits(Cast))
      return;
    static constexpr const char *Types[] = {"host", "pinned", "mapped", "device", "managed"};
    report(Cast, Target,
           (isAddressOf(Target) && Target.Info->Storage == ObjectInfo::Heap
                ? quoted(Target.Text.drop_front())
                : named(Target)) +
               " points to " + sourceOf(Target) + ", but is given the type of a " +
               Types[static_cast<unsigned>(Cast.Promised)] +
               " pointer; use the type of its own space")
        .asCause();
  }

private:
  static bool fits(const Adoption &Cast) {
    const Subject &Target = Cast.Target;
    bool MayBeLocked = Target.space() == Space::Host ? !isCertainlyPageable(Cast, Target)
                                                     : Target.Block->isPageLocked();
    switch (Cast.Promised) {
    case ir::Tag::Host:
      return Target.space() != Space::Device;
    case ir::Tag::Pinned:
    case ir::Tag::Mapped:
      return MayBeLocked;
    case ir::Tag::Device:
      return Target.space() == Space::Managed || Target.Pointer.has(Value::DeviceSide) ||
             (Target.space() == Space::Device && !isDeviceVariableName(Target));
    case ir::Tag::Managed:
      return Target.space() == Space::Managed;
    }
    return true;
  }
};

} // namespace

MEMSPACE_DEFINE_CHECK(WrongTag)

} // namespace memspace::checks
