// Memory is used with no context, on another device, or after its context is gone.

#include "Checks/Check.h"

namespace memspace::checks {
namespace {

constexpr const char *ContextEnds = "the context ends here";

bool isOrphan(const Subject &Target) {
  return Target.isExact() && Target.Block->Status == Life::Orphaned &&
         Target.space() != Space::ClMapping;
}

std::string deviceName(Value Device) {
  return Device.isConstant() ? "device " + std::to_string(Device.Constant)
                             : "the device that was chosen";
}

bool isOnOtherDevice(const Access &Use) {
  if (!Use.Target.isExact() || Use.Target.space() != Space::Device || Use.Path.PeerAccess)
    return false;
  const engine::Thread &Running = Use.Path.thread();
  const engine::Symbols &Numbers = Use.Store.Numbers;
  Value Here = Numbers.simplify(Use.Path.Known, Running.Device),
        There = Numbers.simplify(Use.Path.Known, Use.Target.Block->Device);
  if (Here.Kind != Value::Integer || There.Kind != Value::Integer || Here == There ||
      (Use.Stream && Use.Stream->Device == There))
    return false;
  // A device that the program chooses at run time differs from a thread's default sooner or later.
  auto IsChosen = [&](Value Device) {
    return Numbers[Device.Symbol].From != engine::Origin::Doubtful;
  };
  // A loop over all devices ends on the last one, which is the first only on a small machine.
  bool IsLaterOne = There.is(0) && Numbers.rangeOf(Use.Path.Known, Here).low() > 0;
  return (Here.isConstant() && There.isConstant()) || IsLaterOne ||
         (Running.DeviceByDefault && IsChosen(There)) ||
         (Use.Target.Block->DeviceByDefault && IsChosen(Here));
}

class WrongContextCheck : public Check {
public:
  using Check::Check;

  SharedCause sharedCause() const override { return SharedCause::FirstNote; }

  void onMissingContext(const Event &Call) override {
    report(Call, {},
           Call.Callee.str() +
               " fails on a thread that has no current context; make one current first")
        .note(Call.Path.thread().Started, "the thread starts here");
  }

  void onRelease(const Release &Call) override {
    if (isOrphan(Call.Target) && Call.ByGpuCall)
      warn(Call, Call.Target,
           sourceOf(Call.Target) + " is released through " + named(Call.Target) +
               " after its context is gone, which fails; release it earlier")
          .note(Call.Target.Block->Changed, ContextEnds)
          .oncePerBlock();
  }

  void onAccess(const Access &Use) override {
    const Subject &Target = Use.Target;
    if (isOrphan(Target))
      report(Use, Target,
             actionOf(Use) + sourceOf(Target) + " through " + named(Target) +
                 " after its context is gone; end the context later")
          .note(Target.Block->Changed, ContextEnds)
          .oncePerBlock();
    else if (Use.Agent == Access::Kernel && isOnOtherDevice(Use))
      warn(Use, Target,
           agentOf(Use) + " runs on " + deviceName(Use.Path.thread().Device) + ", but " +
               named(Target) + " points to memory of " + deviceName(Target.Block->Device) +
               "; call " + apiWord("set-device", Use) + " on " +
               (Target.Block->DeviceByDefault ? "the thread that allocates it" : "this thread") +
               ", or enable peer access")
          .note(Use.Path.thread().DeviceByDefault ? Use.Path.thread().Started : nullptr,
                "the thread starts here, on device 0")
          .oncePerBlock();
  }
};

} // namespace

MEMSPACE_DEFINE_CHECK(WrongContext)

} // namespace memspace::checks
