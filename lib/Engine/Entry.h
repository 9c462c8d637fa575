// One start of the interpreter. What it finds depends on the code that it reaches, and not on
// which entries ran before it or beside it.

#ifndef MEMSPACE_ENGINE_ENTRY_H
#define MEMSPACE_ENGINE_ENTRY_H

#include "Engine/Exec/Core.h"
#include "Engine/Exec/DeferredCall.h"

namespace memspace::engine {

struct Entry {
  enum KindType : uint8_t {
    Main,     ///< With the initialisers and destructors of the globals.
    Lifetime, ///< Of the class that the function constructs.
    Protocol, ///< The calls that a user may make on an object, whoever else creates such objects.
    Call,     ///< With unknown arguments.
    Repeat,   ///< The same, for the blocks that no earlier entry came to.
    Block,    ///< From the middle of the function.
  };
  KindType Kind = Call;
  const Routine *Function = nullptr;
  ir::BlockId First = 0;
  const DeferredCall *Given = nullptr;  ///< For a Call, what is known of the arguments.
  const flow::Protocol *Plan = nullptr; ///< Of a Lifetime or a Protocol.

  bool isForUnseenCode() const { return Kind >= Repeat; }
};

/// Watches one entry, on that entry's thread.
class EntryObserver : public Observer {
public:
  /// The objects and symbols of the events are about to go. Their sites stay.
  virtual void onEnd() {}
  /// Called later, for one entry at a time and in an order that repeats.
  virtual void commit() {}
  /// Writes or reads all that `commit` needs, in place of a run.
  virtual void transferResult(EntryArchive &) {}
};

struct EntryResult {
  Visits Visited;
  CoverageLog Seen;
  bool RanOutOfSteps = false;
  uint64_t Steps = 0;
  std::vector<DeferredCall> Deferred;
};

EntryResult runEntry(const Entry &Start, Workbench &Bench, const Setup &How,
                     EntryObserver &Watcher);

} // namespace memspace::engine

#endif // MEMSPACE_ENGINE_ENTRY_H
