#include "Engine/Exec/CallPolicy.h"

namespace memspace::engine {

static bool isGpuMemory(const Memory &Store, const State &S, ObjectId Id) {
  const Object &Block = Store.get(S, Id);
  return (Block.Kind != Space::Host && Block.Kind != Space::Unknown) ||
         Block.has(Object::Registered) || Block.Related != 0 ||
         llvm::any_of(S.Queued, [&](const Work &Item) { return Item.Memory == Id; });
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

/// Loops that only compute, on plain host memory, can teach nothing.
bool CallPolicy::onlyComputes(const Invocation &Call, const States &Paths) const {
  const Routine &Callee = *Call.Callee;
  return Callee.Traits == Loops && !Callee.has(ir::Function::ReturnsPointers) &&
         !Callee.has(ir::Function::Method) &&
         !argumentsReach(Store, Call, Paths, [](const Memory &Store, const State &S, ObjectId Id) {
           return isGpuMemory(Store, S, Id) || Store.get(S, Id).holdsPointers();
         });
}

/// Host code that has nothing to do with the GPU is followed only while that is cheap. False if it
/// was given up, which leaves the paths as they were.
bool CallPolicy::tryToRun(const Invocation &Call, States &Paths, Runner Run) {
  bool SeesGpuMemory = argumentsReach(Store, Call, Paths, isGpuMemory);
  if (History.lookup(Call.Callee->Index).WasGivenUp && !SeesGpuMemory)
    return false;
  const uint64_t Share = SeesGpuMemory                             ? limits::TrialWithGpuMemory
                         : Effort.hasUsed(limits::FewerPathsAfter) ? limits::TrialWhenSaving
                                                                   : limits::Trial;
  States Saved = copyOf(Paths);
  Effort.charge(Paths.size() * Paths.front()->weight());
  const Budget::Outcome Result = Effort.trial(Effort.part(Share), [&] { Run(Call, Paths); });
  if (Result == Budget::Outcome::Finished)
    return true;
  if (SeesGpuMemory)
    Events.noteCut(Cut::Effort, Call.Callee->Name);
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
                  !Block.has(Info.FromGpuCall ? Object::Lost : Object::Uncounted);
         });
}

/// Whether the callee's body is analysed elsewhere, and is given no memory that is known here.
bool CallPolicy::hasNothingNew(const Invocation &Call, const States &Paths) const {
  const Routine &Callee = *Call.Callee;
  const CallHistory Past = History.lookup(Callee.Index);
  // Set-up, logging and harness code is called from everywhere.
  bool SeenAtLength = !Past.ChangesBlocks && Past.CostlySteps >= limits::CostlyFunction;
  // A library's dispatcher leads to hundreds of launchers, each of which can be an entry instead.
  bool CanBeEntry = !Globals.isAtProgramStart() && Effort.hasUsed(limits::FewestPathsAfter) &&
                    (Callee.Traits & UsesGpu) != 0 && !Callee.has(ir::Function::ReturnsPointers);
  if ((!SeenAtLength && !CanBeEntry) ||
      argumentsReach(Store, Call, Paths, [](const Memory &Store, const State &S, ObjectId Id) {
        return Store.info(Id).Storage == ObjectInfo::Heap || isGpuMemory(Store, S, Id);
      }))
    return false;
  if ((Callee.Traits & (UsesGlobals | CallsUnknown)) != 0)
    for (const auto &Path : Paths)
      for (const auto &[Id, Block] : Path->Objects) {
        if (!Globals.contains(Id))
          break;
        if (Block->holdsPointers() && reaches(Store, *Path, Value::pointer(Id), isGpuMemory))
          return false;
      }
  return true;
}

bool CallPolicy::follow(const Invocation &Call, States &Paths, Runner Run) {
  const Routine &Callee = *Call.Callee;
  if (!canEnter(Callee))
    return false;
  if (Stack.top()->Depth >= limits::CallDepth ||
      (Stack.top()->UserDepth >= limits::UserCallDepth && !Callee.isSystem())) {
    if ((Callee.Traits & UsesGpu) != 0 || argumentsReach(Store, Call, Paths, isGpuMemory))
      Events.noteCut(Cut::Depth, Callee.Name);
    return false;
  }
  if (Stack.kernel() || Callee.isSystem()) {
    Run(Call, Paths);
    return true;
  }
  if (onlyComputes(Call, Paths)) {
    for (const auto &Path : Paths)
      Unknown.passOver(Call, *Path);
    return true;
  }
  if (hasNothingNew(Call, Paths))
    return false;

  uint64_t Before = Effort.spent(), Costly = limits::CostlyCall * Paths.size();
  Time Start = Store.Numbers.tick();
  if ((Callee.Traits & (UsesGpu | Loops)) != Loops)
    Run(Call, Paths);
  else if (!tryToRun(Call, Paths, Run))
    return false;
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
