#include "Engine/Entry.h"
#include "Engine/Lifetimes.h"
#include "llvm/Support/TimeProfiler.h"

namespace memspace::engine {

using ir::Function;

static void runMain(Interpreter &Machine, const Routine &Main) {
  States Paths = Machine.start(/*AtProgramStart=*/true);
  for (const Routine &Each : Machine.Linked.Routines)
    if (Each.has(Function::Initializer))
      Machine.enter(Each, Paths);
  Machine.enter(Main, Paths);
  for (const auto &Path : Paths) {
    Path->Lost.clear();
    for (auto &[Id, Block] : Path->Objects)
      Machine.Store.edit(*Path, Id).Flags |= Object::Uncounted;
  }
  for (const Routine &Each : llvm::reverse(Machine.Linked.Routines))
    if (Each.has(Function::Finalizer))
      Machine.enter(Each, Paths);
}

EntryResult runEntry(const Entry &Start, Workbench &Bench, const Setup &How,
                     EntryObserver &Watcher) {
  const Routine &First = *Start.Function;
  const llvm::TimeTraceScope Timed("Entry", First.Name);
  Interpreter Machine(Bench, How);
  if (Start.Kind == Entry::Main) {
    runMain(Machine, First);
  } else if (Start.Kind == Entry::Lifetime) {
    runLifetime(Machine, First);
  } else if (States Paths = Machine.start(/*AtProgramStart=*/false); Start.Kind == Entry::Block) {
    Machine.resume(First, Start.First, Paths);
  } else {
    Machine.enter(First, Paths);
    for (const auto &Path : Paths)
      if (Path->Failure == 0)
        Machine.Leaks.confirm(*Path);
  }
  Watcher.onEnd();
  return {std::move(Machine.Visited), std::move(Machine.Seen), Machine.Effort.isExhausted()};
}

} // namespace memspace::engine
