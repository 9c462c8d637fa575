#include "Engine/Gpu/Kernels.h"
#include "Engine/Gpu/Queues.h"
#include "IR/Limits.h"
#include "llvm/ADT/MapVector.h"

namespace memspace::engine {

bool KernelTracer::needsLook(const State &S, Value Pointer, unsigned Depth) const {
  if (!Pointer.isPointer())
    return Pointer.Kind == Value::Undefined ||
           (Pointer.isUnset() && Pointer.Target != 0 && (!S.Remembered.empty() || S.LastLost != 0));
  const Object &Block = Store.get(S, Pointer.Target);
  const ObjectInfo &Info = Store.info(Pointer.Target);
  if (Block.Status == Life::Released || Block.Status == Life::Orphaned ||
      (Block.Kind != Space::Device && Block.Kind != Space::Unknown) ||
      (Info.IsDeviceVariable && !Pointer.has(Value::DeviceSide)))
    return true;
  bool Elsewhere = Block.Device.Kind == Value::Integer &&
                   S.thread().Device.Kind == Value::Integer && Block.Device != S.thread().Device &&
                   !S.PeerAccess;
  bool Unscaled = Info.ElementSize != 1 && Info.FromGpuCall && Block.Size.Kind == Value::Integer &&
                  !Block.Size.has(Value::Bytes);
  bool Found = Elsewhere || Unscaled || Block.holdsVtable();
  if (Depth != 0)
    Block.forEachPointer([&](Value Held) { Found = Found || needsLook(S, Held, Depth - 1); });
  return Found;
}

std::optional<KernelTrace> KernelTracer::trace(const State &S, const Routine &Function,
                                               llvm::ArrayRef<KernelArgument> Arguments) {
  if (!Function.isInterpreted() || Effort.isExhausted())
    return std::nullopt;
  KernelTrace Result(Store);
  Streams.Kernels.run(S, Function, Arguments, Result);
  return Result;
}

namespace {

/// All that a kernel does with one object, or with one unset pointer.
struct ObjectUse {
  Value Pointer;
  llvm::StringRef Text;
  unsigned Position = 0;
  bool IsDirect = false, IsReadOnly = false;
  llvm::SmallVector<KernelUse, 2> Uses;
};

using UseMap = llvm::SmallMapVector<std::pair<uint8_t, uint32_t>, ObjectUse, 8>;

std::pair<uint8_t, uint32_t> keyOf(Value Pointer) { return {Pointer.isPointer(), Pointer.Target}; }

UseMap pointersIn(const Memory &Store, const State &S, llvm::ArrayRef<KernelArgument> Arguments) {
  UseMap Found;
  for (auto [Position, Passed] : llvm::enumerate(Arguments)) {
    ObjectUse Entry{Passed.Content,      Passed.Text,       static_cast<unsigned>(Position),
                    !Passed.IsAggregate, Passed.IsReadOnly, {}};
    if (!Passed.IsAggregate) {
      if (Passed.Content.isPointer() || (Passed.Content.isUnset() && Passed.Content.Target != 0))
        Found.insert({keyOf(Passed.Content), Entry});
    } else {
      for (const Value Held : Store.pointersAt(S, Passed.Content, Passed.Size)) {
        Entry.Pointer = Held;
        Found.insert({keyOf(Held), Entry});
      }
    }
  }
  return Found;
}

void addUses(Memory &Store, State &S, const ObjectUse &Entry, Task &Does) {
  const Object &Block = Store.get(S, Entry.Pointer.Target);
  bool Shared = Block.isPageLocked() || Block.Kind == Space::Managed ||
                (Block.Kind == Space::Host && S.PageableAccess);
  if (Shared && !Entry.Pointer.offset().is(0))
    Store.edit(S, Entry.Pointer.Target).Flags |= Object::Sliced;
  for (const KernelUse &Use : Entry.Uses) {
    // An unknown index counts from the pointer that the kernel was given.
    bool Exact = Use.Size != 0;
    Value Start = Exact || Entry.Pointer.Symbol == 0 ? Use.Pointer : Entry.Pointer;
    // What a kernel reads as volatile is a signal from the host, and meant to change.
    bool IsSignal = (Use.Flags & ir::Instruction::Volatile) != 0;
    const MemoryUse Added{Start.Target,
                          Start.offset(),
                          Exact ? Value::integer(Use.Size) : Value(),
                          MemoryUse::Range,
                          Use.Writes,
                          false,
                          true,
                          Entry.Text};
    if (Shared && !IsSignal && Start.isExactPointer() &&
        (Exact || Start.Constant >= Entry.Pointer.Constant) &&
        !llvm::is_contained(Does.Uses, Added))
      Does.Uses.push_back(Added);
    if (Use.Writes)
      Store.forget(S, Exact ? Use.Pointer : Value::pointer(Use.Pointer.Target), Use.Size,
                   Origin::Input, (Use.Flags & ir::Instruction::Pointer) == 0);
  }
}

/// Programs repair an object's vtable pointer on the device, even byte by byte.
void forgetVtables(Memory &Store, State &S, const ObjectUse &Entry, bool IsComplete) {
  const ObjectId Id = Entry.Pointer.Target;
  if (!Store.get(S, Id).holdsVtable())
    return;
  for (const Cell &Each : llvm::to_vector(Store.get(S, Id).Cells)) {
    const auto Overwrites = [&](const KernelUse &Use) {
      return Use.Writes && (Use.Size == 0 || (Use.Pointer.Constant < Each.end() &&
                                              Each.Offset < Use.Pointer.Constant + Use.Size));
    };
    if (Each.Content.Kind == Value::Class && (!IsComplete || llvm::any_of(Entry.Uses, Overwrites)))
      Store.forget(S, Value::pointer(Id).withOffset(Value::integer(Each.Offset)), Each.Size,
                   Origin::Input);
  }
}

} // namespace

void KernelTracer::launch(State &S, Value Target, llvm::ArrayRef<KernelArgument> Arguments,
                          Value StreamHandle) {
  Leaks.find(S);
  Leaks.confirm(S);
  S.thread().ensureContext();
  const Routine *Function =
      Target.Kind == Value::Function ? &Linked.Routines[Target.Target] : nullptr;
  const Lane Stream =
      Streams.stream(S, StreamHandle, Stack.top()->Function->Home->Module->PerThreadDefaultStream);
  Task Does = Streams.task(Task::Kernel, Function ? Function->Name : "", model::Api::Runtime);
  Does.Call = Streams.Kernels.describe(S, Function, Arguments);
  look(S, Function, Arguments, Stream, Does);
  Streams.submit(S, Stream, std::move(Does));
}

void KernelTracer::look(State &S, const Routine *Function, llvm::ArrayRef<KernelArgument> Arguments,
                        Lane Stream, Task &Does) {
  const llvm::StringRef Name = Does.Name;
  UseMap Objects = pointersIn(Store, S, Arguments);
  bool Look = Linked.Facts.HasManagedVariables;
  for (const auto &[Key, Entry] : Objects) {
    Watcher.onKernelArgument(Events.event(S, Name),
                             Events.subject(S, Entry.Pointer, Entry.Text, Entry.Position));
    Look = Look || needsLook(S, Entry.Pointer, limits::KernelArgumentDepth);
    // It may leave the pointer in device memory, for the host to fetch and release.
    if (Function && (Function->Traits & MovesPointers) != 0)
      Store.escape(S, Entry.Pointer);
  }
  // What was allocated into a member and then lost may have been meant for one of these.
  if (S.LastLost != 0 && Store.info(S.LastLost).Name.find_first_of(".>") != llvm::StringRef::npos)
    Look = Look || llvm::any_of(Arguments, [](const auto &Passed) { return Passed.IsAggregate; });
  for (const auto &[Id, Block] : S.Objects) {
    if (!Globals.contains(Id))
      break;
    if (Block->Kind != Space::Host)
      Block->forEachPointer(
          [&](Value Held) { Look = Look || needsLook(S, Held, limits::KernelArgumentDepth - 1); });
    Look = Look || Block->has(Object::SetOnHostOnly);
  }
  if (!Look)
    return;

  std::optional<KernelTrace> Trace = Function ? trace(S, *Function, Arguments) : std::nullopt;
  bool Complete = Trace && Trace->isComplete();
  for (const KernelUse &Use : Trace ? Trace->uses() : llvm::ArrayRef<KernelUse>()) {
    Value Start = Use.Pointer.isPointer() ? Use.Pointer.withOffset(Value::integer(0)) : Use.Pointer;
    auto Position = static_cast<unsigned>(Arguments.size() + Objects.size());
    Objects.insert({keyOf(Use.Pointer), {Start, "", Position, false, false, {}}})
        .first->second.Uses.push_back(Use);
  }
  for (auto &[Key, Entry] : Objects) {
    bool IsGuess = !Complete && Entry.IsDirect && Entry.Uses.empty() && Entry.Pointer.isPointer();
    const bool IsCutOff =
        Trace ? Trace->isCutOff() : Function && Function->has(ir::Function::Instantiation);
    if (IsCutOff && !Entry.IsDirect && Entry.Uses.empty() && Entry.Pointer.isPointer() &&
        Store.get(S, Entry.Pointer.Target).Kind == Space::Host)
      Events.noteCut(Cut::Kernel, Name);
    if (IsGuess)
      Entry.Uses.push_back({Entry.Pointer, 0, false, 0, 0});
    if (!Complete && Entry.Pointer.isPointer() && !Entry.IsReadOnly)
      Store.forget(S, Value::pointer(Entry.Pointer.Target), 0, Origin::Input,
                   /*KeepPointers=*/true);
    if (Entry.Pointer.isPointer() && !Entry.IsReadOnly)
      forgetVtables(Store, S, Entry, Complete);
    if (Entry.Uses.empty())
      continue;
    Access Use{Events.event(S, Name), Events.subject(S, Entry.Pointer, Entry.Text, Entry.Position),
               Access::Kernel};
    for (const KernelUse &Each : Entry.Uses) {
      Use.Reads |= !Each.Writes;
      Use.Writes |= Each.Writes;
      Use.UsesHostVtable |= Each.UsesHostVtable;
      Use.CountedStride = std::max(Use.CountedStride, Each.CountedStride);
    }
    Use.IsGuess = IsGuess && !Entry.IsReadOnly;
    Use.IsNested = !Entry.IsDirect;
    Use.ByGpuCall = true;
    Use.Stream = Stream.Kind == Lane::Handle ? &Store.get(S, Stream.Id) : nullptr;
    Events.announce(S, Use);
    if (Entry.Pointer.isPointer())
      addUses(Store, S, Entry, Does);
  }
}

void KernelTracer::launch(const Invocation &Call, State &S) {
  llvm::SmallVector<KernelArgument, 8> Arguments;
  for (size_t Index = 0; Index < Call.Count; ++Index) {
    const ir::Argument &Passed = Call.Details->Arguments[Index];
    Arguments.push_back({Call.argument(S, Index), Passed.has(ir::Argument::Aggregate),
                         Passed.has(ir::Argument::ReadOnly), Passed.has(ir::Argument::Address),
                         Passed.PointeeSize, Call.text(Index)});
  }
  Value Target = Call.Callee ? Value{Value::Function, 0, 0, Call.Callee->Index, 0, 0, 0} : Value();
  launch(S, Target, Arguments, Call.second(S));
}

} // namespace memspace::engine
