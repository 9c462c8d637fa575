// Makes the events that the observer is told.

#ifndef MEMSPACE_ENGINE_EXEC_NOTIFIER_H
#define MEMSPACE_ENGINE_EXEC_NOTIFIER_H

#include "Engine/CoverageLog.h"
#include "Engine/Events.h"
#include "Engine/Exec/CallStack.h"

namespace memspace::engine {

class Notifier {
public:
  Notifier(Memory &Store, CallStack &Stack, CoverageLog &Seen, Observer &Watcher)
      : Store(Store), Stack(Stack), Seen(Seen), Watcher(Watcher) {}

  /// Whoever makes one has to call `settle` once all paths have run the instruction.
  Event event(const State &S, llvm::StringRef Callee = {});
  Subject subject(State &S, Value Pointer, llvm::StringRef Text, unsigned Position = 0);
  /// Tells the observer about a use of memory, with what it needs to know of queued work.
  void announce(State &S, Access Use);
  /// A load or a store. In a kernel, it goes to the trace instead.
  void hostAccess(State &S, Value Address, int64_t Size, bool Writes, llvm::StringRef Text,
                  uint8_t Flags, llvm::StringRef Callee = {});
  /// Host memory is about to go, though queued work may still use it.
  void endUse(State &S, ObjectId Id);
  /// Ends a round of events.
  void settle(States &Paths);
  void noteCut(Cut::CauseType Cause, llvm::StringRef Name);

private:
  Memory &Store;
  CallStack &Stack;
  CoverageLog &Seen;
  Observer &Watcher;
  bool HasEvents = false;
};

} // namespace memspace::engine

#endif // MEMSPACE_ENGINE_EXEC_NOTIFIER_H
