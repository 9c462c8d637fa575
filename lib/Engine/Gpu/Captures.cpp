// Stream capture, and the calls that it forbids.

#include "Engine/Gpu/Scheduler.h"
#include "Model/Numbers.h"

namespace memspace::engine {

static bool isStrict(Value Mode) {
  return Mode.is(model::numbers().GlobalCapture) || Mode.is(model::numbers().ThreadCapture);
}

static bool isMember(const Capture &Running, Lane Point) {
  return llvm::any_of(Running.Members, [&](Lane Each) { return Each.mustBe(Point); });
}

Capture *Scheduler::captureOf(State &S, Lane Point) {
  if (Point.Kind == Lane::Legacy || Point.Kind == Lane::Host)
    return nullptr;
  for (Capture &Each : S.Gpu.Captures)
    if (isMember(Each, Point))
      return &Each;
  for (Capture &Each : S.Gpu.Captures) {
    // Code that was not followed may have made any stream a member.
    if (Each.IsDoubtful ||
        llvm::any_of(Each.Members, [&](Lane Member) { return Member.mayBe(Point); })) {
      Each.IsDoubtful = true;
      return &Each;
    }
  }
  return nullptr;
}

void Scheduler::reject(State &S, Capture &Running, CaptureFault::CauseType Cause,
                       llvm::StringRef Callee, const Task *Stray) {
  // Another thread has only been run early, and may really come after the capture's end.
  if (Running.Thread != S.thread().Birth)
    return;
  if (!Running.IsDoubtful)
    Watcher.onCaptureFault({Events.event(S, Callee), Cause, Running.Began, Running.Birth, Stray});
  Running.IsBroken = true;
}

void Scheduler::checkLegacy(State &S, Lane Stream, llvm::StringRef Callee) {
  const Queues Pending(Store, S);
  for (Capture &Each : S.Gpu.Captures)
    if (llvm::any_of(Each.Members, [&](Lane Member) {
          return Pending.joinsLegacy(Member, Stream) &&
                 (Member.Kind != Lane::Handle || Store.get(S, Member.Id).has(Object::Blocking));
        }))
      reject(S, Each, CaptureFault::LegacyStream, Callee);
}

void Scheduler::beginCapture(State &S, Lane Stream, Value Mode, llvm::StringRef Callee) {
  Capture Begun{Stream, Stack.here(), Store.Numbers.tick(), S.thread().Birth, isStrict(Mode)};
  if (Stream.Kind == Lane::Legacy)
    return reject(S, Begun, CaptureFault::OfLegacyStream, Callee);
  // An earlier capture of the stream has been ended out of sight, or left by a path that failed.
  llvm::erase_if(S.Gpu.Captures,
                 [&](const Capture &Each) { return Each.IsDoubtful || Each.Origin.mayBe(Stream); });
  Begun.Members = {Stream};
  S.Gpu.Captures.push_back(std::move(Begun));
}

std::optional<Graph> Scheduler::endCapture(State &S, Lane Stream, llvm::StringRef Callee) {
  std::vector<Capture> &Captures = S.Gpu.Captures;
  const auto Found =
      llvm::find_if(Captures, [&](const Capture &Each) { return Each.Origin.mustBe(Stream); });
  if (Found == Captures.end()) {
    llvm::erase_if(Captures, [&](const Capture &Each) {
      return Each.IsDoubtful || Each.Origin.mayBe(Stream);
    });
    return std::nullopt;
  }
  Capture Ended = std::move(*Found);
  Captures.erase(Found);
  if (Ended.IsDoubtful) {
    Ended.Recorded.MayWait = true;
    Ended.Recorded.Events = {Lane()};
  }
  for (const Work &Node : llvm::reverse(Ended.Recorded.Nodes)) {
    if (!Ended.IsBroken && !Ended.IsDoubtful && !Node.mayPrecede(Stream))
      reject(S, Ended, CaptureFault::NotJoined, Callee, Node.Does.get());
    // The block really goes only when the graph runs.
    if (Node.Does->Kind == Task::Release)
      Store.edit(S, Node.Does->Uses.front().Memory).Status = Life::Uncertain;
  }
  return Ended.IsBroken ? std::nullopt : std::optional(std::move(Ended.Recorded));
}

Value Scheduler::captureStatus(State &S, Lane Stream) {
  if (S.Gpu.Captures.empty())
    return Store.unknownNumber(Origin::Input);
  const Capture *Running = captureOf(S, Stream);
  if (!Running || Running->IsDoubtful || Running->IsBroken)
    return Store.unknownNumber(Origin::Doubtful);
  return Value::integer(model::numbers().Capturing);
}

void Scheduler::meetUnsafeCall(State &S, llvm::StringRef Callee) {
  for (Capture &Each : S.Gpu.Captures)
    if (Each.IsStrict && isStrict(S.Gpu.CaptureMode))
      reject(S, Each, CaptureFault::UnsafeCall, Callee);
}

void Scheduler::meetWait(State &S, std::optional<Lane> Point, llvm::StringRef Callee) {
  const Queues Pending(Store, S);
  for (Capture &Each : S.Gpu.Captures) {
    const Value Device = Pending.deviceOf(Each.Origin);
    const bool IsElsewhere = Device.Kind == Value::Integer && Device != S.thread().Device;
    if (Point ? isMember(Each, *Point) : !IsElsewhere)
      return reject(S, Each, CaptureFault::Wait, Callee);
  }
  if (Point && Point->Kind == Lane::Legacy)
    checkLegacy(S, *Point, Callee);
  if (Point)
    meetUnsafeCall(S, Callee);
}

} // namespace memspace::engine
