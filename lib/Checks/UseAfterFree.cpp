// GPU memory is used after its release.

#include "Checks/Check.h"
#include "Checks/StreamWording.h"

namespace memspace::checks {
namespace {

class UseAfterFreeCheck : public Check {
public:
  using Check::Check;

  void onAccess(const Access &Use) override {
    const Subject &Target = Use.Target;
    if (endsTooSoon(Use)) {
      const engine::Task &Queued = *Use.Conflict.With;
      const std::string What = spelling(Target).empty() ? "a container's memory" : named(Target);
      report(Use, Target,
             (Use.Callee.empty() ? What + " is destroyed"
                                 : releaseName(Use.Callee) + " releases " + What) +
                 whileBusy(Queued, Use.Conflict.Writes) + "; wait for its stream first")
          .note(Queued.Where, "the work is queued here, and nothing waits for it")
          .sinceQueued(Queued, Use.Store.Numbers)
          .oncePerBlock();
    }
    if (!Target.isExact() || Target.Block->Status != Life::Released ||
        Target.space() == Space::ClMapping ||
        (Target.space() == Space::Host && !Target.Info->HasOwners) ||
        (Use.Agent == Access::Host && Target.space() == Space::Device))
      return;
    report(Use, Target,
           actionOf(Use) + sourceOf(Target) + " through " + named(Target) +
               (Target.Info->HasOwners ? " after its last owner has gone; keep that in a variable"
                                       : " after its release; release it after its last use"))
        .note(Target.Block->Changed, "it is released here")
        .since(Target.Block->ReleasedAt)
        .evenAfterFailure()
        .oncePerBlock();
  }

  void onHazard(const engine::Hazard &Race) override {
    if (Race.kind() != engine::Hazard::WithRelease)
      return;
    const engine::Hazard::Side &Earlier = Race.Earlier;
    const bool IsQueued = Race.Later.Stream.Kind != engine::Lane::Host;
    const std::string Busy = whileBusy(Earlier.Does, Earlier.Writes);
    std::string Message = Race.Callee.str() + " releases " + named(Race.Target);
    if (Race.Later.Stream.Kind == engine::Lane::Node)
      Message += Busy + " in another node of the graph; make this node depend on that one";
    else
      Message += (IsQueued ? " on " + streamOf(Race.Later) : " without waiting") + Busy + " on " +
                 earlierStreamOf(Race) + "; release it on that stream, or " +
                 (IsQueued ? "make this one wait for an event" : "wait for the stream first");
    report(Race, Race.Target, std::move(Message))
        .note(Earlier.Does.Where, workerOf(Earlier.Does) + " is queued here")
        .sinceQueued(Earlier.Does, Race.Store.Numbers)
        .oncePerBlock();
  }

  void onStaleGraph(const engine::StaleGraph &Launch) override {
    const Subject &Target = Launch.Target;
    const bool IsReleased = Target.Block->Status == Life::Released;
    report(Launch, Target,
           Launch.Callee.str() + " runs " + workerOf(Launch.Node) + " on " + sourceOf(Target) +
               " through " + named(Target) +
               (IsReleased ? " after its release" : " after its end") +
               "; keep it until the last launch, or update the graph")
        .note(Launch.Node.Where, "the graph takes its address here")
        .note(Launch.Ended, IsReleased ? "it is released here" : "it ends here")
        .since(std::max(Launch.Node.Birth, Target.Block->ReleasedAt))
        .oncePerBlock();
  }
};

} // namespace

MEMSPACE_DEFINE_CHECK(UseAfterFree)

} // namespace memspace::checks
