#include "Engine/Gpu/Queues.h"
#include "Engine/Gpu/Footprints.h"
#include "Engine/Gpu/Overlap.h"
#include "IR/Limits.h"
#include "Model/Numbers.h"

namespace memspace::engine {

static Lane legacyOf(Value Device) {
  const bool IsKnown = Device.isConstant() && Device.Constant >= 0 && Device.Constant < INT32_MAX;
  return {Lane::Legacy, IsKnown ? static_cast<uint32_t>(Device.Constant) + 1 : 0};
}

ObjectId Queues::handle(Value Handle) const {
  return Handle.isExactPointer() && Store.info(Handle.Target).Storage == ObjectInfo::Handle
             ? Handle.Target
             : 0;
}

Lane Queues::event(Value Handle) const {
  if (const ObjectId Id = handle(Handle)) {
    // A model sets an event's second word once it may be recorded out of sight.
    const Object &Named = Store.get(S, Id);
    if (Named.has(Object::Event) && Store.peek(Named, Id, sizeof(uint64_t), sizeof(uint64_t)).is(1))
      return {};
    return {Lane::Handle, Id};
  }
  const Value Number = Store.asNumber(Handle);
  const bool IsSymbol = Number.Kind == Value::Integer && Number == Value::symbol(Number.Symbol);
  return {Lane::Unknown, IsSymbol ? Number.Symbol : 0};
}

Lane Queues::legacy() const { return legacyOf(S.thread().Device); }

Value Queues::deviceOf(Lane Stream) const {
  if (Stream.Kind == Lane::Handle)
    return Store.get(S, Stream.Id).Device;
  return Stream == legacy() || Stream.Kind == Lane::PerThread ? S.thread().Device : Value();
}

bool Queues::joinsLegacy(Lane Stream, Lane Legacy) const {
  if (Legacy.Kind != Lane::Legacy)
    return false;
  if (Stream.Kind != Lane::Handle)
    return Stream.Kind == Lane::PerThread || Stream.Kind == Lane::Own;
  const Object &Created = Store.get(S, Stream.Id);
  return !Created.has(Object::NonBlocking) && legacyOf(Created.Device).mayBe(Legacy);
}

void Queues::advance(Lane Stream) {
  // Of all that an unknown stream may be, only the legacy stream orders others.
  if (Stream.Kind == Lane::Unknown)
    Stream = {Lane::Legacy, 0};
  // A test since may have shown the caller's stream to be a default one.
  const auto IsDefault = [&](Lane Each) {
    return Each.Kind == Lane::Given && Store.Numbers.rangeOf(S.Known, Each.Id).isSingle();
  };
  for (Work &Item : Known.Queued)
    if (llvm::any_of(Item.Before, IsDefault))
      Item.precede({});
    else if (llvm::any_of(Item.Before, [&](Lane Each) {
               return joinsLegacy(Each, Stream) || joinsLegacy(Stream, Each) ||
                      (Each.Kind == Lane::Legacy && Each.mayBe(Stream));
             }))
      Item.precede(Stream);
}

void Queues::start(Lane Stream) {
  advance(Stream);
  for (StagedCopy &Each : Known.Staged)
    Each.HeldUpOtherStream |= Each.IsPending && Stream.Kind == Lane::Handle && Each.Stream != 0 &&
                              Each.Stream != Stream.Id;
}

StagedCopy *Queues::previousTurn(const Site *Where) const {
  for (StagedCopy &Each : Known.Staged) {
    const Site *Earlier = Each.Where, *Later = Where;
    for (; Earlier && Later && Earlier->At == Later->At; Later = Later->Caller)
      Earlier = Earlier->Caller;
    if (!Earlier && !Later)
      return &Each;
  }
  return nullptr;
}

void Queues::stage(const Site *Where, Lane Stream) {
  const StagedCopy Made{Where, Stream.Kind == Lane::Handle ? Stream.Id : 0};
  if (StagedCopy *Earlier = previousTurn(Where)) {
    *Earlier = Made;
    return;
  }
  if (Known.Staged.size() == limits::StagedCopies)
    Known.Staged.erase(Known.Staged.begin());
  Known.Staged.push_back(Made);
}

void Queues::add(Lane Stream, TaskRef Does) {
  // Work on an unknown stream races with no other that is certain, so only the host can meet it.
  if (!Does->sharesAny() &&
      (Stream.Kind == Lane::Unknown || (Does->Uses.empty() && Does->Kind == Task::Transfer)))
    return;
  // Later work on a stream stands for the same work earlier on it.
  llvm::erase_if(Known.Queued, [&](const Work &Earlier) {
    return Earlier.Stream == Stream && Earlier.Does->isLike(*Does);
  });
  if (Known.Queued.size() == limits::QueuedWork) {
    const auto Oldest =
        llvm::find_if(Known.Queued, [](const Work &Item) { return !Item.Does->sharesAny(); });
    Known.Queued.erase(Oldest != Known.Queued.end() ? Oldest : Known.Queued.begin());
  }
  Known.Queued.push_back({std::move(Does), Stream, {Stream}, deviceOf(Stream)});
}

void Queues::record(std::vector<Work> &Items, Lane Event, Lane Stream) {
  for (Work &Item : Items) {
    if (Event.Kind != Lane::Unknown)
      llvm::erase(Item.Before, Event);
    if (Item.mayPrecede(Stream))
      Item.precede(Event);
  }
}

void Queues::makeWait(std::vector<Work> &Items, Lane Stream, Lane Event) {
  for (Work &Item : Items)
    if (Item.mayPrecede(Event))
      Item.precede(Stream);
}

void Queues::record(Lane Event, Lane Stream) {
  advance(Stream);
  record(Known.Queued, Event, Stream);
}

void Queues::makeWait(Lane Stream, Lane Event) {
  advance(Stream);
  makeWait(Known.Queued, Stream, Event);
}

bool Queues::isOnOtherDevice(Lane Point) const {
  if (Point.Kind == Lane::Handle)
    Point = legacyOf(Store.get(S, Point.Id).Device);
  return Point.Kind == Lane::Legacy && !Point.mayBe(legacy());
}

void Queues::waitForDevice() {
  for (StagedCopy &Each : Known.Staged)
    Each.IsPending = false;
  // Work on another device is waited for too if a stream of this one was made to wait for it.
  llvm::erase_if(Known.Queued, [&](const Work &Item) {
    return !isOnOtherDevice(legacyOf(Item.Device)) ||
           !llvm::all_of(llvm::drop_begin(Item.Before),
                         [&](Lane Each) { return isOnOtherDevice(Each); });
  });
}

void Queues::wait(Lane Handle) {
  advance(Handle);
  const bool IsStream = Handle.Kind == Lane::Handle && !Store.get(S, Handle.Id).has(Object::Event);
  for (StagedCopy &Each : Known.Staged)
    Each.IsPending &= IsStream && Each.Stream != Handle.Id;
  llvm::erase_if(Known.Queued, [&](const Work &Item) { return Item.mayPrecede(Handle); });
}

void Queues::query(SymbolId Result, Lane Handle) {
  if (Known.Queries.size() == limits::Queries)
    Known.Queries.erase(Known.Queries.begin());
  Known.Queries.emplace_back(Result, Handle);
}

void Queues::resolveQueries() {
  llvm::erase_if(Known.Queries, [&](const auto &Query) {
    if (Store.Numbers.rangeOf(S.Known, Query.first).contains(model::numbers().NotReady))
      return false;
    wait(Query.second);
    return true;
  });
}

void Queues::forget() {
  Known.Queued.clear();
  Known.LastHandover = Store.Numbers.tick();
}

void Queues::meetUnseenCode() {
  wait({});
  Known.LastHandover = Store.Numbers.tick();
  for (Capture &Each : Known.Captures)
    Each.IsDoubtful = true;
}

void Queues::meetLibraryCall(bool WaitsForThread, bool TakesObject) {
  if (WaitsForThread || !Known.Callbacks.empty() || (TakesObject && S.Threads.size() > 1))
    forget();
}

std::vector<Work> Queues::workOfTeam() const {
  const auto IsOfThread = [](Lane Each) { return Each.Kind == Lane::PerThread; };
  std::vector<Work> Found;
  for (const Work &Item : Known.Queued)
    if (llvm::none_of(Item.Before, IsOfThread))
      Found.push_back(Item);
  return Found;
}

void Queues::endThread() {
  // It was run early, and may really have waited for what its creator has yet to do.
  if (Known.LastHandover > S.thread().Birth)
    Known.Queued.clear();
}

HostConflict Queues::hostAccess(Value Pointer, Value Bytes, bool Writes, bool InLoop) {
  MemoryUse Access{
      Pointer.Target, Pointer.offset(), Bytes, MemoryUse::Range, Writes, false, true, {}};
  Lane Runs{Lane::Host, 0};
  for (RunningCallback &Each : Known.Callbacks) {
    Runs = Each.IsCaptured ? Lane() : Each.Stream;
    if (Store.info(Pointer.Target).Birth < Each.Does.Birth &&
        Each.Does.Uses.size() < limits::CallbackUses && !llvm::is_contained(Each.Does.Uses, Access))
      Each.Does.Uses.push_back(Access);
  }
  for (const Work &Item : llvm::reverse(Known.Queued)) {
    if (Runs.Kind != Lane::Host && Item.mayPrecede(Runs))
      continue;
    for (const MemoryUse &Use : llvm::reverse(Item.Does->Uses))
      if (Use.IsShared && Use.Memory == Access.Memory && (Writes || Use.Writes) &&
          meetsHost(Store, S, Use, Item.Does->Kind == Task::Kernel, Access, InLoop))
        return {Item.Does.get(), Use.Writes};
  }
  return {};
}

void Queues::noteEnd(ObjectId Id, const Site *Where) {
  const auto Holds = [&](const Graph &Each) {
    return llvm::any_of(Each.Nodes,
                        [&](const Work &Node) { return Node.Does && isGiven(*Node.Does, Id); });
  };
  if (llvm::none_of(Known.Graphs, [&](const auto &Each) { return Holds(*Each); }) &&
      llvm::none_of(Known.Captures, [&](const Capture &Each) { return Holds(Each.Recorded); }))
    return;
  llvm::erase_if(Known.Ended, [&](const auto &Each) { return Each.first == Id; });
  Known.Ended.emplace_back(Id, Where);
}

void Queues::dropUsesOf(ObjectId Id) {
  llvm::erase_if(Known.Queued, [&](const Work &Item) { return Item.Does->shares(Id); });
}

} // namespace memspace::engine
