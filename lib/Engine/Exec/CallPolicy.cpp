#include "Engine/Exec/CallPolicy.h"
#include "llvm/Support/TimeProfiler.h"

namespace memspace::engine {

static bool isGpuMemory(const Memory &Store, const State &S, ObjectId Id) {
  const Object &Block = Store.get(S, Id);
  return (Block.Kind != Space::Host && Block.Kind != Space::Unknown) ||
         Block.has(Object::Registered) || Block.Related != 0 || S.Gpu.shares(Id);
}

using ObjectTest = llvm::function_ref<bool(const Memory &, const State &, ObjectId)>;

static bool reaches(const Memory &Store, const State &S, Value Pointer, ObjectTest Wanted,
                    unsigned Depth = limits::ArgumentDepth) {
  if (!Pointer.isPointer())
    return false;
  bool Found = Wanted(Store, S, Pointer.Target);
  if (Depth != 0 && !Found)
    Store.get(S, Pointer.Target).forEachPointer([&](Value Held) {
      Found = Found || reaches(Store, S, Held, Wanted, Depth - 1);
    });
  return Found;
}

static bool argumentsReach(const Memory &Store, const Invocation &Call, const States &Paths,
                           ObjectTest Wanted) {
  return llvm::any_of(Paths, [&](const auto &Path) {
    for (size_t Index = 0; Index < Call.Count; ++Index)
      if (reaches(Store, *Path, Call.argument(*Path, Index), Wanted))
        return true;
    return false;
  });
}

bool CallPolicy::canEnter(const Routine &Callee) const {
  // Calling a kernel through a pointer, without a launch, does not run it on the host.
  if (Callee.has(ir::Function::Kernel) && !Stack.kernel())
    return false;
  if (Effort.isExhausted())
    return false;
  return Stack.timesActive(Callee) < (Callee.isSystem() ? limits::LibraryRecursion : 1);
}

bool CallPolicy::seesGpuMemory(const Invocation &Call, const States &Paths) const {
  if (argumentsReach(Store, Call, Paths, isGpuMemory))
    return true;
  if ((Call.Callee->Traits & UsesGlobals) != 0)
    for (const uint32_t Variable : Known.of(*Call.Callee).Globals)
      for (const auto &Path : Paths)
        if (reaches(Store, *Path, Value::pointer(GlobalVariables::objectOf(Variable)), isGpuMemory))
          return true;
  return false;
}

/// Loops that only compute, on plain host memory, can teach nothing.
bool CallPolicy::onlyComputes(const Invocation &Call, const States &Paths) const {
  const Routine &Callee = *Call.Callee;
  return Callee.Traits == Loops && !Callee.has(ir::Function::ReturnsPointers) &&
         !Callee.has(ir::Function::Method) &&
         !argumentsReach(Store, Call, Paths, [](const Memory &Store, const State &S, ObjectId Id) {
           return isGpuMemory(Store, S, Id) || Store.get(S, Id).holdsPointers();
         });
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

/// Whether this path knows more of the GPU memory than an entry of the callee can be told.
bool CallPolicy::isGivenKnownMemory(const Invocation &Call, const States &Paths) const {
  const Summary &Does = Known.of(*Call.Callee);
  const auto IsKnownHere = [](const Memory &Store, const State &S, ObjectId Id) {
    if (Store.info(Id).Storage == ObjectInfo::Foreign)
      return Store.get(S, Id).Status != Life::Live;
    return isGpuMemory(Store, S, Id);
  };
  // Only the caller shows whether another branch releases the pointer in another way.
  const auto MayRelease = [&](uint32_t Parameter) {
    return (Call.Callee->Traits & Allocates) != 0 &&
           llvm::any_of(Does.Effects, [&](const SideEffect &Each) {
             return Each.Kind == SideEffect::Keeps && Each.Where.Root == Parameter &&
                    !Each.Where.IsBehind;
           });
  };
  for (const auto &Path : Paths) {
    for (uint32_t Index = 0; Index < Call.Count; ++Index) {
      const Value Given = Call.argument(*Path, Index);
      if (reaches(Store, *Path, Given, IsKnownHere))
        return true;
      if (Store.isForeign(Given) ? Store.info(Given.Target).Inferred && MayRelease(Index)
                                 : reaches(Store, *Path, Given, isGpuMemory))
        return true;
    }
    for (const auto &[Id, Block] : Path->Objects) {
      if (!Globals.contains(Id))
        break;
      if ((Does.ChangesAnyGlobal || Does.Globals.contains(GlobalVariables::variableOf(Id))) &&
          Block->holdsPointers() && reaches(Store, *Path, Value::pointer(Id), isGpuMemory))
        return true;
    }
  }
  return false;
}

/// Set-up, logging and harness code is called from everywhere, and shows the same each time.
bool CallPolicy::hasNothingNew(const Invocation &Call, const States &Paths) const {
  const CallHistory Past = History.lookup(Call.Callee->Index);
  return !Past.ChangesBlocks && Past.CostlySteps >= limits::CostlyFunction &&
         !isGivenKnownMemory(Call, Paths) &&
         !argumentsReach(Store, Call, Paths, [](const Memory &Store, const State &, ObjectId Id) {
           return Store.info(Id).Storage == ObjectInfo::Heap;
         });
}

/// The steps after which the call is given up. Nothing if it may take all that the entry has.
std::optional<uint64_t> CallPolicy::allowance(const Invocation &Call, const States &Paths) const {
  const uint8_t Traits = Call.Callee->Traits;
  const bool WasGivenUp = History.lookup(Call.Callee->Index).WasGivenUp;
  if (onlyComputes(Call, Paths) || hasNothingNew(Call, Paths))
    return 0;
  if ((Traits & (UsesGpu | Loops)) == Loops) {
    if (seesGpuMemory(Call, Paths))
      return Effort.part(limits::TrialWithGpuMemory);
    return WasGivenUp
               ? 0
               : Effort.part(Effort.hasUsed(limits::FewerPathsAfter) ? limits::TrialWhenSaving
                                                                     : limits::Trial);
  }
  if ((Traits & UsesGpu) == 0 || Globals.isAtProgramStart() || isGivenKnownMemory(Call, Paths))
    return std::nullopt;
  // A library's dispatcher leads to hundreds of launchers.
  const bool IsSaving =
      Effort.hasUsed(limits::FewestPathsAfter) && !Call.Callee->has(ir::Function::ReturnsPointers);
  return WasGivenUp ? 0 : Effort.part(IsSaving ? limits::TrialWhenSaving : limits::TrialInLibrary);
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
    if (seesGpuMemory(Call, Paths))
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
    else if (*Steps != 0 && seesGpuMemory(Call, Paths))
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
