#include "Engine/CoverageLog.h"
#include "llvm/ADT/Sequence.h"

namespace memspace::engine {

using model::Slot;
using model::Verb;

namespace {

/// Looks at the pointers of one operation on all paths, and changes none of them.
class Resolver {
public:
  Resolver(const Program &Linked, Memory &Store, const Provenance &Sources, const Invocation &Call,
           const States &Paths)
      : Linked(Linked), Store(Store), Sources(Sources), Call(Call), Paths(Paths) {}

  Resolution ofLaunch() {
    for (size_t Index = 0; Index < Call.Count; ++Index)
      if (const ir::Argument *Passed = Call.description(Index))
        kernelArgument(Passed->Flags, Passed->PointeeSize, Call.text(Index),
                       [&](const State &S) { return Call.argument(S, Index); });
    return Result;
  }

  Resolution ofCall(const model::CallModel &Model) {
    for (const model::Effect &E : Model.Effects) {
      const std::optional<OperationKind> Kind = model::operationOf(E);
      if (!Kind || Kind == OperationKind::Allocation || E.Action == Verb::ClLaunch)
        continue;
      IsRelease = E.Action == Verb::Release;
      if (E.Action == Verb::Copy && E.Kind.Kind == Slot::Argument)
        for (const auto &Path : Paths)
          if (!Store.Numbers.simplify(Path->Known, read(*Path, E.Kind)).isConstant())
            lower(Resolution::UnknownKind, Call.text(E.Kind.Number));
      if (E.Action == Verb::Launch) {
        launchByCall(E);
        continue;
      }
      for (const Slot &Used : {E.Action == Verb::Copy ? E.To : E.Pointer, E.From})
        if (Used)
          pointer(Call.text(Used.Number), E.Optional || E.Action == Verb::Access,
                  [&](const State &S) { return read(S, Used); });
    }
    return Result;
  }

  bool usesInference() const { return UsesInference; }

  bool isGivenGpuMemory() const {
    return llvm::any_of(Paths, [&](const auto &Path) {
      return llvm::any_of(llvm::seq<size_t>(0, Call.Count), [&](size_t Index) {
        const Value Given = Call.argument(*Path, Index);
        return Given.isPointer() && Store.info(Given.Target).isAllocated() &&
               Store.info(Given.Target).FromGpuCall;
      });
    });
  }

private:
  using Reader = llvm::function_ref<Value(const State &)>;

  Value wordAt(const State &S, Value Address, int64_t Offset) const {
    if (!Address.isPointer() || Address.Symbol != 0)
      return Address.isPointer() ? Value() : Address;
    return Store.peek(Store.get(S, Address.Target), Address.Target, Address.Constant + Offset,
                      sizeof(uint64_t));
  }

  Value read(const State &S, const Slot &From) const {
    const Value Argument = Call.argument(S, From.Number);
    return From.Kind == Slot::Argument ? Argument : wordAt(S, Argument, From.Offset);
  }

  void lower(Resolution::LevelType Level, llvm::StringRef Text, Value Pointer = {}) {
    if (Level < Result.Level)
      Result = {Level, Text, Sources.sourceOf(Pointer)};
  }

  void pointer(llvm::StringRef Text, bool MayBeNull, Reader Read) {
    bool IsEverSet = false, IsAlwaysLiteral = true;
    for (const auto &Path : Paths) {
      const Value Pointer = Store.Numbers.simplify(Path->Known, Read(*Path));
      // A null that was read from a variable remembers which.
      IsAlwaysLiteral &= Pointer.is(0) && Pointer.Target == 0;
      if (Pointer.isUnset() || Pointer.Kind == Value::Function)
        continue;
      IsEverSet = true;
      if (!Pointer.isPointer() || (Store.get(*Path, Pointer.Target).Kind == Space::Unknown &&
                                   Store.info(Pointer.Target).Storage != ObjectInfo::Handle))
        lower(Resolution::Unknown, Text, Pointer);
      else if (!Store.info(Pointer.Target).isReliable() && !IsRelease)
        lower(Resolution::Assumed, Text);
      else
        UsesInference |= Store.info(Pointer.Target).Inferred.has_value();
    }
    if (!IsEverSet && !MayBeNull && !IsAlwaysLiteral)
      lower(Resolution::Unset, Text);
  }

  /// The IR does not say where a struct's pointers lie, so one known pointer has to do for all.
  void kernelArgument(unsigned Flags, int64_t Size, llvm::StringRef Text, Reader Read) {
    if ((Flags & ir::Argument::Address) != 0) {
      // If it did use it there would be a finding, and its device-only code is not compiled here.
      for (const auto &Path : Paths)
        if (const Value Given = Read(*Path);
            Given.isPointer() && Store.get(*Path, Given.Target).isPageable())
          lower(Resolution::Unused, Text);
      return pointer(Text, /*MayBeNull=*/true, Read);
    }
    if ((Flags & ir::Argument::Aggregate) == 0 || (Flags & ir::Argument::HoldsPointers) == 0)
      return;
    pointer(Text, /*MayBeNull=*/true, [&](const State &S) {
      const Value Address = Read(S);
      if (const auto Held = Store.pointersAt(S, Address, Size); !Held.empty())
        return Held.front();
      const Value First = wordAt(S, Address, 0);
      return First.isConstant() && !First.is(0) ? Value() : First;
    });
  }

