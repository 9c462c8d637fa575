#include "Engine/Exec/Branches.h"
#include "Engine/Gpu/Queues.h"

namespace memspace::engine {

using ir::BlockId;
using ir::Instruction;

void Branches::goTo(BlockId Target, std::unique_ptr<State> Path) {
  assert(Path && Target < Stack.top()->Waiting.size() && "the IR has been verified");
  Stack.top()->Waiting[Target].push_back(std::move(Path));
}

bool Branches::forgetDecisionsSince(State &S, Time Start) const {
  bool Any = false;
  for (Constraint &Each : S.Known)
    if (Store.Numbers[Each.Subject].Birth > Start)
      Any |= std::exchange(Each.IsDecision, false);
  return Any;
}

bool Branches::assume(State &S, Value Condition, bool Holds, bool IsDecision) {
  if (S.Known.size() >= limits::Constraints) {
    auto Oldest =
        std::min_element(S.Known.begin(), S.Known.end(), [](const auto &A, const auto &B) {
          return std::tie(A.IsDecision, A.LastTested) < std::tie(B.IsDecision, B.LastTested);
        });
    S.Known.erase(Oldest);
  }
  Constraint *Learnt = Store.Numbers.assume(S.Known, Condition, Holds);
  if (!Learnt)
    return false;
  Learnt->LastTested = Store.Numbers.tick();
  if (IsDecision)
    Learnt->LastSplit = Learnt->LastTested;
  if (IsDecision && !std::exchange(Learnt->IsDecision, true))
    Learnt->FirstTested = Learnt->LastTested;
  Queues(Store, S).resolveQueries();
  return true;
}

/// Undoes what the failed call was taken to have done.
void Branches::fail(State &S, SymbolId Status) {
  S.Failure = Status;
  bool OfAnyCall = ErrorQueries.contains(Status);
  for (auto &[Id, Block] : S.Objects) {
    if (OfAnyCall && Block->LastCall > S.SucceededUpTo && Store.info(Id).FromGpuCall)
      Store.edit(S, Id).Status = Life::Uncertain;
    if (Block->LastCall != Status)
      continue;
    Object &Edited = Store.edit(S, Id);
    if (Edited.Status == Life::Live && !Edited.Changed)
      Edited.Status = Life::Cancelled;
    else if (Edited.Status == Life::Live)
      Edited.doubtRegistration();
    else
      Edited.Status = Life::Uncertain;
  }
  Queues(Store, S).forget();
}

/// A call is taken to succeed. Its failure is followed on a path of its own, on which no other
/// call fails, so that the code that handles it is seen too.
bool Branches::branchOnStatus(const Instruction &Branch, std::unique_ptr<State> &Path,
                              Value Condition) {
  SymbolId Status = Store.Numbers.subjectOf(Condition);
  if (Store.Numbers[Status].From != Origin::Status || Status == Path->Failure)
    return false;
  Constraints Success{{Status, Range::only(0), false, 0, 0, 0, {}}};
  bool Holds = Store.Numbers.truth(Success, Condition).value_or(true);
  BlockId Good = Holds ? Branch.Target : Branch.Otherwise;
  BlockId Bad = Holds ? Branch.Otherwise : Branch.Target;
  if (Path->Failure == 0 && Status > Path->SucceededUpTo &&
      !Stack.top()->Shape->Blocks[Bad].IsSilent && !Branch.has(Instruction::LoopTest)) {
    auto Failed = std::make_unique<State>(*Path);
    if (assume(*Failed, Value::symbol(Status), true, false) &&
        assume(*Failed, Condition, !Holds, false)) {
      fail(*Failed, Status);
      goTo(Bad, std::move(Failed));
    }
  }
  Path->SucceededUpTo = std::max(Path->SucceededUpTo, Status);
  goTo(Good, std::move(Path));
  return true;
}

/// A loop whose bound is unknown is taken to run many turns, and nothing is concluded about the
/// bound. Otherwise each count of turns would become a path of its own.
bool Branches::branchInLoopTest(const Instruction &Branch, std::unique_ptr<State> &Path,
                                Value Condition) {
  Loop *Running = Stack.top()->Innermost;
  auto Stays = [&](BlockId Id) { return Running->Head <= Id && Id <= Running->End; };
  if (!Branch.has(Instruction::LoopTest) || !Running ||
      Stays(Branch.Target) == Stays(Branch.Otherwise))
    return false;
  bool StaysIf = Stays(Branch.Target);
  BlockId Inside = StaysIf ? Branch.Target : Branch.Otherwise;
  auto Exit = [&](std::unique_ptr<State> Leaving) {
    // The number of turns was a choice, with which the code that releases may be in step.
    if (forgetDecisionsSince(*Leaving, Running->Start))
      Leaks.stopCountingSince(*Leaving, Running->Start);
    goTo(StaysIf ? Branch.Otherwise : Branch.Target, std::move(Leaving));
  };
  std::optional<bool> Decided = Store.Numbers.truth(Path->Known, Condition);
  Running->Distance = Math.takeDistance();
  Running->Guessed |= !Decided;
  if (Running->Phase == Loop::Leaving || Decided == !StaysIf) {
    if (!Decided && Store.Numbers[Condition.Symbol].Birth > Running->Start)
      assume(*Path, Condition, !StaysIf, false);
    Exit(std::move(Path));
    return true;
  }
  // What was read or asked inside the loop, as in polling, really can go either way.
  if (!Decided && Store.Numbers[Condition.Symbol].Birth > Running->Start) {
    if (Path->Gpu.polls(Store.Numbers.subjectOf(Condition)))
      if (auto Done = std::make_unique<State>(*Path); assume(*Done, Condition, !StaysIf, false))
        Exit(std::move(Done));
    assume(*Path, Condition, StaysIf, false);
  }
  goTo(Inside, std::move(Path));
  return true;
}

void Branches::branch(const Instruction &Branch, std::unique_ptr<State> Path) {
  Value Condition = Math.truthOf(*Path, Stack.read(*Path, Branch.Operands[0]));
  if (branchOnStatus(Branch, Path, Condition) || branchInLoopTest(Branch, Path, Condition))
    return;
  if (std::optional<bool> Decided = Store.Numbers.truth(Path->Known, Condition)) {
    if (Condition.Symbol != 0)
      for (Constraint &Each : Path->Known)
        if (Each.Subject == Store.Numbers.subjectOf(Condition))
          Each.LastTested = Store.Numbers.tick();
    return goTo(*Decided ? Branch.Target : Branch.Otherwise, std::move(Path));
  }
  const std::vector<BlockFacts> &Blocks = Stack.top()->Shape->Blocks;
  auto Other = std::make_unique<State>(*Path);
  Effort.charge(Path->weight());
  // A path has made no choice if the other way would have ended the program.
  auto Take = [&](std::unique_ptr<State> Taken, bool Holds, BlockId To, BlockId Instead) {
    bool IsChoice =
        (!Blocks[Instead].IsFatal || Blocks[To].IsFatal) && !Branch.has(Instruction::LoopTest);
    if (assume(*Taken, Condition, Holds, IsChoice))
      goTo(To, std::move(Taken));
  };
  Take(std::move(Path), true, Branch.Target, Branch.Otherwise);
  Take(std::move(Other), false, Branch.Otherwise, Branch.Target);
}

} // namespace memspace::engine
