// The host touches memory that queued work may still be using.

#include "Checks/Check.h"
#include "Checks/StreamWording.h"

namespace memspace::checks {
namespace {

class UnsynchronizedAccessCheck : public Check {
public:
  using Check::Check;

  SharedCause sharedCause() const override { return SharedCause::FirstNote; }

  void onAccess(const Access &Use) override {
    if (!Use.Conflict || endsTooSoon(Use))
      return;
    std::string Ending = spelling(Use.Target).empty() ? "a container's memory" : named(Use.Target);
    std::string What = Use.Destroys && Use.Callee.empty()
                           ? Ending + " is destroyed"
                           : actionOf(Use) + memoryOf(Use.Target) + " through " + named(Use.Target);
    reportAgainst(Use, Use.Target, What, *Use.Conflict.With, Use.Conflict.Writes);
  }

  void onHazard(const engine::Hazard &Race) override {
    if (Race.kind() == engine::Hazard::WithHost)
      reportAgainst(Race, Race.Target,
                    Race.Callee.str() + (Race.Later.Writes ? " writes " : " reads ") +
                        memoryOf(Race.Target) + " through " + named(Race.Target),
                    Race.Earlier.Does, Race.Earlier.Writes);
  }

private:
  void reportAgainst(const Event &At, const Subject &Target, const std::string &What,
                     const engine::Task &Queued, bool Writes) {
    report(At, Target,
           What + whileBusy(Queued, Writes) + "; wait for its " +
               (Queued.Api == model::Api::OpenCL ? "queue" : "stream") + " or for an event first")
        .note(Queued.Where, "the work is queued here, and nothing waits for it")
        .sinceQueued(Queued, At.Store.Numbers)
        .oncePerBlock();
  }
};

} // namespace

MEMSPACE_DEFINE_CHECK(UnsynchronizedAccess)

} // namespace memspace::checks
