#include "Engine/Gpu/StreamCalls.h"
#include "IR/Limits.h"
#include "Model/Numbers.h"

namespace memspace::engine {

using model::Slot;
using model::Verb;

void StreamCall::forEach(Slot First, llvm::function_ref<void(Value, int64_t)> Visit) {
  const Value Count = E.Count ? read(E.Count) : Value::integer(1);
  if (!Count.isConstant() || Count.Constant > limits::EventsInList)
    return Visit({}, -1);
  for (int64_t Index = 0; Index < Count.Constant; ++Index, First.Offset += PointerBytes)
    Visit(read(First), Index);
}

bool StreamCall::isCuda() const {
  return (Api.Model.Api == model::Api::Runtime || Api.Model.Api == model::Api::Driver ||
          Api.Model.Api == model::Api::Hip) &&
         !Api.Model.IsFallback;
}

ObjectId StreamCall::create(uint32_t Flags) {
  Object &Handle = Api.createHandle(S, E.To);
  Handle.Flags |= Flags;
  Handle.Device = S.thread().Device;
  Handle.DeviceByDefault = S.thread().DeviceByDefault;
  return Api.Created[Api.CreatedOnPath - 1];
}

void StreamCall::createStream() {
  // A stream whose flags are not known is neither, and no finding rests on it being one of them.
  const Value Flags = E.Flags ? read(E.Flags) : Value::integer(0);
  const uint32_t Kind = !Flags.isConstant() ? 0
                        : (Flags.Constant & model::numbers().NonBlockingFlag) != 0
                            ? Object::NonBlocking
                            : Object::Blocking;
  llvm::StringRef Name = E.To.Kind == Slot::Pointee ? Api.Call.text(E.To.Number) : "";
  const ObjectId Id = create(Object::Stream | Kind);
  if (Name.consume_front("&"))
    Store.editInfo(Id).Name = Name;
}

void StreamCall::wait() {
  if (E.Event)
    return forEach(E.Event, [&](Value Event, int64_t) {
      if (isCuda())
        Streams.meetWait(S, Pending.event(Event), Api.name());
      Pending.wait(Pending.event(Event));
    });
  if (const Value Block = read(E.UnlessPooled);
      Block.is(0) || (Block.isExactPointer() && Store.info(Block.Target).IsPooled))
    return;
  if (isCuda() && (E.Stream || E.OneDevice))
    Streams.meetWait(S, E.Stream ? std::optional(stream()) : std::nullopt, Api.name());
  if (E.OneDevice)
    return Pending.waitForDevice();
  Pending.wait(E.Stream ? stream() : Lane());
  // What is known only to wait may also order the streams of a capture, or add work to it.
  if (!E.Stream && Api.Model.IsFallback)
    for (Capture &Each : S.Gpu.Captures)
      Each.IsDoubtful |= Api.Model.Api != model::Api::Library;
}

void StreamCall::applyToGraph() {
  const Value Handle = read(E.Graph);
  switch (E.Action) {
  case Verb::CreateGraph: {
    std::optional<Graph> Contents = E.From ? Streams.instantiate(S, read(E.From)) : Graph();
    return Streams.define(S, Value::pointer(create(Object::NonBlocking)), std::move(Contents));
  }
  case Verb::UpdateGraph:
    // Without a graph to take the contents from, it is destroyed, and so is no longer worth
    // keeping.
    if (E.From || Pending.handle(Handle) != 0)
      Streams.define(S, Handle, E.From ? Streams.instantiate(S, read(E.From)) : std::nullopt);
    return;
  case Verb::AddNode: {
    // The new node may be written over one of those that it follows.
    llvm::SmallVector<Value, 4> Earlier;
    forEach(E.After, [&](Value Each, int64_t) { Earlier.push_back(Each); });
    const Graph *Child = E.From ? Streams.graph(S, read(E.From)) : nullptr;
    const ObjectId Node = create();
    if (E.From && !Child)
      return Streams.define(S, Handle, std::nullopt);
    Streams.addNode(S, Handle, Node, Child);
    for (const Value Each : Earlier)
      Streams.addEdge(S, Handle, Each, Value::pointer(Node));
    return;
  }
  case Verb::SetNode:
    return Streams.clearNode(S, E.Graph ? std::optional(Handle) : std::nullopt, read(E.Node));
  case Verb::AddEdges:
    return forEach(E.After, [&](Value From, int64_t Index) {
      Slot To = E.Node;
      To.Offset += Index * PointerBytes;
      Streams.addEdge(S, Handle, From, Index < 0 ? Value() : read(To));
    });
  default:
    Api.Machine.forgetForeignReleases(S);
    return Streams.launchGraph(S, Handle, E.Stream ? stream() : Lane(), Api.name());
  }
}

void StreamCall::apply() {
  switch (E.Action) {
  case Verb::CreateStream:
    return createStream();
  case Verb::CreateEvent:
    if (E.To.Kind == Slot::Result || !Api.Call.argument(S, E.To.Number).is(0))
      create(Object::NonBlocking | Object::Event);
    return;
  case Verb::CreateHandle:
    Store.edit(S, create()).Background = Value::integer(0);
    return;
  case Verb::HoldStream:
    return Store.store(S, Api.Call.second(S), PointerBytes, read(E.Stream));
  case Verb::Atomic:
    return;
  case Verb::Record:
    if (E.Event.Kind == Slot::Argument || !Api.Call.argument(S, E.Event.Number).is(0))
      Streams.record(S, Pending.event(read(E.Event)), stream(), Api.name());
    return;
  case Verb::StreamWait:
    return forEach(E.Event, [&](Value Event, int64_t) {
      Streams.makeWait(S, stream(), Pending.event(Event), read(E.Flags).is(0), Api.name());
    });
  case Verb::Wait:
    return wait();
  case Verb::Query: {
    const Lane Asked = E.Event ? Pending.event(read(E.Event)) : stream();
    if (isCuda())
      Streams.meetWait(S, Asked, Api.name());
    return Pending.query(Api.Status, Asked);
  }
  case Verb::Callback:
    return Streams.beginCallback(S, stream(), Api.task(Task::Callback));
  case Verb::Capture:
    return Streams.beginCapture(S, stream(), read(E.Value), Api.name());
  case Verb::EndCapture: {
    std::optional<Graph> Recorded = Streams.endCapture(S, stream(), Api.name());
    if (E.To)
      Streams.define(S, Value::pointer(create()), std::move(Recorded));
    return;
  }
  case Verb::CaptureMode: {
    const Value Old = std::exchange(S.Gpu.CaptureMode, read(E.Value));
    return Api.write(S, E.Value, Old.isConstant() ? Old : Store.unknownNumber(Origin::Doubtful));
  }
  case Verb::CaptureStatus:
    return Api.write(S, E.To, Streams.captureStatus(S, stream()));
  case Verb::CurrentStream: {
    const Value Current = Value::integer(model::CurrentStream);
    if (const Lane Stream = Streams.stream(S, Current, false); Streams.runs(S, Stream))
      Pending.add(Stream, std::make_shared<const Task>(Api.task(Task::Inputs)));
    return Api.write(S, E.To, Current);
  }
  case Verb::SetCurrentStream:
    S.Gpu.CurrentStreamIsLost = true;
    return Pending.forget();
  default:
    return applyToGraph();
  }
}

/// A release in a stream's order waits for that stream alone, and any other of pooled memory for
/// nothing at all.
void StreamCall::release() {
  const Subject Target = Api.subject(S, E.Pointer);
  if (!Target.isExact() || Target.Block->Status != Life::Live || !Api.Model.IsGpuCall ||
      (!E.Stream && !Target.Info->IsPooled))
    return;
  Task Does = Api.task(Task::Release);
  Does.Uses.push_back({Target.Pointer.Target,
                       Value::integer(0),
                       {},
                       MemoryUse::Whole,
                       true,
                       false,
                       false,
                       Target.Text});
  if (!E.Stream)
    Streams.check(S, {Lane::Host, 0}, Does);
  else if (Streams.runs(S, stream()))
    Streams.check(S, stream(), Does);
  else
    Streams.submit(S, stream(), std::move(Does));
}

void StreamCall::before() {
  const bool OfMemory = llvm::is_contained(
      {Verb::Allocate, Verb::Release, Verb::Register, Verb::Unregister}, E.Action);
  if (OfMemory && !S.Gpu.Captures.empty() && isCuda() && (!E.Stream || Streams.runs(S, stream())))
    Streams.meetUnsafeCall(S, Api.name());
  if (E.Action == Verb::Release)
    release();
}

void StreamCall::after() {
  if (E.Action != Verb::Allocate || !E.Stream || Api.Created.empty())
    return;
  Task Does = Api.task(Task::Allocation);
  Does.Uses.push_back(
      {Api.Created.front(), Value::integer(0), {}, MemoryUse::Whole, true, false, false, {}});
  Streams.submit(S, stream(), std::move(Does));
}

} // namespace memspace::engine
