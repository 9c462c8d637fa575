// Two pieces of queued work touch the same bytes, one of them writes, and nothing orders them.

#include "Checks/Check.h"
#include "Checks/StreamWording.h"

namespace memspace::checks {
namespace {

using engine::Hazard;
using engine::Lane;
using engine::Task;

std::string deedOf(const Hazard::Side &One) {
  if (One.Does.Kind == Task::Release)
    return "releases";
  return One.Writes ? "writes" : "reads";
}

std::string nodeDeedOf(const Hazard::Side &One) {
  if (One.Does.Kind == Task::Allocation || One.Does.Kind == Task::Release)
    return One.Does.Kind == Task::Release ? "releasing" : "allocating";
  return One.Writes ? "writing" : "reading";
}

std::string remedyOf(const Hazard &Race) {
  const Hazard::Side &Earlier = Race.Earlier, &Later = Race.Later;
  if (Later.Stream.Kind == Lane::Own || Later.Stream.Kind == Lane::Host)
    return "wait for " + streamOf(Earlier) + " first";
  if (Later.Stream.isDefault() && !Earlier.Stream.isDefault())
    return "queue it on " + streamOf(Earlier) + " too";
  if (Earlier.Stream.isDefault() && !Later.Stream.isDefault())
    return "queue " + workerOf(Earlier.Does) + " on " + streamOf(Later) + " too";
  return "record an event after " + workerOf(Earlier.Does) + ", and make this stream wait for it";
}

/// A kernel on the wrong device never gets to the memory, which wrong-context reports.
bool isOutOfReach(const Hazard &Race) {
  if (Race.Later.Does.Kind != Task::Kernel || !Race.Later.Stream.isDefault() ||
      Race.Target.space() != Space::Device || Race.Path.PeerAccess)
    return false;
  const Value Here = Race.Path.thread().Device, There = Race.Target.Block->Device;
  return Here.isConstant() && There.isConstant() && Here != There;
}

class StreamRaceCheck : public Check {
public:
  using Check::Check;

  SharedCause sharedCause() const override { return SharedCause::FirstNote; }

  void onHazard(const Hazard &Race) override {
    const Hazard::Side &Earlier = Race.Earlier, &Later = Race.Later;
    if (Race.kind() != Hazard::BetweenStreams || isOutOfReach(Race))
      return;
    const std::string Worker = workerOf(Earlier.Does);
    std::string Message = workerOf(Later.Does), Note = Worker + " is queued here";
    const std::string Deed = " " + deedOf(Later) + " " + named(Race.Target);
    if (Earlier.Does.Kind == Task::Inputs) {
      Message += " uses " + named(Race.Target) + " on " + streamOf(Later) +
                 ", though the work before it is on the current stream; launch it there";
      Note = "the current stream is used here";
    } else if (Later.Stream.Kind == Lane::Node) {
      Message += Deed + " while " + Worker + " may be " + nodeDeedOf(Earlier) +
                 " it in another node of the graph; make one node depend on the other";
      Note = "the other node gets its work here";
    } else {
      Message +=
          Deed + " on " + streamOf(Later) +
          (Earlier.Does.Kind == Task::Allocation ? " before it is ordered with its allocation"
                                                 : whileBusy(Earlier.Does, Earlier.Writes)) +
          " on " + earlierStreamOf(Race) + "; " + remedyOf(Race);
    }
    Fault &Found = report(Race, Race.Target, std::move(Message));
    if (Earlier.Does.Kind != Task::Allocation)
      Found.note(Earlier.Does.Where, std::move(Note));
    if (Later.Does.Where->At != Race.Where.At)
      Found.note(Later.Does.Where, "the graph gets " + workerOf(Later.Does) + " here");
    Found.sinceQueued(Earlier.Does, Race.Store.Numbers).oncePerBlock();
  }
};

} // namespace

MEMSPACE_DEFINE_CHECK(StreamRace)

} // namespace memspace::checks
