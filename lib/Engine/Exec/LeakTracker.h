// Finds GPU memory that nothing points to any more.

#ifndef MEMSPACE_ENGINE_EXEC_LEAKTRACKER_H
#define MEMSPACE_ENGINE_EXEC_LEAKTRACKER_H

#include "Engine/Events.h"
#include "Engine/Exec/Budget.h"
#include "Engine/Exec/CallStack.h"

namespace memspace::engine {

/// The store notes each reference that goes (Memory::drop). This decides whether it was the last.
class LeakTracker {
public:
  LeakTracker(Memory &Store, const CallStack &Stack, Budget &Effort, Observer &Watcher)
      : Store(Store), Stack(Stack), Effort(Effort), Watcher(Watcher) {}

  void find(State &S);
  /// The program goes on, so what was lost on this path alone is a leak after all.
  void confirm(State &S);
  /// Blocks that were allocated or released after that time are not reported as lost.
  void stopCountingSince(State &S, Time Start);

private:
  llvm::SmallVector<Loss, 2> takeUnheldSuspects(State &S) const;
  bool isPastLosingExit(const State &S, const Constraint &Choice, ObjectId Id) const;
  void lose(State &S, const Loss &Lost);
  void report(State &S, const Loss &Lost);

  Memory &Store;
  const CallStack &Stack;
  Budget &Effort;
  Observer &Watcher;
};

} // namespace memspace::engine

#endif // MEMSPACE_ENGINE_EXEC_LEAKTRACKER_H
