// The host touches memory that queued work may still be using.

#include "Checks/Check.h"

namespace memspace::checks {
namespace {

class UnsynchronizedAccessCheck : public Check {
public:
  using Check::Check;

  void onAccess(const Access &Use) override {
    const engine::Work *Other = Use.Conflict;
    if (!Other)
      return;
    std::string Worker = !Other->ByKernel      ? Other->Name.str()
                         : Other->Name.empty() ? "a kernel"
                                               : "kernel " + quoted(Other->Name);
    std::string Ending = spelling(Use.Target).empty() ? "a container's memory" : named(Use.Target);
    std::string What = Use.Destroys
                           ? Ending + " is destroyed"
                           : actionOf(Use) + memoryOf(Use.Target) + " through " + named(Use.Target);
    report(Use, Use.Target,
           What + " while " + Worker + " may still be " + (Other->Writes ? "writing" : "reading") +
               " it; wait for its " + (Other->Api == model::Api::OpenCL ? "queue" : "stream") +
               " or for an event first")
        .note(Other->Queued, "the work is queued here, and nothing waits for it")
        .oncePerBlock();
  }
};

} // namespace

MEMSPACE_DEFINE_CHECK(UnsynchronizedAccess)

} // namespace memspace::checks
