// Chooses where to start interpreting a program.

#ifndef MEMSPACE_ENGINE_EXPLORER_H
#define MEMSPACE_ENGINE_EXPLORER_H

#include "Engine/Entry.h"
#include "Engine/Identity.h"
#include "Engine/Memo/EntryMemo.h"
#include "Engine/Summary/Summaries.h"
#include "llvm/ADT/SetVector.h"

namespace memspace::engine {

struct ExplorerOptions {
  uint64_t StepsPerEntry = limits::StepsPerEntry;
  unsigned Threads = 1;
  Probe *Watchpoint = nullptr; ///< It is shared, so all entries then run on one thread.
  std::function<std::unique_ptr<EntryObserver>()> Observe;
  std::string *Memo = nullptr; ///< As in AnalysisOptions.
};

/// Runs entries in rounds: main, then what nothing calls, then what is still not reached. A round
/// is chosen from the results of those before it, and its entries run in parallel.
class Explorer {
public:
  Explorer(Program &Linked, ExplorerOptions Options)
      : Linked(Linked), Inferred(Linked), Summarised(Linked), Same(Linked, Inferred),
        Options(std::move(Options)), Seen(Linked) {
    Seen.listOperations();
  }

  void run();
  /// The entry points that ran out of steps.
  const llvm::SetVector<const Routine *> &unfinished() const { return Unfinished; }
  const CoverageLog &seen() const { return Seen; }
  const flow::Inference &inference() const { return Inferred; }

private:
  using Selector = llvm::function_ref<bool(const Routine &)>;
  std::vector<DeferredCall> runInParallel(llvm::ArrayRef<Entry> Entries);
  const Visits *earlierVisits(const Entry &Start) const {
    return Start.isForUnseenCode() ? &Visited : nullptr;
  }
  uint64_t groupOf(const Routine &Member);
  void runRound(llvm::ArrayRef<Entry> Entries);
  void visit(Selector Selects);
  bool hasUnconfirmedFact(const Routine &Function) const;
  bool hasUnseenCode(const Routine &Function);
  Entry entryFor(const Routine &Start);
  void visitProtocols();
  void visitUnseenCode();
  void visitPendingOperations();

  Program &Linked;
  const flow::Inference Inferred;
  Summaries Summarised;
  Identities Same;
  const ExplorerOptions Options;
  std::vector<std::unique_ptr<Workbench>> Benches; ///< One for each thread.
  /// The identities of the instantiations that have groups of their own, by outline.
  std::unordered_map<uint64_t, llvm::SmallVector<uint64_t, 2>> Instantiations;
  /// The hashes of the deferred calls that have been run, by the group of their callee.
  std::unordered_map<uint64_t, llvm::SmallVector<uint64_t, 2>> DeferredRuns;
  std::optional<EntryMemo> Memo;
  Visits Visited;
  CoverageLog Seen;
  llvm::SetVector<const Routine *> Unfinished;
  llvm::DenseSet<const flow::Protocol *> Planned; ///< Run with their constructors.
};

} // namespace memspace::engine

#endif // MEMSPACE_ENGINE_EXPLORER_H
