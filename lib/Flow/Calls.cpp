// What a call adds to its function's summary: the callee's summary, its model, or the unknown.

#include "Flow/Transfer.h"
#include "IR/Limits.h"
#include "Model/Numbers.h"

namespace memspace::flow {

using ir::Instruction;
using ir::Operand;
using link::Routine;
using model::Slot;
using model::Verb;

/// An overrider that does its work on the host may be meant for callers that are out of sight.
bool Transfer::gathersArguments(const Routine &Method) {
  return Method.Code->VirtualSlot != 0 && Method.Code->Symbol != 0 && !Method.isSystem() &&
         (Method.Traits & link::UsesGpu) != 0;
}

Transfer::Value Transfer::argument(const Instruction &Call, int64_t Index) const {
  const auto Position = static_cast<size_t>(ir::FirstArgument + Index);
  return Position < Call.Operands.size() ? read(Call.Operands[Position]) : Value();
}

Terms Transfer::call(const Instruction &I) {
  const llvm::SmallVector<const Routine *, 1> Targets = All.Linked.targetsOf(Function, I);
  if (Targets.empty() || Targets.size() > limits::VirtualTargets)
    return callUnknown(I);
  Terms Returned;
  for (const Routine *Callee : Targets)
    if (Callee->Intrinsic)
      Returned.add(callIntrinsic(I, *Callee, *Callee->Intrinsic));
    else if (Callee->Model)
      Returned.add(callModel(I, *Callee, *Callee->Model));
    else
      Returned.add(Callee->isInterpreted() ? callVisible(I, *Callee) : callUnknown(I));
  return Returned;
}

void Transfer::forgetOutputs(const Instruction &I, llvm::function_ref<bool(int64_t)> IsKnown) {
  // A stand-in has no const to go by: `&p` is an output, and an array of pointers an input.
  const Routine *Callee = All.Linked.calleeOf(Function, I);
  const bool IsStandIn = Callee && Callee->has(ir::Function::StandIn);
  for (const auto &[Index, Passed] : llvm::enumerate(Code.Calls[I.Size].Arguments))
    if (Passed.has(ir::Argument::PointsToPointer) && !Passed.has(ir::Argument::ReadOnly) &&
        (!IsStandIn || Passed.has(ir::Argument::AddressOf)) &&
        !IsKnown(static_cast<int64_t>(Index)))
      store(argument(I, static_cast<int64_t>(Index)).Pointer, Term{Term::Unseen});
}

Terms Transfer::callUnknown(const Instruction &I) {
  forgetOutputs(I, [](int64_t) { return false; });
  for (const Operand Given : llvm::drop_begin(I.Operands, ir::FirstArgument))
    escape(read(Given).Pointer);
  // It may fill a container of pointers.
  for (const auto &[Index, Passed] : llvm::enumerate(Code.Calls[I.Size].Arguments))
    if (Passed.has(ir::Argument::PointsToRecord) && Passed.has(ir::Argument::HoldsPointers) &&
        !Passed.has(ir::Argument::ReadOnly) && !Function.isSystem())
      for (const Term Each : argument(I, static_cast<int64_t>(Index)).Pointer)
        if (Each.Depth == 0 && Each.Root != Term::Parameter)
          store(Each, Term{Term::Unseen});
  store(read(I.Operands[1]).Pointer, Term{Term::Unseen});
  const Routine *Callee = All.Linked.calleeOf(Function, I);
  return !Callee || Callee->has(ir::Function::ReturnsPointers) ? Term{Term::Unseen} : Terms();
}

Terms Transfer::callIntrinsic(const Instruction &I, const Routine &Callee, ir::Intrinsic Which) {
  All.AsksForPageableAccess |= Which == ir::Intrinsic::PageableAccess;
  if (Which == ir::Intrinsic::Doubt && !Function.isSystem())
    return Term{Term::Outside};
  if (Which == ir::Intrinsic::Scramble && !Function.isSystem())
    escape(argument(I, 0).Pointer);
  if (Which == ir::Intrinsic::MayWrite && argument(I, 3).Number == 1 &&
      !All.Linked.Routines[Function.Home->Routines[I.Operands[ir::FirstArgument].Number]].Model)
    store(argument(I, 1).Pointer, Term{Term::Unseen});
  if (Which != ir::Intrinsic::Storage && Which != ir::Intrinsic::Keep)
    return {};
  const bool OnDevice = argument(I, 1).Number == static_cast<int64_t>(ir::Tag::Device);
  return Flows.allocate({&Function, &I, nullptr, &Callee,
                         OnDevice ? model::Space::Device : model::Space::Host,
                         link::ContainerFamily});
}

Term Transfer::allocate(const Instruction &I, const Routine &Callee, const model::Effect &E) {
  if (E.Pool || E.Space == model::Space::Unknown || E.Space > model::Space::Array)
    return {Term::Unseen};
  const auto Number = [&](const Slot &From) -> std::optional<int64_t> {
    if (From.Kind == Slot::Constant)
      return From.Number;
    return From.Kind == Slot::Argument ? argument(I, From.Number).Number : std::nullopt;
  };
  Source Made{&Function, &I, nullptr, &Callee, E.Space, E.Family};
  if (E.To.Kind == Slot::Pointee)
    Made.Receiver = E.To.Number;
  if (E.Bytes.Kind == Slot::Argument && !E.Count) {
    Made.Size = E.Bytes.Number;
    Made.Bytes = IsGeneral ? Number(E.Bytes) : std::nullopt;
  }
  if (E.Space == model::Space::Mapped || (E.Space == model::Space::Pinned && E.Flags)) {
    const int64_t Mapped = model::numbers().MappedFlag;
    const int64_t Flags = E.Flags ? Number(E.Flags).value_or(Mapped) : Mapped;
    Made.Space = model::Space::Pinned;
    Made.IsMapped = (Flags & Mapped) != 0 || E.Space == model::Space::Mapped;
    Made.IsWriteCombined = (Flags & model::numbers().WriteCombinedFlag) != 0;
  }
  return Flows.allocate(Made);
}

/// An object that owns memory is known by its first word. Only a space that the row alone decides
/// is a source, and never the host: a framework may move such a member to the device in place.
Terms Transfer::wordAfter(const Instruction &I, const Routine &Callee, const model::Effect &E) {
  if (E.Action == Verb::Own) {
    if (E.Space != model::Space::Device || E.On || E.Pointer || E.ByDefault)
      return Term{Term::Unseen};
    return Flows.allocate({&Function, &I, nullptr, &Callee, E.Space, link::ContainerFamily});
  }
  const std::vector<ir::Argument> &Given = Code.Calls[I.Size].Arguments;
  const auto Index = static_cast<size_t>(E.From.Number);
  const bool ReturnsReference = E.Action == Verb::Share && E.To.Kind == Slot::Result &&
                                I.Operands[1].Kind == Operand::Unknown &&
                                !Callee.has(ir::Function::StandIn);
  if (ReturnsReference || E.From.Kind != Slot::Argument || Index >= Given.size() ||
      (E.Action == Verb::Share && E.Space != model::Space::Unknown))
    return Term{Term::Unseen};
  const Terms Passed = argument(I, E.From.Number).Pointer;
  const bool IsAddress =
      Given[Index].has(ir::Argument::Reference) || Given[Index].has(ir::Argument::Aggregate);
  return IsAddress ? load(Passed) : Passed;
}

void Transfer::noteGpuRelease(const Instruction &Call, const Terms &Pointer) {
  if (!IsGeneral || Function.isSystem() || Pointer.size() != 1)
    return;
  if (const Term Held = *Pointer.begin(); Held.Root == Term::Field && Held.Depth == 1)
    MemberReleases.push_back({Held, {&Function, &Call}});
}

bool Transfer::crossesSides(const Instruction &Call, const model::Effect &Copy) const {
  if (Copy.Kind.Kind != Slot::Argument)
    return Copy.ToSide != Copy.FromSide;
  const std::optional<int64_t> Kind = argument(Call, Copy.Kind.Number).Number;
  return Kind == model::numbers().HostToDevice || Kind == model::numbers().DeviceToHost;
}

Terms Transfer::callModel(const Instruction &I, const Routine &Callee,
                          const model::CallModel &Model) {
  Terms Returned;
  bool HasResult = false;
  llvm::SmallVector<int64_t, 2> Written;
  const auto Read = [&](const Slot &From) {
    const Terms Given = From.Kind == Slot::Argument || From.Kind == Slot::Pointee
                            ? argument(I, From.Number).Pointer
                            : Terms();
    return From.Kind == Slot::Pointee ? load(Given) : Given;
  };
  const auto Write = [&](const Slot &To, const Terms &Stored) {
    if (To.Kind == Slot::Result) {
      Returned.add(Stored);
      HasResult = true;
    } else if (To.Kind == Slot::Pointee) {
      const Value Address = argument(I, To.Number);
      set(Address.Pointer, Stored, Address.IsInVariable);
      Written.push_back(To.Number);
    }
  };
  for (const model::Effect &E : Model.Effects)
    if (E.Action == Verb::Allocate) {
      Write(E.To, allocate(I, Callee, E));
    } else if (E.Action == Verb::Alias) {
      Write(E.To, Read(E.Pointer));
    } else if (E.Action == Verb::Release) {
      use(Constraint::Release, Read(E.Pointer), E.Family);
      if (Model.IsGpuCall)
        noteGpuRelease(I, Read(E.Pointer));
      if (E.Pointer.Kind == Slot::Argument)
        Written.push_back(E.Pointer.Number);
    } else if (E.Action == Verb::Retain || E.Action == Verb::Thread || E.Action == Verb::Callback ||
               (E.Action == Verb::Escape && !E.Borrowed)) {
      escape(Read(E.Pointer));
    } else if (E.Action == Verb::Register) {
      use(Constraint::Register, Read(E.Pointer));
    } else if (E.Action == Verb::DeviceAddress) {
      use(Constraint::Map, Read(E.Pointer));
    } else if (E.Action == Verb::Copy || E.Action == Verb::Fill || E.Action == Verb::Launch) {
      if (E.Action == Verb::Copy && crossesSides(I, E))
        transfer(Read(E.To), Read(E.From));
      if (Model.IsGpuCall && E.Action != Verb::Launch)
        for (const Slot &End : {E.To, E.From, E.Pointer})
          touch(Read(End), Footprint::Copies);
      // These only read their pointers, or clear them. A copy's destination is not among them.
      for (const Slot &Input : {E.From, E.Pointer})
        if (Input.Kind == Slot::Argument)
          Written.push_back(Input.Number);
    } else if (E.Action == Verb::Own || E.Action == Verb::Share || E.Action == Verb::Borrow) {
      const Terms Word = wordAfter(I, Callee, E);
      Write(E.To, Word);
      if (E.To.Kind == Slot::Result)
        store(read(I.Operands[1]).Pointer, Word);
    } else if (E.To.Kind == Slot::Pointee &&
               (E.Action != Verb::Disown || Model.Effects.size() > 1)) {
      Write(E.To, Term{Term::Unseen});
    }
  forgetOutputs(I, [&](int64_t Index) { return llvm::is_contained(Written, Index); });
  if (!HasResult && Callee.has(ir::Function::ReturnsPointers))
    Returned.add(Term{Term::Unseen});
  return Returned;
}

/// A term of the callee's as this function names it.
Terms Transfer::substitute(Term Theirs, const Instruction &Call, const Routine &Callee,
                           bool IsHandedOut) {
  if (Theirs.Root == Term::Block && Theirs.Depth == 0 && IsHandedOut)
    return Flows.wrap(Theirs, Function, Call);
  if (Theirs.Root != Term::Parameter)
    return Theirs;
  Terms Ours = Theirs.Id == Callee.Code->Parameters.size() ? read(Call.Operands[1]).Pointer
                                                           : argument(Call, Theirs.Id).Pointer;
  for (unsigned Level = 0; Level < Theirs.Depth; ++Level)
    Ours = load(Ours);
  return Theirs.HasOffset ? displaced(Ours).Pointer : Ours;
}

Terms Transfer::callVisible(const Instruction &I, const Routine &Callee) {
  Constants Given;
  for (size_t Index = 0; Index < Callee.Code->Parameters.size(); ++Index)
    Given.push_back(argument(I, static_cast<int64_t>(Index)).Number);
  for (uint32_t Index = 1; gathersArguments(Callee) && Index < Given.size(); ++Index)
    store(Flows.parameter(Callee, Index), argument(I, Index).Pointer);
  const Summary *Effects = All.find(Callee, Given);
  if (!Effects)
    return callUnknown(I);
  Result.Touched.add(Effects->Touched);
  for (const uint32_t Field : Effects->Copied)
    Copied.emplace_back(Field, &I);
  for (const Constraint &Each : Effects->Constraints) {
    const bool IsStore = Each.Kind == Constraint::Store;
    const Terms Pointer = substitute(Each.Pointer, I, Callee, IsStore);
    if (IsStore && Each.Address.Root == Term::Parameter)
      set(substitute(Each.Address, I, Callee, true), Pointer,
          argument(I, Each.Address.Id).IsInVariable);
    else if (IsStore)
      store(substitute(Each.Address, I, Callee, true), Pointer);
    else if (Each.Kind == Constraint::Transfer)
      transfer(substitute(Each.Address, I, Callee, false), Pointer);
    else
      use(Each.Kind, Pointer, Each.Family);
  }
  for (const auto &[Class, Theirs] : Effects->Objects)
    for (const Term Ours : substitute(Theirs, I, Callee, true))
      noteObject(Class, Ours);
  Terms Returned;
  for (const Term Each : Effects->Result)
    Returned.add(substitute(Each, I, Callee, true));
  return Returned;
}

} // namespace memspace::flow
