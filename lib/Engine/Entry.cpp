#include "Engine/Entry.h"
#include "Engine/Lifetimes.h"
#include "llvm/ADT/Statistic.h"
#include "llvm/Support/TimeProfiler.h"

namespace memspace::engine {

using ir::Function;

#define DEBUG_TYPE "engine"
ALWAYS_ENABLED_STATISTIC(Entries, "Entry points that were run");
ALWAYS_ENABLED_STATISTIC(EntriesOutOfSteps, "Entry points that ran out of steps");
ALWAYS_ENABLED_STATISTIC(Steps, "Steps that were taken");
ALWAYS_ENABLED_STATISTIC(SymbolsMade, "Unknown numbers and expressions that were made");

static void runMain(Interpreter &Machine, const Routine &Main) {
  States Paths = Machine.start(/*AtProgramStart=*/true);
  for (const Routine &Each : Machine.Linked.Routines)
    if (Each.has(Function::Initializer))
      Machine.enter(Each, Paths);
  // An initialiser that exits, throws or uses up the budget must not hide main.
  if (Paths.empty())
    Paths = Machine.start(/*AtProgramStart=*/false);
  Machine.enter(Main, Paths);
  for (const auto &Path : Paths) {
    Path->Lost.clear();
    for (auto &[Id, Block] : Path->Objects)
      Machine.Store.edit(*Path, Id).Flags |= Object::Escaped;
  }
  for (const Routine &Each : llvm::reverse(Machine.Linked.Routines))
    if (Each.has(Function::Finalizer))
      Machine.enter(Each, Paths);
}

EntryResult runEntry(const Entry &Start, Workbench &Bench, const Setup &How,
                     EntryObserver &Watcher) {
  const Routine &First = *Start.Function;
  const llvm::TimeTraceScope Timed("Entry", [&] {
    constexpr std::array Kinds{"", " (lifetime)", " (protocol)", "", " (again)", " (from a block)"};
    return First.Name.str() + Kinds[Start.Kind];
  });
  Interpreter Machine(Bench, How);
  if (Start.Kind != Entry::Main)
    Machine.Effort.beThrifty(limits::ThriftOutsideMain);
  if (Start.Kind == Entry::Main) {
    runMain(Machine, First);
  } else if (Start.Plan) {
    runLifetime(Machine, *Start.Plan, Start.Kind == Entry::Lifetime);
  } else if (States Paths = Machine.start(/*AtProgramStart=*/false); Start.Kind == Entry::Block) {
    Machine.resume(First, Start.First, Paths);
  } else {
    llvm::SmallVector<Value> Arguments;
    if (Start.Given) {
      Machine.Sources.note({Source::Entry, &First});
      Machine.Stack.setOuterCaller(Start.Given->site());
      Arguments = Start.Given->restore(Machine.Store, *Paths.front());
    }
    Machine.enter(First, Paths, Arguments);
    for (const auto &Path : Paths)
      if (Path->Failure == 0)
        Machine.Leaks.confirm(*Path);
  }
  Watcher.onEnd();
  ++Entries;
  EntriesOutOfSteps += Machine.Effort.isExhausted() ? 1 : 0;
  Steps += Machine.Effort.spent();
  SymbolsMade += Machine.Store.Numbers.size();
  return {std::move(Machine.Visited), std::move(Machine.Seen), Machine.Effort.isExhausted(),
          Machine.Effort.spent(), Machine.takeDeferredCalls()};
}

} // namespace memspace::engine
