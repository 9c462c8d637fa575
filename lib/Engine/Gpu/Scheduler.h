// Gives work to streams, captures and graphs, and tells the observer where that goes wrong. The
// methods are grouped by their files.

#ifndef MEMSPACE_ENGINE_GPU_SCHEDULER_H
#define MEMSPACE_ENGINE_GPU_SCHEDULER_H

#include "Engine/Gpu/Footprints.h"
#include "Engine/Gpu/Queues.h"

namespace memspace::engine {

class Scheduler : Part {
public:
  Scheduler(Core &Base, Footprints::Runner Run) : Part(Base), Kernels(Base, std::move(Run)) {}

  Footprints Kernels;

  // Scheduler.cpp
  /// Null names a default stream, which is the thread's own if the caller was compiled so.
  Lane stream(State &S, Value Handle, bool PerThreadDefault);
  Task task(Task::KindType Kind, llvm::StringRef Name, model::Api Api);
  /// Whether work on the stream runs now, and does not go into a graph.
  bool runs(State &S, Lane Stream);
  /// Checks an operation against the work that it is not ordered with, and queues or captures it.
  void submit(State &S, Lane Stream, Task Does);
  /// The same check for an operation that is over when its call returns.
  void check(State &S, Lane Stream, const Task &Does);
  void record(State &S, Lane Event, Lane Stream, llvm::StringRef Callee);
  /// With IsPlain, the event is not declared to be from outside a capture.
  void makeWait(State &S, Lane Stream, Lane Event, bool IsPlain, llvm::StringRef Callee);
  void beginCallback(State &S, Lane Stream, Task Does);
  void endCallback(State &S);

  // Captures.cpp
  void beginCapture(State &S, Lane Stream, Value Mode, llvm::StringRef Callee);
  std::optional<Graph> endCapture(State &S, Lane Stream, llvm::StringRef Callee);
  /// A cudaStreamCaptureStatus.
  Value captureStatus(State &S, Lane Stream);
  /// A call that only the relaxed mode allows.
  void meetUnsafeCall(State &S, llvm::StringRef Callee);
  /// The host waits for, or asks about, a stream, an event or, with neither, the device.
  void meetWait(State &S, std::optional<Lane> Point, llvm::StringRef Callee);

  // Graphs.cpp
  /// Null unless all that was done to the graph has been followed.
  const Graph *graph(State &S, Value Handle);
  /// With no contents, the graph becomes unknown.
  void define(State &S, Value Handle, std::optional<Graph> Contents);
  /// A copy to launch, or a clone.
  std::optional<Graph> instantiate(State &S, Value Handle);
  void addNode(State &S, Value Handle, ObjectId Node, const Graph *Child);
  /// Takes a node's work out of a graph. An unknown Handle stands for the node's own.
  void clearNode(State &S, std::optional<Value> Handle, Value Node);
  void addEdge(State &S, Value Handle, Value From, Value To);
  /// Until this is called, all work goes into the node that was last added or cleared.
  void endNode() { Edited.clear(); }
  bool buildsNode(const State &S) const { return Edited.count(&S) != 0; }
  void launchGraph(State &S, Value Handle, Lane Stream, llvm::StringRef Callee);

private:
  /// The uses through which two operations touch the same bytes.
  struct Clash {
    MemoryUse Earlier, Later;
  };

  // Scheduler.cpp
  bool isGivenByCaller(SymbolId Id) const;
  llvm::ArrayRef<MemoryUse> usesOf(const Task &Does);
  bool mayClash(const Task &Earlier, const Task &Later) const;
  std::optional<Clash> clash(State &S, const Task &Earlier, const Task &Later);
  /// Returns whether there was one.
  bool reportHazard(State &S, const Site &Where, const Work &Earlier, Lane Stream,
                    const Task &Later);
  void checkAgainst(State &S, llvm::ArrayRef<Work> Items, Lane Stream, const Task &Does);
  void place(State &S, Lane Stream, const TaskRef &Does);

  // Captures.cpp
  /// The capture that a stream or an event may be part of, which is put in doubt if that is all.
  Capture *captureOf(State &S, Lane Point);
  void checkLegacy(State &S, Lane Stream, llvm::StringRef Callee);
  void reject(State &S, Capture &Running, CaptureFault::CauseType Cause, llvm::StringRef Callee,
              const Task *Stray = nullptr);

  // Graphs.cpp
  Graph *edit(State &S, Value Handle);
  /// False if no node is being edited.
  bool placeInNode(State &S, const TaskRef &Does);
  void checkLifetimes(State &S, const Graph &Launched, llvm::StringRef Callee);
  void checkNodes(State &S, const Graph &Launched);

  /// For each path that is in a call which sets a node, the graph and the node.
  llvm::SmallDenseMap<const State *, std::pair<Value, Lane>, 2> Edited;
};

} // namespace memspace::engine

#endif // MEMSPACE_ENGINE_GPU_SCHEDULER_H
