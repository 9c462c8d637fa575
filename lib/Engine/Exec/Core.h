// The parts of the interpreter that the others are built on. Each keeps its own state private.

#ifndef MEMSPACE_ENGINE_EXEC_CORE_H
#define MEMSPACE_ENGINE_EXEC_CORE_H

#include "Engine/Exec/Globals.h"
#include "Engine/Exec/LeakTracker.h"
#include "Engine/Exec/Notifier.h"
#include "Engine/Exec/Operators.h"

namespace memspace::engine {

class Probe;
class Summaries;

/// What one thread keeps from entry to entry, as making it takes time in proportion to the program.
/// Each entry finds it as it was made.
struct Workbench {
  explicit Workbench(const Program &Linked) : Globals(Linked, Store, Sources) {
    Store.checkpoint();
  }

  Memory Store;
  Provenance Sources{Store};
  GlobalVariables Globals;
  llvm::BumpPtrAllocator Sites;
};

/// How one entry point is to be run.
struct Setup {
  Program &Linked;
  const flow::Inference &Inferred;
  Summaries &Summarised;
  Observer &Watcher;
  uint64_t Steps = 0;
  const Visits *Earlier = nullptr; ///< As for CallStack.
  Probe *Watchpoint = nullptr;
};

struct Core {
  Core(Workbench &Bench, const Setup &Entry)
      : Linked(Entry.Linked), Watcher(Entry.Watcher), Store(Bench.Store), Sources(Bench.Sources),
        Globals(Bench.Globals), Effort(Store.Steps, Entry.Steps),
        Stack(Store, Sources, Bench.Sites, Entry.Earlier) {
    Store.Here = Locate;
    Sources.startEntry();
  }
  Core(const Core &) = delete;
  Core &operator=(const Core &) = delete;
  ~Core() {
    assert(!Stack.top() && "a function is still running");
    Store.rollBack();
  }

  Program &Linked;
  Observer &Watcher;
  Memory &Store;
  Provenance &Sources;
  GlobalVariables &Globals;
  Budget Effort;
  CallStack Stack;
  Operators Math{Store};
  Visits Visited;
  CoverageLog Seen{Linked};
  Notifier Events{Store, Stack, Seen, Watcher};
  LeakTracker Leaks{Store, Stack, Effort, Watcher};

private:
  struct Locator {
    CallStack &Stack;
    const Site *operator()() const { return Stack.here(); }
  } Locate{Stack};
};

/// Lets a part name the core's members directly.
class Part {
public:
  explicit Part(Core &Base)
      : Linked(Base.Linked), Watcher(Base.Watcher), Store(Base.Store), Sources(Base.Sources),
        Globals(Base.Globals), Effort(Base.Effort), Stack(Base.Stack), Math(Base.Math),
        Events(Base.Events), Leaks(Base.Leaks) {}

protected:
  Program &Linked;
  Observer &Watcher;
  Memory &Store;
  Provenance &Sources;
  GlobalVariables &Globals;
  Budget &Effort;
  CallStack &Stack;
  Operators &Math;
  Notifier &Events;
  LeakTracker &Leaks;
};

} // namespace memspace::engine

#endif // MEMSPACE_ENGINE_EXEC_CORE_H
