// A call is made that stream capture forbids, or a forked stream is never joined.

#include "Checks/Check.h"
#include "Checks/StreamWording.h"

namespace memspace::checks {
namespace {

using engine::CaptureFault;

std::string messageOf(const CaptureFault &Call) {
  const std::string Name =
      Call.Where.At->Op == ir::Opcode::Launch ? "kernel " + quoted(Call.Callee) : Call.Callee.str();
  switch (Call.Cause) {
  case CaptureFault::UnsafeCall:
    return Name + " is called during a capture that is not relaxed, and fails; call it before the "
                  "capture begins or after it ends";
  case CaptureFault::Wait:
    return Name + " asks for the end of work that is being captured, and fails; end the capture "
                  "and launch the graph first";
  case CaptureFault::LegacyStream:
    return Name + " uses the default stream during a capture, and fails; give it the stream that "
                  "is being captured";
  case CaptureFault::OfLegacyStream:
    return Name + " is given the default stream, which cannot be captured; create a stream";
  case CaptureFault::OutsideEvent:
    return Name + " waits during a capture for an event that was recorded outside it, and fails; "
                  "wait before the capture begins";
  case CaptureFault::NotJoined:
    break;
  }
  return Name + " fails, because a stream that was forked has work which is never joined; record "
                "an event on it, and make the first stream wait for that";
}

class InvalidCaptureCheck : public Check {
public:
  using Check::Check;

  void onCaptureFault(const CaptureFault &Call) override {
    Fault &Found = report(Call, {}, messageOf(Call)).since(Call.Since);
    if (Call.Cause != CaptureFault::OfLegacyStream)
      Found.note(Call.Began, "the capture begins here");
    if (Call.Stray)
      Found.note(Call.Stray->Where, workerOf(*Call.Stray) + " is queued on the forked stream here");
  }
};

} // namespace

MEMSPACE_DEFINE_CHECK(InvalidCapture)

} // namespace memspace::checks
