#include "Engine/Exec/SummaryCalls.h"

namespace memspace::engine {

/// What plain loops compute is data, which could really be anything.
static Origin originOfNumbers(const Routine &Callee) {
  return Callee.Traits == Loops && !Callee.has(ir::Function::Method) ? Origin::Input
                                                                     : Origin::Doubtful;
}

/// Makes the use that the callee, or one below it, is certain to make of an argument.
void SummaryCalls::meet(const Demand &First, const Invocation &Call, States &Paths,
                        Invoker Invoke) {
  if (llvm::none_of(Paths, [&](const auto &Path) {
        const Value Given = Call.argument(*Path, First.Parameter);
        return Given.isPointer() && Store.info(Given.Target).isAllocated();
      }))
    return;
  const Demand *Last = &First;
  const Site *Where = Stack.makeSite({Call.Callee, First.At, Stack.here()});
  while (const Routine *Callee = Last->Callee) {
    Last = Known.of(*Callee).demandOn(Last->Position);
    assert(Last && "a demand is passed on only to a callee that has one");
    Where = Stack.makeSite({Callee, Last->At, Where});
  }
  const ir::Instruction &I = *Last->At;
  const Routine &In = *Where->In;
  const auto Detour = Stack.pretendToBeAt(Where);
  if (I.Op != ir::Opcode::Call) {
    // The offset is not known, so the access is one of no particular bytes.
    for (const auto &Path : Paths)
      if (const Value Given = Call.argument(*Path, First.Parameter); Given.isPointer())
        Events.hostAccess(*Path, Given.withOffset(Store.unknownNumber(Origin::Doubtful)), 0,
                          I.Op == ir::Opcode::Store, In.string(I.Text), I.Flags);
    return Events.settle(Paths);
  }
  const Invocation Release{Linked.calleeOf(In, I), Paths.front()->Registers.size(),
                           I.Operands.size() - ir::FirstArgument, &In, &In.Code->Calls[I.Size]};
  for (const auto &Path : Paths) {
    Path->Registers.resize(Release.First + I.Operands.size());
    Path->Registers[Release.First + ir::FirstArgument + Last->Position] =
        Call.argument(*Path, First.Parameter);
  }
  Invoke(Release, Paths);
  for (const auto &Path : Paths)
    Path->Registers.resize(Release.First);
}

/// All objects that any number of loads lead to, from Size bytes at the address.
static llvm::SmallSetVector<ObjectId, 8> objectsBehind(const Memory &Store, const State &S,
                                                       Value Address, int64_t Size) {
  llvm::SmallSetVector<ObjectId, 8> Found;
  const auto Add = [&](Value Held) {
    if (Held.isPointer() && Store.info(Held.Target).Storage != ObjectInfo::Literal)
      Found.insert(Held.Target);
  };
  const Object &Holder = Store.get(S, Address.Target);
  for (const Cell &Each : Holder.Cells)
    if (Address.Symbol != 0 ||
        (Each.end() > Address.Constant && Each.Offset - Address.Constant < Size))
      Add(Each.Content);
  for (const LooseCell &Each : Holder.Loose)
    Add(Each.Content);
  for (size_t Next = 0; Next < Found.size(); ++Next)
    Store.get(S, Found[Next]).forEachPointer(Add);
  return Found;
}

void SummaryCalls::affect(const SideEffect &Effect, const Routine &Callee, State &S, Value Address,
                          int64_t Size) {
  const uint32_t Flags = (Callee.Traits & (UsesGpu | CallsUnknown)) != 0
                             ? Object::Escaped | Object::Exposed
                             : Object::Escaped;
  const auto Affect = [&](Value Pointer, int64_t Bytes) {
    if (Effect.Kind == SideEffect::Keeps)
      Store.escape(S, Pointer, Flags);
    else if (Effect.Kind == SideEffect::WritesPointers && Effect.Where.IsBehind)
      Store.weaken(S, Pointer.Target, Flags);
    else
      Store.forget(S, Pointer, Bytes, originOfNumbers(Callee),
                   /*KeepPointers=*/Effect.Kind == SideEffect::WritesNumbers);
  };
  if (!Effect.Where.IsBehind)
    return Affect(Address, Size);
  for (const ObjectId Id : objectsBehind(Store, S, Address, Size))
    Affect(Value::pointer(Id), ToTheEnd);
}

void SummaryCalls::apply(const SideEffect &Effect, const Invocation &Call, State &S) {
  const AccessPath &Where = Effect.Where;
  const ir::Argument *Passed = Call.description(Where.Root);
  Value Address = Call.argument(S, Where.Root);
  if (!Passed || Passed->has(ir::Argument::Address))
    Address = Store.asPointer(Address);
  if (!Address.isPointer() || Store.info(Address.Target).Storage == ObjectInfo::Literal)
    return;
  int64_t Size = Where.IsBehind ? int64_t{sizeof(uint64_t)} : Effect.Size;
  if (Where.Offset == AccessPath::AnyOffset || Size == 0)
    Size = extentOf(Call, Where.Root);
  if (Where.Offset != AccessPath::AnyOffset)
    Address.Constant += Where.Offset;
  else if (Size == ToTheEnd) // An index may be negative.
    Address = Address.withOffset(Value::integer(0));
  affect(Effect, *Call.Callee, S, Address, Size);
}

/// The globals themselves become unknown afterwards, whatever is written there.
void SummaryCalls::applyToGlobals(const SideEffect &Effect, const Routine &Callee, State &S) {
  if (!Effect.Where.IsBehind && Effect.Kind != SideEffect::Keeps)
    return;
  for (const uint32_t Variable : Known.of(Callee).Globals)
    affect(Effect, Callee, S, Value::pointer(GlobalVariables::objectOf(Variable)), ToTheEnd);
}

void SummaryCalls::call(const Invocation &Call, States &Paths, Invoker Invoke) {
  const Routine &Callee = *Call.Callee;
  const Summary &Does = Known.of(Callee);
  if ((Callee.Traits & (UsesGpu | CallsUnknown)) != 0)
    for (const auto &Path : Paths)
      Unknown.forgetQueuedWork(*Path);
  for (const Demand &Each : Does.Demands)
    meet(Each, Call, Paths, Invoke);
  for (const auto &Path : Paths) {
    State &S = *Path;
    Effort.charge(Does.Effects.size());
    // What lies behind a pointer is found before the pointer is overwritten.
    for (const bool IsBehind : {true, false})
      for (const SideEffect &Effect : Does.Effects)
        if (Effect.Where.IsBehind == IsBehind && Effect.Where.Root == AccessPath::Global)
          applyToGlobals(Effect, Callee, S);
        else if (Effect.Where.IsBehind == IsBehind)
          apply(Effect, Call, S);
    if (Does.ReleasesAnything)
      Unknown.stopCountingGpuMemory(S);
    S.PageableAccess |= Does.WidensAccess;
    S.PeerAccess |= Does.WidensAccess;
    if (Does.ChangesAnyGlobal)
      Globals.forget(S, Reach::AllGlobals);
    else
      for (const uint32_t Variable : Does.Globals)
        Store.weaken(S, GlobalVariables::objectOf(Variable));
    if (Does.SelectsDevice)
      Unknown.forgetRuntime(S);
    else if ((Callee.Traits & UsesGpu) != 0 && S.thread().Contexts.empty())
      S.thread().Contexts = {Thread::UnknownContext};
    if (const Value Aggregate = Call.second(S); Aggregate.isPointer())
      Store.forget(S, Aggregate, ToTheEnd, Origin::Doubtful);
    Call.result(S) = Store.unknownNumber(originOfNumbers(Callee));
  }
}

} // namespace memspace::engine
