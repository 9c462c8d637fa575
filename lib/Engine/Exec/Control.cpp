// Running a function's blocks in source order, and its loops a few turns each.

#include "Engine/Domain/Decisions.h"
#include "Engine/Domain/Merge.h"
#include "Engine/Exec/Interpreter.h"
#include "llvm/Support/SaveAndRestore.h"

namespace memspace::engine {

using ir::BlockId;
using ir::Instruction;
using ir::Opcode;

void Interpreter::bindArguments(const Invocation &Call, State &S) {
  const Routine &Function = *Call.Callee;
  assert(S.Registers.size() == Stack.top()->Base && "the arguments are the last registers");
  S.Registers.resize(Stack.top()->Base + Stack.top()->Shape->Registers);
  for (size_t Index = 0; Index < Function.Code->Parameters.size(); ++Index) {
    Value Argument = Call.argument(S, Index);
    if (Argument.Kind == Value::Unknown)
      Argument = Store.unknownNumber(Index < Call.Count ? Origin::Input : Origin::Doubtful, Index);
    ir::Operand Address{ir::Operand::LocalAddress, static_cast<int64_t>(Index)};
    int64_t Size = Function.Code->Locals[Index].Size;
    if (Value *Register = Stack.registerOf(S, Address))
      *Register = Argument;
    else if (Size > 0)
      Store.store(S, Stack.read(S, Address), Size, Argument);
  }
  // From here on the parameters hold these references, and overwriting one may lose it.
  std::fill_n(S.Registers.begin() + static_cast<ptrdiff_t>(Call.First) + 2, Call.Count, Value());
}

/// The variables get their unknown contents now, and not where they are first used.
void Interpreter::forgetVariables(States &Paths) {
  for (auto [Index, Register] : llvm::enumerate(Stack.top()->Shape->RegisterOfLocal))
    if (Register == Layout::InMemory)
      Stack.local(static_cast<int64_t>(Index));
  for (const auto &Path : Paths)
    for (size_t Register = Stack.top()->Base; Register < Path->Registers.size(); ++Register)
      if (Value &Held = Path->Registers[Register]; Held.Kind == Value::Unknown)
        Held = Value::symbol(Store.Numbers.fresh(Origin::Input));
}

void Interpreter::run(const Invocation &Call, States &Paths, KernelTrace *Trace) {
  const Routine &Function = *Call.Callee;
  Frame Running;
  Stack.push(Running, Call, Linked.layoutOf(Function), Trace);
  Running.Covered = &Visited.enter(Function, /*OnHost=*/!Running.Kernel);
  if (!Running.Parent)
    Stack.noteSource(Source::Entry);
  Store.nextStep();
  for (const auto &Path : Paths)
    bindArguments(Call, *Path);
  const BlockId First = Running.Parent ? 0 : ResumedAt.value_or(0);
  if (!Running.Parent && ResumedAt) {
    Running.Current = &Function.Code->Blocks[First].Instructions.front();
    Stack.noteSource(Source::Resumed);
    forgetVariables(Paths);
  }
  Running.Waiting[First] = std::move(Paths);
  runBlocks(0, Running.Waiting.size() - 1, false);
  Paths = std::move(Running.Returned);
  Stack.noteSource(Source::Join);
  if (Function.Code->Blocks.size() > 1)
    merge(Store, Paths, Effort.pathLimits(), [](size_t) { return true; });
  assert(llvm::all_of(Paths,
                      [&](const auto &Path) { return Path->Registers.size() == Running.Base; }) &&
         "a path that returns drops its frame");
  Stack.pop();
}

void Interpreter::leave(const Instruction &Return, States &Paths) {
  Frame &F = *Stack.top();
  bool EndsProgram = !F.Parent && F.Function->isMain();
  for (const auto &Path : Paths)
    if (!EndsProgram && Path->Gpu.holdsHostMemory())
      for (ObjectId Local : F.Locals)
        Events.endUse(*Path, Local);
  Events.settle(Paths);
  for (auto &Path : Paths) {
    State &S = *Path;
    Value Result = Stack.read(S, Return.Operands[0]);
    F.Call.result(S) = Result;
    auto Variables =
        S.Registers.begin() + static_cast<ptrdiff_t>(F.Base + F.Function->Code->Registers);
    std::fill(S.Registers.begin() + static_cast<ptrdiff_t>(F.Base), Variables, Value());
    if (EndsProgram) {
      // What main still holds goes with the process.
      Leaks.find(S);
      Seen.noteExit(Store, S);
      if (Store.Numbers.simplify(S.Known, Result).is(0))
        Leaks.confirm(S);
      for (Value Held : llvm::make_range(Variables, S.Registers.end()))
        Store.escape(S, Held);
      for (ObjectId Local : F.Locals)
        if (Local != 0)
          Store.escapeContents(S, Local);
    }
    for (Value Held : llvm::make_range(Variables, S.Registers.end()))
      Store.drop(S, Held, false);
    S.Registers.resize(F.Base);
    for (ObjectId Local : F.Locals)
      if (Local != 0)
        Store.erase(S, Local);
    Leaks.find(S);
    F.Returned.push_back(std::move(Path));
  }
}

void Interpreter::prepareBlock(BlockId Id, States &Paths, bool Merge) {
  Frame &F = *Stack.top();
  uint32_t Live = F.Function->Code->Blocks[Id].LiveRegisters;
  uint32_t Temporaries = F.Function->Code->Registers;
  for (const auto &Path : Paths) {
    if (Live < Temporaries)
      std::fill_n(Path->Registers.begin() + static_cast<ptrdiff_t>(F.Base + Live),
                  Temporaries - Live, Value());
    Leaks.find(*Path);
  }
  Sources.note({Source::Join, F.Function, &F.Function->Code->Blocks[Id].Instructions.front()});
  if (!Merge || Paths.size() < 2)
    return;
  const LastDecisions Made(Paths);
  const size_t Before = Paths.size();
  merge(Store, Paths, Effort.pathLimits(), [&](size_t Register) {
    return Register < F.Base || F.Shape->LastUse[Register - F.Base] >= Id;
  });
  if (Paths.size() < Before)
    Made.restore(Store.Numbers, Paths, llvm::ArrayRef(F.Waiting).drop_front(Id + 1));
}

void Interpreter::runBlock(BlockId Id) {
  Frame &F = *Stack.top();
  States Paths = std::exchange(F.Waiting[Id], {});
  const bool IsResumed = !F.Parent && ResumedAt;
  F.IsMuted = F.Earlier && F.Earlier->hasRun(*F.Function, Id) && !(IsResumed && Id == ResumedAt);
  if (IsResumed && F.IsMuted)
    return;
  F.Covered->set(Id);
  const BlockFacts &Shape = F.Shape->Blocks[Id];
  prepareBlock(Id, Paths, Shape.IsJoin && Shape.LoopEnd == BlockFacts::NoLoop);
  for (const Instruction &I : F.Function->Code->Blocks[Id].Instructions) {
    if (Paths.empty() || Effort.mustStop())
      return;
    F.Current = &I;
    Effort.charge(Paths.size());
    Store.nextStep();
    Stack.noteSource(Source::Instruction);
    if (Watchpoint && !Stack.kernel() && Watchpoint->watches(*F.Function, I))
      for (const auto &Path : Paths)
        Watchpoint->look(*this, I, *Path);
    if (I.Op == Opcode::Havoc && I.Size != 0)
      Unknown.noteUnreadCode(I, *Paths.front());
    switch (I.Op) {
    case Opcode::Call:
    case Opcode::Launch:
      call(I, Paths);
      Inferred.apply(I, Paths);
      break;
    case Opcode::Jump:
      for (auto &Path : Paths) {
        // A break is judged now, while the paths that passed it by are still at hand.
        Leaks.find(*Path);
        Choices.goTo(I.Target, std::move(Path));
      }
      return;
    case Opcode::Branch:
      for (auto &Path : Paths)
        Choices.branch(I, std::move(Path));
      return;
    case Opcode::Return:
      return leave(I, Paths);
    case Opcode::Unreachable:
      for (const auto &Path : Paths) {
        Leaks.find(*Path);
        if (!F.Parent && F.Function->isMain() && !F.Shape->Blocks[Id].IsFatal)
          Seen.noteExit(Store, *Path);
      }
      return;
    default:
      for (const auto &Path : Paths)
        Plain.execute(I, *Path);
      Events.settle(Paths);
      if (I.Op == Opcode::Load && I.has(Instruction::Pointer))
        Inferred.apply(I, Paths);
    }
  }
}

void Interpreter::runBlocks(BlockId First, BlockId Last, bool FirstIsHead) {
  Frame &F = *Stack.top();
  for (BlockId Id = First; Id <= Last && !Effort.mustStop(); ++Id) {
    BlockId End = F.Shape->Blocks[Id].LoopEnd;
    if (End != BlockFacts::NoLoop && !(FirstIsHead && Id == First) &&
        F.loopDepth() < limits::LoopDepth) {
      runLoop(Id);
      Id = End;
    } else if (!F.Waiting[Id].empty()) {
      runBlock(Id);
    }
  }
}

/// How many turns are worth taking with exact values, judged after each of them.
unsigned Interpreter::exactTurns(const Loop &Running, unsigned Turn,
                                 uint64_t EarlierDistance) const {
  uint8_t Traits = Stack.top()->Shape->Blocks[Running.Head].LoopTraits;
  bool Matters = (Traits & (UsesGpu | Allocates | MovesPointers | CallsUnknown)) != 0 ||
                 Stack.top()->Function->isSystem();
  if (!Matters || Stack.kernel() || Effort.hasUsed(limits::OneExactTurnAfter))
    return 1;
  if (Effort.hasUsed(limits::FewerPathsAfter) || Running.Depth > limits::UnrolledLoopDepth)
    return 2;
  if (!Running.Guessed) {
    // The distance to the bound tells a short loop from a long one.
    uint64_t Stride = EarlierDistance > Running.Distance ? EarlierDistance - Running.Distance : 0;
    if (Turn < 2 || (Stride != 0 && Turn + Running.Distance / Stride <= limits::UnrolledTurns + 1))
      return limits::UnrolledTurns + 1;
    if (Stride == 0 && Running.Distance == 0)
      return limits::RingTurns;
  }
  // Work may be left running for as many turns as a ring has slots.
  bool HasWork = llvm::any_of(Stack.top()->Waiting[Running.Head],
                              [](const auto &Path) { return Path->Gpu.isBusy(); });
  return HasWork && (Traits & UsesGpu) != 0 ? limits::RingTurns : 2;
}

void Interpreter::runLoop(BlockId Head) {
  Frame &F = *Stack.top();
  Loop Running{Head, F.Shape->Blocks[Head].LoopEnd, Store.Numbers.tick(), F.loopDepth() + 1};
  llvm::SaveAndRestore Innermost(F.Innermost, &Running);
  uint8_t Traits = F.Shape->Blocks[Head].LoopTraits;
  States &Paths = F.Waiting[Head];
  std::vector<State> Before;
  uint64_t EarlierDistance = 0;
  // A jump may enter the loop in its middle, so the first turn is taken whatever waits here.
  for (unsigned Turn = 0; Turn == 0 || (!Paths.empty() && !Effort.mustStop()); ++Turn) {
    for (const auto &Path : Paths)
      Choices.forgetDecisionsSince(*Path, Running.Start);
    prepareBlock(Head, Paths, true);
    if (Running.Phase == Loop::Leaving)
      break;
    bool IsCutShort =
        Running.Phase == Loop::Exact && Turn != 0 &&
        (Running.Depth > limits::RepeatedLoopDepth || Effort.hasUsed(limits::NoWideningAfter));
    if (Running.Phase == Loop::Widened || IsCutShort)
      Running.Phase = Loop::Leaving;
    else if (Turn != 0 && Turn >= exactTurns(Running, Turn, EarlierDistance))
      Running.Phase = Loop::Widened;
    Sources.note({Source::Loop, F.Function, &F.Function->Code->Blocks[Head].Instructions.front()});
    for (const auto &Path : Paths) {
      if (Running.Phase != Loop::Exact && !Before.empty()) {
        size_t Origin =
            Path->Lineage.size() >= Running.Depth ? Path->Lineage[Running.Depth - 1] : 0;
        const State &Earlier = Before[std::min(Origin, Before.size() - 1)];
        if (IsCutShort && (Traits & (Allocates | MovesPointers)) != 0)
          weakenChanges(Store, *Path, Earlier);
        // The turns that are left out may wait for the other streams.
        if (IsCutShort && (Traits & UsesGpu) != 0)
          Queues(Store, *Path).forget();
        widen(Store, *Path, Earlier);
      }
      // The turns that were left out may have allocated more, or released these. Without a widened
      // turn, it is not even known which blocks they reach.
      if (Running.Phase == Loop::Leaving)
        Leaks.stopCountingSince(*Path, IsCutShort && (Traits & Allocates) != 0 ? 0 : Running.Start);
    }
    Before.clear();
    for (const auto &Path : Paths) {
      Effort.charge(2 * Path->weight());
      Path->Lineage.resize(Running.Depth);
      Path->Lineage.back() = Before.size();
      if (Running.Phase != Loop::Leaving)
        Before.push_back(*Path);
    }
    EarlierDistance = Running.Distance;
    Running.Guessed = false;
    runBlocks(Head, Running.End, true);
  }
  Paths.clear();
}

} // namespace memspace::engine
