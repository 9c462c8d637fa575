// Graphs: building them node by node, updating them, and launching them.

#include "Engine/Gpu/Scheduler.h"
#include "IR/Limits.h"

namespace memspace::engine {

// The first byte of a graph's object is 1 for as long as its contents are known. Code that is not
// followed makes that byte unknown, as it does any memory that it is given.

const Graph *Scheduler::graph(State &S, Value Handle) {
  const ObjectId Id = Queues(Store, S).handle(Handle);
  for (const auto &Each : S.Gpu.Graphs)
    if (Each->Handle == Id && Store.load(S, Handle, 1).is(1))
      return Each.get();
  return nullptr;
}

void Scheduler::define(State &S, Value Handle, std::optional<Graph> Contents) {
  const ObjectId Id = Queues(Store, S).handle(Handle);
  // A handle that is not known may be that of any graph.
  llvm::erase_if(S.Gpu.Graphs, [&](const auto &Each) { return Id == 0 || Each->Handle == Id; });
  if (!Contents || Id == 0)
    return;
  if (S.Gpu.Graphs.size() == limits::Graphs)
    S.Gpu.Graphs.erase(S.Gpu.Graphs.begin());
  Contents->Handle = Id;
  S.Gpu.Graphs.push_back(std::make_shared<const Graph>(std::move(*Contents)));
  Store.store(S, Handle, 1, Value::integer(1));
}

/// A copy that belongs to this path alone.
Graph *Scheduler::edit(State &S, Value Handle) {
  const Graph *Known = graph(S, Handle);
  for (auto &Each : S.Gpu.Graphs)
    if (Each.get() == Known) {
      auto Copy = std::make_shared<Graph>(*Known);
      Each = Copy;
      return Copy.get();
    }
  define(S, Handle, std::nullopt);
  return nullptr;
}

static const Work *findNode(const Graph &In, Lane Node) {
  const auto Found =
      llvm::find_if(In.Nodes, [&](const Work &Each) { return !Each.Does && Each.Stream == Node; });
  return Found != In.Nodes.end() ? &*Found : nullptr;
}

std::optional<Graph> Scheduler::instantiate(State &S, Value Handle) {
  const Graph *Known = graph(S, Handle);
  if (!Known)
    return std::nullopt;
  Graph Copy = *Known;
  Copy.IsCopy = true;
  return Copy;
}

void Scheduler::addNode(State &S, Value Handle, ObjectId Id, const Graph *Child) {
  const Lane Node{Lane::Node, Id};
  Edited[&S] = {Handle, Node};
  const Graph Inner = Child ? *Child : Graph();
  Graph *Into = edit(S, Handle);
  if (!Into)
    return;
  if (Into->Nodes.size() + Inner.Nodes.size() >= limits::GraphNodes)
    return define(S, Handle, std::nullopt);
  Into->Nodes.push_back({nullptr, Node, {Node}});
  for (const Work &Each : Inner.Nodes)
    if (Each.Does)
      Into->Nodes.push_back({Each.Does, Node, {Node}});
  Into->MayWait |= Inner.MayWait;
  llvm::append_range(Into->Events, Inner.Events);
}

void Scheduler::clearNode(State &S, std::optional<Value> Handle, Value Given) {
  const Lane Node{Lane::Node, Queues(Store, S).handle(Given)};
  for (const auto &Each : S.Gpu.Graphs)
    if (!Handle && !Each->IsCopy && findNode(*Each, Node))
      Handle = Value::pointer(Each->Handle);
  Edited[&S] = {Handle.value_or(Value()), Node};
  Graph *From = edit(S, Handle.value_or(Value()));
  if (From && findNode(*From, Node))
    llvm::erase_if(From->Nodes, [&](const Work &Each) { return Each.Does && Each.Stream == Node; });
  else if (From)
    define(S, *Handle, std::nullopt);
}

bool Scheduler::placeInNode(State &S, const TaskRef &Does) {
  const auto Found = Edited.find(&S);
  if (Found == Edited.end())
    return false;
  const auto [Handle, Node] = Found->second;
  if (Graph *Into = graph(S, Handle) ? edit(S, Handle) : nullptr)
    if (const Work *Place = findNode(*Into, Node))
      Into->Nodes.push_back({Does, Node, Place->Before});
  return true;
}

void Scheduler::addEdge(State &S, Value Handle, Value From, Value To) {
  Graph *Into = edit(S, Handle);
  if (!Into)
    return;
  const Queues Pending(Store, S);
  const Work *First = findNode(*Into, {Lane::Node, Pending.handle(From)}),
             *Second = findNode(*Into, {Lane::Node, Pending.handle(To)});
  const Lane Earlier = First ? First->Stream : Lane();
  for (const Lane Later : Second ? Second->Before : decltype(Work::Before){Lane()})
    Queues::makeWait(Into->Nodes, Later, Earlier);
}

/// Where a graph's memory has gone, if it certainly has.
static const Site *endOf(const Memory &Store, const State &S, ObjectId Id) {
  // A variable of a loop's body may have come back.
  if (const Object *Block = Store.find(S, Id))
    return Block->Status == Life::Released ? Block->Changed : nullptr;
  for (const auto &[Gone, Where] : S.Gpu.Ended)
    if (Gone == Id)
      return Where;
  return nullptr;
}

void Scheduler::checkLifetimes(State &S, const Graph &Launched, llvm::StringRef Callee) {
  llvm::SmallVector<ObjectId, 4> Done;
  // Each launch allocates these again, at the same addresses.
  for (const Work &Node : Launched.Nodes)
    if (Node.Does && Node.Does->Kind == Task::Allocation) {
      const ObjectId Id = Done.emplace_back(Node.Does->Uses.front().Memory);
      if (Store.get(S, Id).Status == Life::Released)
        Store.edit(S, Id).Status = Life::Uncertain;
    }
  const auto HasEnded = [&](const MemoryUse &Use) {
    return !llvm::is_contained(Done, Use.Memory) && endOf(Store, S, Use.Memory);
  };
  for (const Work &Node : Launched.Nodes) {
    if (!Node.Does || (Node.Does->Call && llvm::none_of(Node.Does->Call->Given, HasEnded)))
      continue;
    for (const MemoryUse &Use : usesOf(*Node.Does))
      if (HasEnded(Use)) {
        Watcher.onStaleGraph({Events.event(S, Callee),
                              Events.subject(S, Value::pointer(Use.Memory), Use.Text, Done.size()),
                              *Node.Does, endOf(Store, S, Use.Memory)});
        Done.push_back(Use.Memory);
      }
  }
}

/// Edges may be added at any time, so only a launch shows that two nodes have none between them.
void Scheduler::checkNodes(State &S, const Graph &Launched) {
  for (const auto &[Index, Later] : llvm::enumerate(Launched.Nodes))
    for (const Work &Earlier : llvm::reverse(llvm::ArrayRef(Launched.Nodes).take_front(Index)))
      if (Later.Does && Earlier.Does && Later.Stream.Kind == Lane::Node &&
          Earlier.Stream.Kind == Lane::Node && !Earlier.mayPrecede(Later.Stream) &&
          !Later.mayPrecede(Earlier.Stream) &&
          reportHazard(S, *Later.Does->Where, Earlier, Later.Stream, *Later.Does))
        return;
}

void Scheduler::launchGraph(State &S, Value Handle, Lane Stream, llvm::StringRef Callee) {
  Queues Pending(Store, S);
  const Graph *Known = graph(S, Handle);
  if (Capture *Running = captureOf(S, Stream)) {
    Running->IsDoubtful = true;
    return;
  }
  checkLegacy(S, Stream, Callee);
  if (!Known || Known->MayWait)
    Pending.makeWait(Stream, {});
  if (!Known)
    return Pending.record({}, Stream);
  checkLifetimes(S, *Known, Callee);
  checkNodes(S, *Known);
  // The launches of one executable graph run in turn, whatever their streams.
  const Lane Itself{Lane::Handle, Known->Handle};
  Pending.makeWait(Stream, Itself);
  Pending.start(Stream);
  bool Blocks = false;
  for (const Work &Node : Known->Nodes) {
    if (!Node.Does)
      continue;
    checkAgainst(S, S.Gpu.Queued, Stream, *Node.Does);
    Pending.add(Stream, Node.Does);
    Blocks |= Node.Does->BlocksLaunch;
    for (const MemoryUse &Use : Node.Does->Uses)
      if (Use.Writes && Use.Extent != MemoryUse::Whole && Store.find(S, Use.Memory) &&
          Store.get(S, Use.Memory).Kind != Space::Device)
        Store.forget(S, Value::pointer(Use.Memory).withOffset(Use.Offset),
                     Use.Bytes.isConstant() ? Use.Bytes.Constant : 0, Origin::Input,
                     /*KeepPointers=*/true);
  }
  Pending.record(Itself, Stream);
  for (const Lane Event : Known->Events)
    Queues::makeWait(S.Gpu.Queued, Event, Stream);
  if (Blocks)
    Pending.wait(Stream);
}

} // namespace memspace::engine
