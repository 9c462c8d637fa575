#include "Engine/Exec/CallPolicy.h"
#include "Engine/Exec/HostRisk.h"
#include "llvm/Support/TimeProfiler.h"

namespace memspace::engine {

static bool isGpuMemory(const State &S, ObjectId Id, const Object &Block) {
  return (Block.Kind != Space::Host && Block.Kind != Space::Unknown) ||
         Block.has(Object::Registered) || Block.Related != 0 || S.Gpu.shares(Id);
}

/// Visits the object that a value points to, and those that it leads to.
template <class Visitor>
static void forEachReached(const Memory &Store, const State &S, Value Pointer, const Visitor &Visit,
                           unsigned Depth = limits::ArgumentDepth) {
  if (!Pointer.isPointer())
    return;
  const Object &Block = Store.get(S, Pointer.Target);
  Visit(Store.info(Pointer.Target), Block, isGpuMemory(S, Pointer.Target, Block));
  if (Depth != 0)
    Block.forEachPointer([&](Value Held) { forEachReached(Store, S, Held, Visit, Depth - 1); });
}

/// Only the caller shows whether another branch releases such a pointer in another way.
static bool mayRelease(const Routine &Callee, const Summary &Does, uint32_t Parameter) {
  return (Callee.Traits & Allocates) != 0 && llvm::any_of(Does.Effects, [&](const SideEffect &E) {
           return E.Kind == SideEffect::Keeps && E.Where.Root == Parameter && !E.Where.IsBehind;
         });
}

/// Only a run in place lets the caller count the references to such a block.
static bool mayHandOutMemory(const Routine &Callee, const Summary &Does) {
  // What a method keeps in its object is for the class's protocol to follow.
  const uint32_t First =
      Callee.has(ir::Function::Method) && !Callee.has(ir::Function::Constructor) ? 1 : 0;
  const std::vector<ir::Parameter> &Parameters = Callee.Code->Parameters;
  const auto FillsParameter = [&](const SideEffect &E) {
    return E.Kind == SideEffect::WritesPointers && !E.Where.IsBehind && E.Where.Root >= First &&
           E.Where.Root < Parameters.size() &&
           (Parameters[E.Where.Root].Flags &
            (ir::Argument::PointsToPointer | ir::Argument::PointsToRecord)) != 0;
  };
  return (Callee.Traits & Allocates) != 0 &&
         (Callee.has(ir::Function::ReturnsPointers) || llvm::any_of(Does.Effects, FillsParameter));
}

void CallPolicy::addArguments(Inputs &Given, const Invocation &Call, const Summary &Does,
                              const State &S) const {
  for (uint32_t Index = 0; Index < Call.Count; ++Index) {
    const Value Argument = Call.argument(S, Index);
    const bool IsForeign = Store.isForeign(Argument);
    forEachReached(Store, S, Argument,
                   [&](const ObjectInfo &Info, const Object &Block, bool IsGpu) {
                     Given.GpuMemory |= IsGpu;
                     Given.Heap |= Info.Storage == ObjectInfo::Heap;
                     Given.Pointers = Given.Pointers || Block.holdsPointers();
                     const bool IsKnown =
                         Info.Storage == ObjectInfo::Foreign ? Block.Status != Life::Live : IsGpu;
                     Given.KnownMemory |= IsKnown || (IsGpu && !IsForeign);
                   });
    Given.KnownMemory = Given.KnownMemory || (IsForeign && Store.info(Argument.Target).Inferred &&
                                              mayRelease(*Call.Callee, Does, Index));
  }
}

void CallPolicy::addGlobals(Inputs &Given, const Summary &Does, const State &S) const {
  for (const auto &[Id, Block] : S.Objects) {
    if (!Globals.contains(Id))
      break;
    const bool IsNamed = Does.Globals.contains(GlobalVariables::variableOf(Id));
    if ((IsNamed || Does.ChangesAnyGlobal) && Block->holdsPointers())
      forEachReached(Store, S, Value::pointer(Id), [&](auto &, auto &, bool IsGpu) {
        Given.GpuMemory |= IsGpu && IsNamed;
        Given.KnownMemory |= IsGpu;
      });
  }
}

CallPolicy::Inputs CallPolicy::inputsOf(const Invocation &Call, const States &Paths) const {
  const Summary &Does = Known.of(*Call.Callee);
  Inputs Given;
  for (const auto &Path : Paths) {
    addArguments(Given, Call, Does, *Path);
    addGlobals(Given, Does, *Path);
    // More could not change what is done with the call.
    if (Given.GpuMemory && Given.KnownMemory)
      break;
  }
  return Given;
}

bool CallPolicy::canEnter(const Routine &Callee) const {
  // Calling a kernel through a pointer, without a launch, does not run it on the host.
  if (Callee.has(ir::Function::Kernel) && !Stack.kernel())
    return false;
  if (Effort.isExhausted())
    return false;
  return Stack.timesActive(Callee) < (Callee.isSystem() ? limits::LibraryRecursion : 1);
}

/// False if it was given up, which leaves the paths as they were.
bool CallPolicy::tryToRun(const Invocation &Call, States &Paths, uint64_t Steps, Runner Run) {
  States Saved = copyOf(Paths);
  Effort.charge(Paths.size() * Paths.front()->weight());
  const Budget::Outcome Result = Effort.trial(Steps, [&] { Run(Call, Paths); });
  if (Result == Budget::Outcome::Finished)
    return true;
  History[Call.Callee->Index].WasGivenUp |= Result == Budget::Outcome::TooLong;
  Paths = std::move(Saved);
  Store.nextStep();
  return false;
}

/// Whether a call has allocated something for its caller, or released something of the caller's.
static bool changedBlocksSince(const Memory &Store, const State &S, Time Start) {
  return S.Failure == 0 && llvm::any_of(S.Objects, [&](const auto &Entry) {
           const ObjectInfo &Info = Store.info(Entry.first);
           const Object &Block = *Entry.second;
           if (Info.Birth < Start)
             return Block.Status == Life::Released && Block.ReleasedAt > Start;
           return Info.Storage == ObjectInfo::Heap && Block.Status == Life::Live &&
                  !Block.has(Info.FromGpuCall ? Object::Lost : Object::Escaped);
         });
}

/// The steps after which the call is given up. Nothing if it may take all that the entry has.
std::optional<uint64_t> CallPolicy::allowance(const Invocation &Call, const States &Paths) const {
  const Routine &Callee = *Call.Callee;
  const CallHistory Past = History.lookup(Callee.Index);
  const bool IsHostLoop = (Callee.Traits & (UsesGpu | Loops)) == Loops;
  const bool MayDefer = (Callee.Traits & UsesGpu) != 0 && !Globals.isAtProgramStart();
  const bool IsRepetitive = !Past.ChangesBlocks && Past.CostlySteps >= limits::CostlyFunction;
  if (!IsHostLoop && !MayDefer && !IsRepetitive)
    return std::nullopt;

  const Inputs Given = inputsOf(Call, Paths);
  // Loops that only compute, on plain host memory, can teach nothing.
  if (Callee.Traits == Loops && !Callee.has(ir::Function::ReturnsPointers) &&
      !Callee.has(ir::Function::Method) && !Given.GpuMemory && !Given.Pointers)
    return 0;
  // Set-up, logging and harness code is called from everywhere, and shows the same each time.
  if (IsRepetitive && !Given.KnownMemory && !Given.Heap)
    return 0;
  if (IsHostLoop) {
    if (Given.GpuMemory)
      return Effort.part(limits::TrialWithGpuMemory);
    const bool IsSaving = Effort.hasUsed(limits::FewerPathsAfter);
    return Past.WasGivenUp ? 0 : Effort.part(IsSaving ? limits::TrialWhenSaving : limits::Trial);
  }
  if (!MayDefer || Given.KnownMemory)
    return std::nullopt;
  if (Past.WasGivenUp)
    return 0;
  // A library's dispatcher leads to hundreds of launchers.
  if (Effort.hasUsed(limits::FewestPathsAfter) && !Callee.has(ir::Function::ReturnsPointers))
    return Effort.part(limits::TrialWhenSaving);
  return Effort.part(mayHandOutMemory(Callee, Known.of(Callee)) ? limits::TrialOfAllocator
                                                                : limits::TrialInLibrary);
}

void CallPolicy::defer(const Invocation &Call, const States &Paths) {
  for (const auto &Path : Paths) {
    if (Path->Failure != 0)
      continue;
    DeferredCall Later(Store, *Path, Call, *Stack.here());
    if (DeferredHashes.insert({Call.Callee->Index, Later.hash()}).second)
      Deferred.push_back(std::move(Later));
  }
}

bool CallPolicy::follow(const Invocation &Call, States &Paths, Runner Run) {
  const Routine &Callee = *Call.Callee;
  if (!canEnter(Callee))
    return false;
  if (Stack.top()->Depth >= limits::CallDepth ||
      (Stack.top()->UserDepth >= limits::UserCallDepth && !Callee.isSystem())) {
    if (inputsOf(Call, Paths).GpuMemory)
      Events.noteCut(Cut::Depth, Callee.Name);
    return false;
  }
  if (Stack.kernel() || Callee.isSystem()) {
    Run(Call, Paths);
    return true;
  }

  const llvm::TimeTraceScope Timed("Call", Callee.Name);
  const uint64_t Before = Effort.spent(), Costly = limits::CostlyCall * Paths.size();
  const Time Start = Store.Numbers.tick();
  if (const std::optional<uint64_t> Steps = allowance(Call, Paths); !Steps) {
    Run(Call, Paths);
  } else if (*Steps == 0 || !tryToRun(Call, Paths, *Steps, Run)) {
    if ((Callee.Traits & UsesGpu) != 0 && !Globals.isAtProgramStart())
      defer(Call, Paths);
    else if (*Steps != 0 && llvm::any_of(Paths, [&](const auto &Path) {
               return mayMisuseMemory(Linked, Store, Call, Known.of(Callee), *Path);
             }))
      Events.noteCut(Cut::Effort, Callee.Name);
    return false;
  }
  // A run that was cut short has not shown all that the callee does.
  if (CallHistory &Past = History[Callee.Index];
      Effort.spent() - Before > Costly && !Effort.isExhausted()) {
    Past.CostlySteps += Effort.spent() - Before;
    Past.ChangesBlocks = Past.ChangesBlocks || llvm::any_of(Paths, [&](const auto &Path) {
                           return changedBlocksSince(Store, *Path, Start);
                         });
  }
  return true;
}

} // namespace memspace::engine
