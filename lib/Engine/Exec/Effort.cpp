// Which calls are worth following into the callee's body.

#include "Engine/Exec/Interpreter.h"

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

void Interpreter::noteCut(Cut::CauseType Cause, llvm::StringRef Name) {
  if (!Kernel && !isMuted())
    Seen.noteCut({Cause, here(), Name});
}

/// Code that does not compile is a gap if it names a pointer to device memory, as a call into a
/// library whose header is missing does.
void Interpreter::noteUnreadCode(const ir::Instruction &Havoc, const State &S) {
  for (const ir::Operand Named : Havoc.Operands) {
    Value Held = read(S, Named);
    if (Held.isPointer() && Named.Kind != ir::Operand::Temporary)
      Held = Store.peek(Store.get(S, Held.Target), Held.Target, 0, sizeof(uint64_t));
    if (Held.isPointer() && Store.get(S, Held.Target).Kind == Space::Device)
      noteCut(Cut::UnreadCode, Store.info(Held.Target).Name);
  }
}

bool Interpreter::canEnter(const Routine &Callee) const {
  // Calling a kernel through a pointer, without a launch, does not run it on the host.
  if (Callee.has(ir::Function::Kernel) && !Kernel)
    return false;
  if (isExhausted())
    return false;
  unsigned Active = 0;
  for (const Frame *Each = Top; Each; Each = Each->Parent)
    Active += Each->Function == &Callee ? 1 : 0;
  return Active < (Callee.isSystem() ? limits::LibraryRecursion : 1);
}

/// Loops that only compute, on plain host memory, can teach nothing.
bool Interpreter::onlyComputes(const Invocation &Call, const States &Paths) const {
  const Routine &Callee = *Call.Callee;
  return Callee.Traits == Loops && !Callee.has(ir::Function::ReturnsPointers) &&
         !Callee.has(ir::Function::Method) &&
         !argumentsReach(Store, Call, Paths, [](const Memory &Store, const State &S, ObjectId Id) {
           return isGpuMemory(Store, S, Id) || Store.get(S, Id).holdsPointers();
         });
}

/// Host code that has nothing to do with the GPU is followed only while that is cheap. False if it
/// was given up, which leaves the paths as they were.
bool Interpreter::tryToRun(const Invocation &Call, States &Paths) {
  CallHistory &Past = History[Call.Callee->Index];
  bool SeesGpuMemory = argumentsReach(Store, Call, Paths, isGpuMemory);
  if (Past.WasGivenUp && !SeesGpuMemory)
    return false;
  const uint64_t Part = SeesGpuMemory                      ? limits::TrialWithGpuMemory
                        : hasUsed(limits::FewerPathsAfter) ? limits::TrialWhenSaving
                                                           : limits::Trial;
  uint64_t Outer = Deadline, Allowed = MaxSteps / Part;
  States Saved = copyOf(Paths);
  Steps += Paths.size() * Paths.front()->weight();
  // A nested trial leaves its caller some steps to finish with.
  Deadline = Steps + std::min(Allowed, Outer > Steps ? (Outer - Steps) / 4 * 3 : 0);
  bool GotAll = Deadline == Steps + Allowed;
  run(Call, Paths);
  bool Finished = Steps <= Deadline;
  if (Deadline != UINT64_MAX)
    Deadline = Outer;
  if (!Finished) {
    if (SeesGpuMemory)
      noteCut(Cut::Effort, Call.Callee->Name);
    Past.WasGivenUp |= GotAll;
    Paths = std::move(Saved);
    Store.nextStep();
  }
  return Finished;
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
bool Interpreter::hasNothingNew(const Invocation &Call, const States &Paths) const {
  const Routine &Callee = *Call.Callee;
  const CallHistory &Past = History[Callee.Index];
  // Set-up, logging and harness code is called from everywhere.
  bool SeenAtLength = !Past.ChangesBlocks && Past.CostlySteps >= limits::CostlyFunction;
  // A library's dispatcher leads to hundreds of launchers, each of which can be an entry instead.
  bool CanBeEntry = !GlobalsAreZeroed && hasUsed(limits::FewestPathsAfter) &&
                    (Callee.Traits & UsesGpu) != 0 && !Callee.has(ir::Function::ReturnsPointers);
  if ((!SeenAtLength && !CanBeEntry) ||
      argumentsReach(Store, Call, Paths, [](const Memory &Store, const State &S, ObjectId Id) {
        return Store.info(Id).Storage == ObjectInfo::Heap || isGpuMemory(Store, S, Id);
      }))
    return false;
  if ((Callee.Traits & (UsesGlobals | CallsUnknown)) != 0)
    for (const auto &Path : Paths)
      for (const auto &[Id, Block] : Path->Objects) {
        if (!isGlobal(Id))
          break;
        if (Block->holdsPointers() && reaches(Store, *Path, Value::pointer(Id), isGpuMemory))
          return false;
      }
  return true;
}

bool Interpreter::follow(const Invocation &Call, States &Paths) {
  const Routine &Callee = *Call.Callee;
  if (!canEnter(Callee))
    return false;
  if (Top->Depth >= limits::CallDepth ||
      (Top->UserDepth >= limits::UserCallDepth && !Callee.isSystem())) {
    if ((Callee.Traits & UsesGpu) != 0 || argumentsReach(Store, Call, Paths, isGpuMemory))
      noteCut(Cut::Depth, Callee.Name);
    return false;
  }
  if (Kernel || Callee.isSystem()) {
    run(Call, Paths);
    return true;
  }
  if (onlyComputes(Call, Paths)) {
    for (const auto &Path : Paths)
      passOver(Call, *Path);
    return true;
  }
  if (hasNothingNew(Call, Paths))
    return false;

  uint64_t Before = Steps, Costly = limits::CostlyCall * Paths.size();
  Time Start = Store.Numbers.tick();
  if ((Callee.Traits & (UsesGpu | Loops)) != Loops)
    run(Call, Paths);
  else if (!tryToRun(Call, Paths))
    return false;
  // A run that was cut short has not shown all that the callee does.
  if (CallHistory &Past = History[Callee.Index]; Steps - Before > Costly && !isExhausted()) {
    Past.CostlySteps += Steps - Before;
    Past.ChangesBlocks = Past.ChangesBlocks || llvm::any_of(Paths, [&](const auto &Path) {
                           return changedBlocksSince(Store, *Path, Start);
                         });
  }
  return true;
}

} // namespace memspace::engine
