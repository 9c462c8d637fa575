#include "Engine/Exec/UnknownCalls.h"
#include "Engine/Gpu/KernelTrace.h"
#include "Engine/Gpu/Quantities.h"
#include "Engine/Gpu/Queues.h"
#include "Engine/Summary/Extent.h"

namespace memspace::engine {

using ir::Argument;

void UnknownCalls::forgetForeignReleases(State &S) {
  for (auto &[Id, Block] : S.Objects)
    if (Block->Status == Life::Released && Store.info(Id).Storage == ObjectInfo::Foreign)
      Store.edit(S, Id).Status = Life::Uncertain;
}

void UnknownCalls::forgetQueuedWork(State &S) {
  forgetForeignReleases(S);
  Queues(Store, S).meetUnseenCode();
}

void UnknownCalls::forgetRuntime(State &S) {
  forgetQueuedWork(S);
  S.thread().Device = {};
  S.thread().DeviceByDefault = false;
  S.thread().Contexts = {Thread::UnknownContext};
}

int64_t extentOf(const Invocation &Call, size_t Index) {
  const Argument *Passed = Call.description(Index);
  const int64_t Extent = Passed ? extentOf(*Passed) : 0;
  return Extent != 0 ? Extent : ToTheEnd;
}

static bool mayUseRuntime(const Routine *Callee) {
  if (!Callee || (!Callee->isSystem() && !Callee->isInterpreted()))
    return true;
  if (Callee->isInterpreted())
    return (Callee->Traits & (UsesGpu | CallsUnknown)) != 0;
  if (Callee->has(ir::Function::ThirdParty))
    return true;
  llvm::StringRef Namespace = Callee->Name.split("::").first;
  if (model::hasRole("gpu-namespace", Namespace))
    return true;
  // A class of the toolkit's may wrap it. Inline ones, such as dim3, would have been seen to.
  return Namespace != Callee->Name && Namespace != "std" && !Callee->has(ir::Function::Shareable);
}

void UnknownCalls::call(const Invocation &Call, State &S) {
  const Routine *Callee = Call.Callee;
  llvm::StringRef Name = Callee ? Callee->Name : "";
  bool IsLibrary = Callee && Callee->isSystem();
  bool IsStandard = IsLibrary && Name.starts_with("std::");
  bool SeesState = false, GetsFunction = false;
  if (Stack.kernel())
    Stack.kernel()->noteCall(S, Call, *Stack.top()->Current);
  for (size_t Index = 0; Index < Call.Count; ++Index) {
    const Argument *Passed = Call.description(Index);
    Value Given = Call.argument(S, Index);
    GetsFunction |= Given.Kind == Value::Function && !(IsStandard && Name.ends_with("operator<<"));
    SeesState |=
        Passed && Passed->has(Argument::PointsToRecord) && Passed->has(Argument::Reference);
    if (Passed && Passed->has(Argument::Address))
      Given = Store.asPointer(Given);
    if (!Given.isPointer() || Store.info(Given.Target).Storage == ObjectInfo::Literal)
      continue;
    bool ReadOnly = Passed && Passed->has(Argument::ReadOnly);
    bool IsObject =
        !Passed || Passed->has(Argument::PointsToRecord) || Passed->has(Argument::Aggregate);
    int64_t Extent = extentOf(Call, Index);
    if (Stack.kernel() && (!Passed || !Passed->has(Argument::Aggregate))) {
      Stack.kernel()->record(S, Given, 0, false);
      if (!ReadOnly && (Index == 0 || !(IsLibrary && model::hasRole("writes-first", Name))))
        Stack.kernel()->record(
            S, Given, 0, true,
            Passed && Passed->has(Argument::HoldsPointers) ? ir::Instruction::Pointer : 0);
    } else if (IsStandard && Passed && Passed->has(Argument::Reference)) {
      Events.hostAccess(S, Given, Passed->PointeeSize, false, Call.text(Index), 0, Name);
    }
    SeesState |= IsObject || Store.info(Given.Target).FromGpuCall ||
                 (!IsLibrary && Store.info(Given.Target).Storage == ObjectInfo::Heap);

    // Only the pointers in the part that it is given are within the callee's reach.
    uint32_t Flags =
        IsLibrary || !mayUseRuntime(Callee) ? Object::Escaped : Object::Escaped | Object::Exposed;
    llvm::SmallVector<Value> Held;
    for (const Cell &Each : Store.get(S, Given.Target).Cells)
      if (Each.Offset >= Given.Constant && Each.Offset - Given.Constant < Extent) {
        if (Each.Content.isPointer())
          Held.push_back(Each.Content);
        // A table of callbacks, such as sigaction takes.
        GetsFunction |= Each.Content.Kind == Value::Function && IsLibrary && !IsStandard;
      }
    if (Extent == ToTheEnd || Given.Symbol != 0 ||
        (Given.Constant == 0 && Store.info(Given.Target).Storage == ObjectInfo::Heap))
      Store.escape(S, Given, Flags);
    for (Value Inner : Held) {
      Store.escape(S, Inner, Flags);
      // In C, const is shallow: getopt_long sets the flags that its table points to.
      if (!ReadOnly || !IsStandard)
        Store.weaken(S, Inner.Target);
    }
    if (ReadOnly)
      continue;
    Store.forget(S, Given, Extent, IsLibrary && !IsObject ? Origin::Input : Origin::Doubtful);
  }

  if (!Stack.kernel() && (!IsLibrary || GetsFunction))
    Globals.forget(S, GetsFunction || !Callee ? Reach::AllGlobals : Reach::PublicGlobals);
  if (mayUseRuntime(Callee)) {
    std::vector<Work> Kept;
    if (!S.Gpu.Queued.empty() && computesQuantity(Call, *Stack.top()->Current))
      Kept = S.Gpu.Queued;
    forgetRuntime(S);
    S.Gpu.Queued = std::move(Kept);
  }
  Queues(Store, S).meetLibraryCall(IsLibrary && model::waitsForThread(Name), SeesState);

  Call.result(S) = Store.unknownNumber(SeesState ? Origin::Doubtful : Origin::Input);
  // Such a function is usually a setting, which is the same each time that it is asked.
  if (Callee && !IsLibrary && Call.Count == 0 && Callee->has(ir::Function::ReturnsInteger))
    Call.result(S) = Value::symbol(
        StableResults.try_emplace(Callee->Index, Call.result(S).Symbol).first->second);
}

void UnknownCalls::stopCountingGpuMemory(State &S) {
  for (auto &[Id, Block] : S.Objects)
    if (Store.info(Id).FromGpuCall && !Block->has(Object::Escaped))
      Store.edit(S, Id).Flags |= Object::Escaped;
}

void UnknownCalls::havoc(const ir::Instruction &I, State &S) {
  if (Stack.kernel())
    Stack.kernel()->noteUnreadCode();
  for (ir::Operand Touched : I.Operands) {
    Value Address = Store.asPointer(Stack.read(S, Touched));
    if (!Address.isPointer())
      continue;
    for (Value Pointer : Store.get(S, Address.Target).pointers())
      Store.weaken(S, Pointer.Target);
    // Even a variable that is only named may be a macro's or a reference's target.
    Store.escape(S, Address, Object::Escaped | Object::Exposed);
    Store.forget(S, Value::pointer(Address.Target), ToTheEnd, Origin::Doubtful);
  }
  // A macro in the code that was lost may have released anything.
  stopCountingGpuMemory(S);
  forgetRuntime(S);
}

void UnknownCalls::noteUnreadCode(const ir::Instruction &Havoc, const State &S) {
  for (const ir::Operand Named : Havoc.Operands) {
    Value Held = Stack.read(S, Named);
    if (Held.isPointer() && Named.Kind != ir::Operand::Temporary)
      Held = Store.peek(Store.get(S, Held.Target), Held.Target, 0, sizeof(uint64_t));
    if (Held.isPointer() && Store.get(S, Held.Target).Kind == Space::Device)
      Events.noteCut(Cut::UnreadCode, Store.info(Held.Target).Name);
  }
}

} // namespace memspace::engine
