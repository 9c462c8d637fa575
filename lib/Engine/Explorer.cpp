#include "Engine/Explorer.h"
#include "Engine/Exec/Probe.h"
#include "llvm/Support/thread.h"
#include <unordered_set>

namespace memspace::engine {

using ir::Function;

static bool runsOnHost(const Routine &Candidate) {
  constexpr uint32_t NotForHost = Function::System | Function::Kernel | Function::DeviceOnly;
  return Candidate.isInterpreted() && (Candidate.Code->Flags & NotForHost) == 0;
}

/// Whether it reads GPU memory, or may release host memory, from a place where no path has found
/// any.
bool Explorer::hasUnconfirmedFact(const Routine &Candidate) const {
  if (!runsOnHost(Candidate) || Candidate.has(Function::HostAndDevice))
    return false;
  for (const ir::Block &Block : Candidate.Code->Blocks)
    for (const ir::Instruction &I : Block.Instructions)
      if (const flow::Fact *Known = Inferred.factAt(I);
          Known && !Visited.isConfirmed(I) &&
          (Known->Example->Space != Space::Host || (Candidate.Traits & Releases) != 0))
        return true;
  return false;
}

bool Explorer::hasUnseenCode(const Routine &Candidate) {
  if (Candidate.isSystem() || !Visited.hasRun(Candidate) || (Candidate.Traits & UsesGpu) == 0)
    return false;
  const Layout &Shape = Linked.layoutOf(Candidate);
  for (auto [Id, Block] : llvm::enumerate(Candidate.Code->Blocks))
    if (!Visited.hasRun(Candidate, Id) && Shape.Blocks[Id].IsReachable &&
        !Shape.Blocks[Id].IsSilent &&
        (Linked.traitsOf(Candidate, Block, /*WithCallees=*/true) & (UsesGpu | Allocates)) != 0)
      return true;
  return false;
}

/// One function of a group stands for all. The first few instantiations with one outline get a
/// group each, and later ones join the last of those.
uint64_t Explorer::groupOf(const Routine &Member) {
  const uint64_t Exact = Same.of(Member);
  if (!Member.has(Function::Instantiation) || Member.Code->Where.Line == 0)
    return Exact;
  llvm::SmallVector<uint64_t, 2> &Distinct = Instantiations[Same.outlineOf(Member)];
  if (llvm::is_contained(Distinct, Exact))
    return Exact;
  if (Distinct.size() < limits::DistinctInstantiations)
    Distinct.push_back(Exact);
  return Distinct.back();
}

std::vector<DeferredCall> Explorer::runInParallel(llvm::ArrayRef<Entry> Entries) {
  std::vector<std::unique_ptr<EntryObserver>> Watchers(Entries.size());
  std::vector<std::optional<EntryResult>> Results(Entries.size());
  std::vector<size_t> Missed;
  for (auto [Index, Start, Watcher, Result] : llvm::enumerate(Entries, Watchers, Results)) {
    if (Memo) {
      Watcher = Options.Observe();
      if (auto Recalled = Memo->recall(Start, earlierVisits(Start), *Watcher))
        Result.emplace(std::move(*Recalled));
    }
    if (!Result)
      Missed.push_back(Index);
  }

  std::atomic<size_t> Next = 0;
  const auto Work = [&](Workbench &Bench) {
    for (size_t Turn = Next++; Turn < Missed.size(); Turn = Next++) {
      const size_t Index = Missed[Turn];
      const Entry &Start = Entries[Index];
      EntryObserver &Watcher = *(Watchers[Index] = Options.Observe());
      const Setup How{Linked,
                      Inferred,
                      Summarised,
                      Watcher,
                      Options.StepsPerEntry,
                      earlierVisits(Start),
                      Options.Watchpoint};
      Results[Index].emplace(runEntry(Start, Bench, How, Watcher));
    }
  };
  const size_t Threads = std::min<size_t>(Options.Watchpoint ? 1 : Options.Threads, Missed.size());
  while (Benches.size() < std::max<size_t>(Threads, 1))
    Benches.push_back(std::make_unique<Workbench>(Linked));
  std::vector<llvm::thread> Helpers;
  for (size_t Index = 1; Index < Threads; ++Index)
    Helpers.emplace_back(std::optional(limits::StackBytes), [&, Index] { Work(*Benches[Index]); });
  Work(*Benches.front());
  for (llvm::thread &Helper : Helpers)
    Helper.join();
  if (Memo)
    for (const size_t Index : Missed)
      Memo->remember(Entries[Index], earlierVisits(Entries[Index]), *Results[Index],
                     *Watchers[Index]);

  std::vector<DeferredCall> Deferred;
  for (auto [Start, Watcher, Result] : llvm::zip(Entries, Watchers, Results)) {
    Watcher->commit();
    Visited.add(Result->Visited);
    Seen.add(Result->Seen);
    // A second run has failed only if it did not get to what it was for.
    if (Result->RanOutOfSteps && Start.Kind != Entry::Protocol &&
        (Start.Kind != Entry::Repeat || hasUnseenCode(*Start.Function)))
      Unfinished.insert(Start.Function);
    for (DeferredCall &Later : Result->Deferred) {
      auto &Done = DeferredRuns[groupOf(Later.callee())];
      // Recursion could count through its constants without end.
      if (Done.size() >= limits::DeferredCallsWithConstants)
        Later.forgetConstants();
      if (const uint64_t Hash = Later.hash(); !llvm::is_contained(Done, Hash)) {
        Done.push_back(Hash);
        Deferred.push_back(std::move(Later));
      }
    }
  }
  return Deferred;
}

void Explorer::runRound(llvm::ArrayRef<Entry> Entries) {
  for (std::vector<DeferredCall> Deferred = runInParallel(Entries); !Deferred.empty();) {
    std::vector<Entry> Calls;
    for (const DeferredCall &Each : Deferred)
      Calls.push_back({Entry::Call, &Each.callee(), 0, &Each});
    Deferred = runInParallel(Calls);
  }
}

Entry Explorer::entryFor(const Routine &Start) {
  if (Start.isMain())
    return {Entry::Main, &Start};
  const flow::Protocol *Plan =
      Start.has(Function::Constructor) ? Inferred.protocolOf(Start) : nullptr;
  if (Plan)
    Planned.insert(Plan);
  return {Plan ? Entry::Lifetime : Entry::Call, &Start, 0, nullptr, Plan};
}

void Explorer::visitProtocols() {
  std::vector<Entry> Round;
  for (const flow::Protocol &Plan : Inferred.protocols())
    if (Plan.hasRequiredRuns() && !Planned.contains(&Plan))
      Round.push_back({Entry::Protocol, &Plan.first(), 0, nullptr, &Plan});
  runRound(Round);
}

/// Makes entries of the selected functions that have not run. One that another of them calls waits
/// for a later round, as that call may well reach it.
void Explorer::visit(Selector Selects) {
  std::vector<const Routine *> Waiting;
  std::unordered_map<uint64_t, llvm::SmallVector<const Routine *, 1>> Copies;
  for (const Routine &Each : Linked.Routines)
    if (runsOnHost(Each) && !Each.has(Function::Finalizer) && Selects(Each))
      Copies[groupOf(Each)].push_back(&Each);
  llvm::DenseMap<const Routine *, llvm::ArrayRef<const Routine *>> CopiesOf;
  for (const auto &Each : Copies)
    for (const Routine *Copy : Each.second)
      CopiesOf[Copy] = Each.second;
  for (const Routine &Each : Linked.Routines)
    if (const auto All = CopiesOf.lookup(&Each); !All.empty() && All.front() == &Each)
      Waiting.push_back(&Each);

  llvm::DenseSet<const Routine *> Started;
  for (;;) {
    llvm::erase_if(Waiting, [&](const Routine *Each) {
      return Started.contains(Each) || llvm::any_of(CopiesOf[Each], [&](const Routine *Copy) {
               return Visited.hasRun(*Copy);
             });
    });
    if (Waiting.empty())
      return;
    llvm::DenseSet<const Routine *> Called;
    for (const Routine *Caller : Waiting)
      for (const ir::Block &Block : Caller->Code->Blocks)
        for (const ir::Instruction &I : Block.Instructions)
          if (const auto All = CopiesOf.lookup(Linked.calleeOf(*Caller, I));
              !All.empty() && All.front() != Caller)
            Called.insert(All.front());
    std::vector<Entry> Round;
    for (const Routine *Each : Waiting)
      if (!Called.contains(Each))
        Round.push_back(entryFor(*Each));
    if (Round.empty()) // They all lie on cycles or below them.
      llvm::transform(Waiting, std::back_inserter(Round),
                      [&](auto *Each) { return entryFor(*Each); });
    for (const Entry &Each : Round)
      Started.insert(Each.Function);
    runRound(Round);
  }
}

/// Branches that this program's own arguments never take can hold faults too.
void Explorer::visitUnseenCode() {
  std::unordered_set<uint64_t> Done;
  std::vector<Entry> Round;
  for (const Routine &Each : Linked.Routines)
    if (!Unfinished.contains(&Each) &&
        (hasUnseenCode(Each) || (Visited.hasRun(Each) && hasUnconfirmedFact(Each))) &&
        Done.insert(groupOf(Each)).second)
      Round.push_back({Entry::Repeat, &Each});
  runRound(Round);
}

/// No path leads to a handler of an exception from another file, to a branch that a variable's
/// value rules out, or past the end of a budget. Such a block is run as it stands.
void Explorer::visitPendingOperations() {
  const auto HasPendingBlock = [&](Entry &From) {
    const Routine &In = *From.Function;
    for (; From.First < In.Code->Blocks.size(); ++From.First)
      if (llvm::any_of(In.Code->Blocks[From.First].Instructions,
                       [&](const auto &I) { return Seen.isPending(I); }) &&
          Linked.layoutOf(In).Blocks[From.First].IsReachable)
        return true;
    return false;
  };
  std::unordered_set<uint64_t> Done;
  std::vector<Entry> Round;
  for (const Routine &Each : Linked.Routines)
    if (Entry From{Entry::Block, &Each};
        runsOnHost(Each) && HasPendingBlock(From) && Done.insert(groupOf(Each)).second)
      Round.push_back(From);
  // One block of each function a round, as its run goes on into the blocks after it.
  while (!Round.empty()) {
    runRound(Round);
    llvm::erase_if(Round, [&](Entry &From) {
      ++From.First;
      return !HasPendingBlock(From);
    });
  }
}

void Explorer::run() {
  const auto Matters = [](const Routine &Each) { return (Each.Traits & UsesGpu) != 0; };
  if (!Options.Watchpoint && llvm::none_of(Linked.Routines, Matters))
    return;
  if (Options.Memo && !Options.Watchpoint)
    Memo.emplace(Linked, Inferred, *Options.Memo);
  // The threads only read the program.
  if (Options.Threads > 1)
    for (const Routine &Each : Linked.Routines)
      if (Each.isInterpreted())
        Linked.layoutOf(Each);
  visit([](const Routine &Each) { return Each.isMain(); });
  visit([&](const Routine &Each) {
    return Matters(Each) && !Each.HasCallers && Each.has(Function::Constructor);
  });
  visit(Matters);
  // The rest can only misuse what others have stored.
  visit([&](const Routine &Each) { return hasUnconfirmedFact(Each); });
  visitUnseenCode();
  visitPendingOperations();
  visitProtocols();
  if (const Probe *Watchpoint = Options.Watchpoint)
    visit([&](const Routine &Each) {
      return llvm::any_of(Each.Code->Blocks, [&](const ir::Block &Block) {
        return llvm::any_of(Block.Instructions,
                            [&](const auto &I) { return Watchpoint->watches(Each, I); });
      });
    });
  if (Memo)
    *Options.Memo = Memo->save();
}

} // namespace memspace::engine