  void launchByCall(const model::Effect &E) {
    const Value Kernel = read(*Paths.front(), E.Function);
    if (Kernel.Kind != Value::Function)
      return lower(Resolution::Unknown, Call.text(E.Function.Number), Kernel);
    const Routine &Launched = Linked.Routines[Kernel.Target];
    for (size_t Index = 0; Index < Launched.Code->Parameters.size(); ++Index) {
      const ir::Parameter &Declared = Launched.Code->Parameters[Index];
      kernelArgument(Declared.Flags, Declared.Size, Launched.string(Declared.Name),
                     [&](const State &S) {
                       const auto Offset = static_cast<int64_t>(Index * sizeof(uint64_t));
                       const Value Address = E.From ? Call.argument(S, E.From.Number + Index)
                                                    : wordAt(S, read(S, E.Pointer), Offset);
                       const bool IsAggregate = (Declared.Flags & ir::Argument::Aggregate) != 0;
                       return IsAggregate ? Address : wordAt(S, Address, 0);
                     });
    }
  }

  const Program &Linked;
  Memory &Store;
  const Provenance &Sources;
  const Invocation &Call;
  const States &Paths;
  Resolution Result{Resolution::Resolved};
  bool IsRelease = false, UsesInference = false;
};

std::optional<OperationKind> kindOf(const ir::Instruction &I, const Routine *Callee) {
  if (I.Op == ir::Opcode::Launch)
    return OperationKind::Launch;
  return Callee && Callee->Model ? model::operationOf(*Callee->Model) : std::nullopt;
}

} // namespace

Resolution LoggedOperation::resolution() const {
  std::optional<Resolution> Least;
  for (const auto &[Caller, Run] : ByCaller)
    // A caller that passes null tells nothing, and nor does an entry point beside real callers.
    if (Caller && Run.Level > Resolution::Unset && (!Least || Run.Level < Least->Level))
      Least = Run;
  if (Least)
    return *Least;
  Resolution Best;
  for (const auto &[Caller, Run] : ByCaller)
    Best = Run.Level > Best.Level ? Run : Best;
  return Best;
}

void CoverageLog::add(const CoverageLog &More) {
  for (const auto &[Place, Logged] : More.Operations) {
    LoggedOperation &Known = Operations.try_emplace(Place, Logged).first->second;
    for (const auto &[Caller, Run] : Logged.ByCaller)
      if (Resolution &Best = Known.ByCaller[Caller]; Run.Level > Best.Level)
        Best = Run;
  }
  for (const auto &Made : More.Cuts)
    Cuts.insert(Made);
  for (const auto &Block : More.LiveAtExit)
    LiveAtExit.insert(Block);
}

void CoverageLog::listOperations() {
  for (const Routine &In : Linked.Routines) {
    if (!In.isInterpreted() || In.isSystem())
      continue;
    for (const ir::Block &Block : In.Code->Blocks)
      for (const ir::Instruction &I : Block.Instructions) {
        const Routine *Callee = Linked.calleeOf(In, I);
        if (const std::optional<OperationKind> Kind = kindOf(I, Callee); Kind && I.Where.Line != 0)
          Written[&I] = &find(In, I, Callee, *Kind);
      }
  }
}

LoggedOperation &CoverageLog::find(const Routine &In, const ir::Instruction &At,
                                   const Routine *Callee, OperationKind Kind) {
  // A launch through a pointer is one operation, whichever kernels it starts.
  const llvm::StringRef Name = Callee && At.Op != ir::Opcode::Launch ? Callee->Name : "";
  const Key Place{At.Where.Line, At.Where.Column, Kind, Name,
                  In.Home->Module->Files[At.Where.File]};
  return Operations.try_emplace(Place, LoggedOperation{&In, &At, Callee, Kind}).first->second;
}

void CoverageLog::noteCall(Memory &Store, const Provenance &Sources, const Site &Where,
                           const Invocation &Call, const States &Paths, bool IsMuted) {
  const model::CallModel *Model =
      Call.Callee && Call.Callee->Model ? &*Call.Callee->Model : nullptr;
  std::optional<OperationKind> Kind = kindOf(*Where.At, Call.Callee);
  Resolver Pointers(Linked, Store, Sources, Call, Paths);
  // `free` is an operation where it is given GPU memory.

  if (!Kind && Model && Model->find(Verb::Release) && Pointers.isGivenGpuMemory())
    Kind = OperationKind::Release;
  const bool LacksModel = !Kind && Model && Model->IsFallback && Pointers.isGivenGpuMemory();
  const Site &Own = Where.user();
  if ((!Kind && !LacksModel) || Own.At->Where.Line == 0)
    return;

  Resolution Run{Resolution::NoModel};
  if (Where.At->Op == ir::Opcode::Launch)
    Run = Pointers.ofLaunch();
  else if (Kind && Model)
    Run = Pointers.ofCall(*Model);
  // A destructor that has nothing to release is no operation of the user's.
  if (&Own != &Where && Run.Level == Resolution::Unset)
    return;
  LoggedOperation &Logged =
      find(*Own.In, *Own.At, Call.Callee, Kind.value_or(OperationKind::LibraryCall));
  if (IsMuted && !Pointers.usesInference())
    return;
  Resolution &Best = Logged.ByCaller[Own.Caller ? Own.Caller->user().At : nullptr];
  if (Run.Level > Best.Level)
    Best = Run;
}

void CoverageLog::noteExit(const Memory &Store, const State &S) {
  for (const auto &[Id, Block] : S.Objects)
    if (const ObjectInfo &Info = Store.info(Id);
        Info.Storage == ObjectInfo::Heap && Info.FromGpuCall && Block->Status == Life::Live)
      LiveAtExit.insert({Info.Allocated, true}).first->second &=
          !Block->has(Object::Escaped) || Block->has(Object::Lost);
}

bool CoverageLog::isPending(const ir::Instruction &I) const {
  const LoggedOperation *Logged = Written.lookup(&I);
  return Logged && Logged->ByCaller.empty();
}

} // namespace memspace::engine
