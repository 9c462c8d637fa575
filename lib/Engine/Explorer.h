// Chooses where to start interpreting a program.

#ifndef MEMSPACE_ENGINE_EXPLORER_H
#define MEMSPACE_ENGINE_EXPLORER_H

#include "Engine/Exec/Interpreter.h"
#include "llvm/ADT/SetVector.h"

namespace memspace::engine {

/// Runs main, then each function that matters and was not reached, with unknown inputs.
class Explorer {
public:
  Explorer(Program &Linked, Observer &Watcher, uint64_t MaxSteps, Probe *Watchpoint)
      : Linked(Linked), Inferred(Linked), Machine(Linked, Watcher, Inferred), MaxSteps(MaxSteps) {
    Machine.Watchpoint = Watchpoint;
  }

  void run();
  /// The entry points that ran out of steps.
  const llvm::SetVector<const Routine *> &unfinished() const { return Unfinished; }
  const CoverageLog &seen() const { return Machine.Seen; }
  const flow::Inference &inference() const { return Inferred; }

private:
  void renewBudget();
  void explore(const Routine &Function);
  void runMain(const Routine &Main);
  void runLifetime(const Routine &Constructor);
  void markUnsetMembers(State &Constructed);
  bool wantsEntry(const Routine &Function) const;
  bool hasUnconfirmedFact(const Routine &Function) const;
  bool hasUnseenCode(const Routine &Function);
  void visitUnseenCode();
  void visitPendingOperations();

  Program &Linked;
  const flow::Inference Inferred;
  Interpreter Machine;
  const uint64_t MaxSteps;
  llvm::SetVector<const Routine *> Unfinished;
};

} // namespace memspace::engine

#endif // MEMSPACE_ENGINE_EXPLORER_H
