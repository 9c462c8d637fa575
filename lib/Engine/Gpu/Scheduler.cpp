#include "Engine/Gpu/Scheduler.h"
#include "Engine/Gpu/Overlap.h"
#include "IR/Limits.h"
#include "Model/Numbers.h"

namespace memspace::engine {

/// The first word of an event's object says whether it has been recorded outside a capture.
static Value recordedFlag(Lane Event) { return Value::pointer(Event.Id); }

/// A member or a global may well be a blocking stream that is meant to be mixed with the default
/// one. A parameter has to work for any stream, unless the callers show which it is.
bool Scheduler::isGivenByCaller(SymbolId Id) const {
  if (Id == 0 || Store.Numbers[Id].IsExpression || Store.Numbers[Id].IsDerived)
    return false;
  const Source From = Sources.sourceOf(Value::symbol(Id));
  return From.Cause == Source::Entry && !From.In->IsUsed;
}

Lane Scheduler::stream(State &S, Value Handle, bool PerThreadDefault) {
  const Queues Pending(Store, S);
  Handle = Store.Numbers.simplify(S.Known, Store.asNumber(Handle));
  if (Handle.is(model::numbers().PerThreadStream) || (Handle.is(0) && PerThreadDefault))
    return {Lane::PerThread, S.thread().Birth};
  if (Handle.is(0) || Handle.is(model::numbers().LegacyStream))
    return Pending.legacy();
  if (Handle.is(model::CurrentStream))
    return {S.Gpu.CurrentStreamIsLost ? Lane::Unknown : Lane::Current, 0};
  if (Handle.is(model::OwnStream))
    return {Lane::Own, 0};
  const Lane Named = Pending.event(Handle);
  if (Named.Kind == Lane::Handle)
    return Store.get(S, Named.Id).has(Object::Stream) ? Named : Lane();
  return isGivenByCaller(Named.Id) ? Lane{Lane::Given, Named.Id} : Named;
}

Task Scheduler::task(Task::KindType Kind, llvm::StringRef Name, model::Api Api) {
  return {Kind, Name, Stack.here(), Api, Store.Numbers.tick()};
}

bool Scheduler::runs(State &S, Lane Stream) { return !Edited.count(&S) && !captureOf(S, Stream); }

llvm::ArrayRef<MemoryUse> Scheduler::usesOf(const Task &Does) {
  return Does.Call ? llvm::ArrayRef(Kernels.of(*Does.Call).Uses) : llvm::ArrayRef(Does.Uses);
}

/// What can be told without running a kernel.
bool Scheduler::mayClash(const Task &Earlier, const Task &Later) const {
  const auto AnyNamed = [](const Task &Does, auto Holds) {
    return llvm::any_of(Does.Uses, Holds) || (Does.Call && llvm::any_of(Does.Call->Given, Holds));
  };
  const auto IsVariable = [&](const MemoryUse &Use) {
    return Store.info(Use.Memory).IsDeviceVariable;
  };
  if ((Earlier.Call && !Later.Call && AnyNamed(Later, IsVariable)) ||
      (Later.Call && !Earlier.Call && AnyNamed(Earlier, IsVariable)))
    return true;
  return AnyNamed(Earlier, [&](const MemoryUse &First) {
    return AnyNamed(Later, [&](const MemoryUse &Second) {
      return First.Memory == Second.Memory && (First.Writes || Second.Writes);
    });
  });
}

std::optional<Scheduler::Clash> Scheduler::clash(State &S, const Task &Earlier, const Task &Later) {
  if (!mayClash(Earlier, Later))
    return std::nullopt;
  const bool BothAreKernels = Earlier.Call && Later.Call;
  const bool ChangesLife = Earlier.Kind == Task::Allocation || Later.Kind == Task::Release;
  for (const Task *Each : {&Earlier, &Later})
    if (Each->Call && !ChangesLife) {
      const Footprint &Traced = Kernels.of(*Each->Call);
      if (Traced.Polls || (Traced.MaySignal && BothAreKernels))
        return std::nullopt;
    }
  std::optional<Clash> Found;
  for (const MemoryUse &First : usesOf(Earlier))
    for (const MemoryUse &Second : usesOf(Later)) {
      if (First.Memory != Second.Memory || (!First.Writes && !Second.Writes) ||
          (First.IsAtomic && Second.IsAtomic))
        continue;
      // A variable that only kernels name may be shared memory, of which each has its own.
      if (BothAreKernels && Store.info(First.Memory).IsDeviceVariable &&
          Store.get(S, First.Memory).Kind != Space::Managed && !isGiven(Earlier, First.Memory))
        continue;
      if ((!Found || (First.Writes && !Found->Earlier.Writes)) &&
          Store.get(S, First.Memory).Status != Life::Released && overlap(Store, S, First, Second))
        Found = {First, Second};
    }
  return Found;
}

/// The first pointer that a kernel has from outside, as from a tensor.
static std::optional<KernelArgument> outsideArgument(const Memory &Store, const KernelCall &Call) {
  for (const KernelArgument &Passed : Call.Arguments)
    if (Passed.IsAddress && Passed.Content.isPointer() &&
        !Store.info(Passed.Content.Target).FromGpuCall)
      return Passed;
  return std::nullopt;
}

bool Scheduler::reportHazard(State &S, const Site &Where, const Work &Earlier, Lane Stream,
                             const Task &Later) {
  // The host may release a block at once if nothing has used it.
  if (Earlier.Does->Kind == Task::Allocation && Later.Kind == Task::Release &&
      Stream.Kind == Lane::Host)
    return false;
  std::optional<Clash> Found;
  if (Earlier.Does->Kind != Task::Inputs) {
    Found = clash(S, *Earlier.Does, Later);
  } else if (Stream.isDefault() && Later.Call) {
    if (const std::optional<KernelArgument> Passed = outsideArgument(Store, *Later.Call)) {
      Found.emplace();
      Found->Later.Memory = Passed->Content.Target;
      Found->Later.Text = Passed->Text;
    }
  }
  if (!Found)
    return false;
  // Each device has its own copy of a variable that is not managed.
  const ObjectId Id = Found->Later.Memory;
  if (Store.info(Id).IsDeviceVariable && Store.get(S, Id).Kind != Space::Managed &&
      (Earlier.Device.Kind != Value::Integer ||
       Earlier.Device != Queues(Store, S).deviceOf(Stream)))
    return false;
  const auto NameOf = [&](Lane Each) {
    return Each.Kind == Lane::Handle ? Store.info(Each.Id).Name : "";
  };
  const Event Now = Events.event(S, Later.Name);
  Watcher.onHazard({{Now.Store, Now.Path, Where, Now.Callee, Now.IsMuted, Later.Api},
                    Events.subject(S, Value::pointer(Found->Later.Memory), Found->Later.Text),
                    {*Earlier.Does, Earlier.Stream, Found->Earlier.Writes, NameOf(Earlier.Stream)},
                    {Later, Stream, Found->Later.Writes, NameOf(Stream)}});
  return true;
}

void Scheduler::checkAgainst(State &S, llvm::ArrayRef<Work> Items, Lane Stream, const Task &Does) {
  for (const Work &Item : llvm::reverse(Items))
    if (Item.Does && !Item.IsInexact && (Stream.Kind == Lane::Host || !Item.mayPrecede(Stream)) &&
        reportHazard(S, *Stack.here(), Item, Stream, Does))
      return;
}

void Scheduler::check(State &S, Lane Stream, const Task &Does) {
  checkLegacy(S, Stream, Does.Name);
  if (Stream.Kind != Lane::Host)
    Queues(Store, S).start(Stream);
  // Out-of-order queues and sub-buffers are not followed, so only the host is checked there.
  if (S.Failure == 0 && Does.Api != model::Api::OpenCL)
    checkAgainst(S, S.Gpu.Queued, Stream, Does);
}

void Scheduler::place(State &S, Lane Stream, const TaskRef &Does) {
  Capture *Running = captureOf(S, Stream);
  if (!Running)
    return Queues(Store, S).add(Stream, Does);
  const auto IsMember = [&](Lane Each) { return Each.mustBe(Stream); };
  if (Running->Recorded.Nodes.size() < limits::GraphNodes &&
      llvm::any_of(Running->Members, IsMember))
    Running->Recorded.Nodes.push_back({Does, Stream, {Stream}});
}

void Scheduler::submit(State &S, Lane Stream, Task Does) {
  const auto Shared = std::make_shared<const Task>(std::move(Does));
  if (placeInNode(S, Shared))
    return;
  if (const Capture *Running = captureOf(S, Stream); !Running)
    check(S, Stream, *Shared);
  else if (!Running->IsDoubtful)
    checkAgainst(S, Running->Recorded.Nodes, Stream, *Shared);
  place(S, Stream, Shared);
}

void Scheduler::record(State &S, Lane Event, Lane Stream, llvm::StringRef Callee) {
  Capture *Running = captureOf(S, Stream);
  for (Capture &Each : S.Gpu.Captures)
    llvm::erase_if(Each.Members, [&](Lane Member) { return Member.mustBe(Event); });
  if (Event.Kind == Lane::Handle)
    Store.store(S, recordedFlag(Event), 1, Value::integer(Running == nullptr));
  if (!Running) {
    checkLegacy(S, Stream, Callee);
    return Queues(Store, S).record(Event, Stream);
  }
  Running->Members.push_back(Event);
  if (!llvm::is_contained(Running->Recorded.Events, Event))
    Running->Recorded.Events.push_back(Event);
  Queues::record(Running->Recorded.Nodes, Event, Stream);
}

void Scheduler::makeWait(State &S, Lane Stream, Lane Event, bool IsPlain, llvm::StringRef Callee) {
  Capture *OfEvent = captureOf(S, Event), *OfStream = captureOf(S, Stream);
  Capture *Running = OfEvent ? OfEvent : OfStream;
  if (!Running) {
    checkLegacy(S, Stream, Callee);
    return Queues(Store, S).makeWait(Stream, Event);
  }
  if (!OfEvent && IsPlain && Event.Kind == Lane::Handle &&
      Store.load(S, recordedFlag(Event), 1).is(1))
    reject(S, *Running, CaptureFault::OutsideEvent, Callee);
  else if (Stream.Kind == Lane::Legacy)
    reject(S, *Running, CaptureFault::LegacyStream, Callee);
  else if (!llvm::is_contained(Running->Members, Stream))
    Running->Members.push_back(Stream);
  Running->Recorded.MayWait |= !OfEvent || Running->IsDoubtful;
  Queues::makeWait(Running->Recorded.Nodes, Stream, Event);
  if (Running->IsDoubtful)
    Queues(Store, S).makeWait(Stream, Event);
}

void Scheduler::beginCallback(State &S, Lane Stream, Task Does) {
  const bool Runs = runs(S, Stream);
  if (Runs)
    check(S, Stream, Does);
  S.Gpu.Callbacks.push_back({Stream, !Runs, std::move(Does)});
}

void Scheduler::endCallback(State &S) {
  RunningCallback Ended = std::move(S.Gpu.Callbacks.back());
  S.Gpu.Callbacks.pop_back();
  // It may have told the host that it has run.
  if (S.Gpu.LastHandover > Ended.Does.Birth)
    return;
  llvm::erase_if(Ended.Does.Uses, [&](const MemoryUse &Use) {
    return Store.get(S, Use.Memory).Status != Life::Live;
  });
  if (!Ended.Does.Uses.empty())
    place(S, Ended.Stream, std::make_shared<const Task>(std::move(Ended.Does)));
}

} // namespace memspace::engine
