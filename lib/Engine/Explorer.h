// Chooses where to start interpreting a program.

#ifndef MEMSPACE_ENGINE_EXPLORER_H
#define MEMSPACE_ENGINE_EXPLORER_H

#include "Engine/Interpreter.h"

namespace memspace::engine {

/// Runs main, then each function that matters and was not reached, with unknown inputs.
class Explorer {
public:
  Explorer(Program &Linked, Observer &Watcher, uint64_t MaxSteps)
      : Linked(Linked), Machine(Linked, Watcher, Facts), MaxSteps(MaxSteps) {}

  void run();
  /// The entry points that ran out of steps.
  llvm::ArrayRef<const Routine *> unfinished() const { return Unfinished; }

private:
  struct Entry {
    const Routine *Function = nullptr;
    llvm::DenseSet<StoredFacts::Key> Missed;
  };
  void explore(const Routine &Function);
  void runMain(const Routine &Main);
  void runLifetime(const Routine &Constructor);
  bool wantsEntry(const Routine &Function) const;
  bool hasUnseenCode(const Routine &Function);
  void visitUnseenCode();

  Program &Linked;
  StoredFacts Facts;
  Interpreter Machine;
  const uint64_t MaxSteps;
  std::vector<Entry> Entries;
  std::vector<const Routine *> Unfinished;
};

} // namespace memspace::engine

#endif // MEMSPACE_ENGINE_EXPLORER_H
