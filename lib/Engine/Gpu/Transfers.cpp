// Calls that move or use data, and the streams that order them.

#include "Engine/Gpu/ApiCall.h"
#include "IR/Limits.h"
#include "Model/Numbers.h"

namespace memspace::engine {

using model::Side;
using model::Verb;

Lane ApiCall::stream(const Effect &E, State &S) {
  // An execution policy that is too small to hold a stream stands for the default one.
  const Value Holder = E.Stream.Kind == Slot::Pointee ? Call.argument(S, E.Stream.Number) : Value();
  const bool IsEmpty = Holder.isExactPointer() && Store.get(S, Holder.Target).Size.is(1);
  const Value Handle = IsEmpty ? Value::integer(0) : read(S, E.Stream);
  const bool PerThread = Call.Caller->Home->Module->PerThreadDefaultStream;
  // What null means to a library depends on whether it was compiled with the program.
  if (PerThread && Model.Api == model::Api::Library && Handle.is(0))
    return {};
  return Machine.Streams.stream(S, Handle, PerThread);
}

Task ApiCall::task(Task::KindType Kind) { return Machine.Streams.task(Kind, name(), Model.Api); }

bool ApiCall::blocks(const Effect &E, State &S) { return E.Blocking && !read(S, E.Blocking).is(0); }

void ApiCall::recordNewEvent(const Effect &E, State &S, Lane Stream) {
  if (!E.Event || !Call.argument(S, E.Event.Number).isPointer())
    return;
  createHandle(S, E.Event);
  Queues(Store, S).record({Lane::Handle, Created[CreatedOnPath - 1]}, Stream);
}

void ApiCall::announce(const Effect &E, State &S, const Subject &Target, Side Where, bool Writes,
                       const Quantity &Bytes) {
  if (!Target.Block && !Target.Pointer.isUnset())
    return;
  Access Use{event(S), Target};
  Use.Target.Block = Target.Block ? &Store.get(S, Target.Pointer.Target) : nullptr;
  Use.Agent = Where == Side::Cpu      ? Access::Host
              : Where == Side::Device ? Access::Device
                                      : Access::Either;
  Use.Writes = Writes;
  Use.Reads = !Writes || (E.Action == Verb::Access && E.Mode == model::Mode::ReadWrite);
  Use.IsOptional =
      E.Optional || (E.Bytes && Store.Numbers.truth(S.Known, Bytes.Number.Kind == Value::Integer
                                                                 ? Bytes.Number
                                                                 : Value::integer(1)) == false);
  Use.ByGpuCall = Model.IsGpuCall;
  Use.Destroys = E.Action == Verb::Release;
  Use.HoldsPointer = E.Action == Verb::Allocate;
  Use.Bytes = Bytes;
  Machine.Events.announce(S, Use);
}

void ApiCall::addUse(State &S, Task &Does, const Subject &Target, Value Bytes, bool Writes) {
  if (!Target.isExact() || Store.Numbers.simplify(S.Known, Bytes).is(0))
    return;
  const Object &Block = Store.get(S, Target.Pointer.Target);
  const bool IsShared =
      Block.isPageLocked() || Block.Kind == Space::Managed ||
      (isOpenCL() && Block.Kind != Space::ClBuffer && Block.Kind != Space::Unknown);
  if (IsShared && !Target.Pointer.offset().is(0))
    Store.edit(S, Target.Pointer.Target).Flags |= Object::Sliced;
  Does.Uses.push_back({Target.Pointer.Target, Target.Pointer.offset(), Bytes, MemoryUse::Range,
                       Writes, false, IsShared, Target.Text});
}

/// Whether two values are those of different devices for certain.
static bool differ(Value A, Value B) { return A.isConstant() && B.isConstant() && A != B; }

/// A copy that names the default stream runs on those of the devices that hold its ends.
static Lane streamOfCopy(const State &S, Lane Named, bool Blocks, const Subject &To,
                         const Subject &From) {
  const auto DeviceOf = [](const Subject &End) {
    return End.space() == Space::Device ? End.Block->Device : Value();
  };
  if (!Named.isDefault())
    return Named;
  if (Blocks && differ(DeviceOf(To), DeviceOf(From)))
    return {};
  for (const Subject *End : {&To, &From})
    if (End->Block && End->space() != Space::Host && End->space() != Space::Pinned &&
        DeviceOf(*End) != S.thread().Device)
      return Named.Kind == Lane::Legacy ? Lane{Lane::Legacy, 0} : Named;
  return Named;
}

static Side resolve(Side Declared, Value Kind, bool IsSource) {
  return model::resolveSide(
      Declared, Kind.isConstant() ? std::optional(Kind.Constant) : std::nullopt, IsSource);
}

std::pair<Subject, Side> ApiCall::endOf(const Effect &E, State &S, bool IsSource) {
  Slot Where = IsSource ? E.From : E.To;
  Side Declared = IsSource ? E.FromSide : E.ToSide;
  unsigned Position = IsSource ? 1 : 0;
  if (!Where)
    return {{}, Declared};
  if (Declared != Side::Tagged) {
    Subject End = subject(S, Where, Position);
    // Until CUDA 5, a string could name the symbol.
    if (Declared == Side::Symbol && End.Info && End.Info->Storage == ObjectInfo::Literal)
      return {{}, Declared};
    // A symbol or an OpenCL buffer cannot be offset by the caller, so the call takes the offset.
    if (Value Offset = read(S, E.Value);
        (Declared == Side::Symbol || End.space() == Space::ClBuffer) && End.Block &&
        Offset.Kind == Value::Integer)
      End.Pointer = End.Pointer.withOffset(Store.Numbers.add(End.Pointer.offset(), Offset));
    return {End, Declared};
  }

  const int64_t HostType = model::numbers().HostTag, DeviceType = model::numbers().DeviceTag;
  auto Member = [&](int64_t Words) {
    return read(S, {Slot::Pointee, Where.Number, Where.Offset + Words * PointerBytes});
  };
  Value Type = read(S, Where);
  if (Type.is(model::numbers().ArrayTag))
    return {{}, Side::Device};
  if (!Type.isConstant()) {
    Store.escape(S, Call.argument(S, Where.Number));
    return {
        Machine.Events.subject(S, Store.unknownNumber(Origin::Doubtful, Position), "", Position),
        Side::Any};
  }
  Value Pointer = Member(Type.is(HostType) ? 1 : 2);
  // The source comes first in the description, so its offset tells how many coordinates there are.
  for (int64_t Back = 1; Back <= E.From.Offset / PointerBytes; ++Back)
    if (Pointer.isPointer() && !Member(-Back).is(0))
      Pointer = Pointer.withOffset(Store.unknownNumber(Origin::Doubtful, Position));
  return {Machine.Events.subject(S, Pointer, "", Position), Type.is(HostType)     ? Side::Host
                                                            : Type.is(DeviceType) ? Side::Device
                                                                                  : Side::Any};
}

/// Whether the host waits for the stream in a copy that CUDA calls asynchronous.
static bool blocksAnyway(const Subject &To, Side ToSide, const Subject &From, Side FromSide) {
  auto IsOnHost = [](const Subject &End, Side Claimed) {
    return End.space() == Space::Host || End.space() == Space::Pinned ||
           (Claimed == Side::Host && End.space() != Space::Device);
  };
  bool MayBePageable =
      To.space() == Space::Unknown ? To.Pointer.Kind != Value::Unknown : To.Block->isPageable();
  return (MayBePageable && ToSide != Side::Device) ||
         (IsOnHost(To, ToSide) && IsOnHost(From, FromSide));
}

bool ApiCall::startsAtPointer(const Effect &E, State &S, Slot End) {
  constexpr int Coordinates = 3;
  for (int Each = 0; Each < Coordinates && E.Positioned; ++Each) {
    End.Offset -= sizeof(uint64_t);
    if (!read(S, End).is(0))
      return false;
  }
  return true;
}

void ApiCall::finish(State &S, Lane Stream, Task Does, bool Waits, bool GoesOn) {
  if (!Waits || !Machine.Streams.runs(S, Stream))
    return Machine.Streams.submit(S, Stream, std::move(Does));
  Machine.Streams.check(S, Stream, Does);
  Queues(Store, S).wait(Stream);
  if (GoesOn)
    Queues(Store, S).add(Stream, std::make_shared<const Task>(std::move(Does)));
}

void ApiCall::copy(const Effect &E, State &S) {
  auto [To, ToSide] = endOf(E, S, /*IsSource=*/false);
  auto [From, FromSide] = endOf(E, S, /*IsSource=*/true);
  Quantity Bytes = bytes(E, S), Kind = quantity(S, E.Kind);
  ToSide = resolve(ToSide, Kind.Number, false);
  FromSide = resolve(FromSide, Kind.Number, true);
  Queues Pending(Store, S);
  const bool IsAsync = E.Stream && !blocks(E, S);
  const Lane Stream = E.Stream ? streamOfCopy(S, stream(E, S), !IsAsync, To, From) : Lane();
  const bool Runs = E.Stream && Machine.Streams.runs(S, Stream);
  const bool OnCreatedStream = IsAsync && Runs && !isOpenCL() && read(S, E.Stream).isPointer() &&
                               !Store.isForeign(read(S, E.Stream));
  if (Runs)
    Pending.start(Stream);
  auto Assumed = [](const Subject &End) { return End.Info && !End.Info->isReliable(); };
  if (!Assumed(To) && !Assumed(From))
    Machine.Watcher.onCopy({event(S), To, From, ToSide, FromSide, Kind, Bytes, OnCreatedStream,
                            Pending.previousTurn(Machine.Stack.here())});
  const auto MayBeOnDevice = [](const Subject &End, Side Claimed) {
    return End.space() == Space::Device ||
           (End.space() == Space::Unknown && Claimed == Side::Device);
  };
  const bool Waits = IsAsync ? !isOpenCL() && blocksAnyway(To, ToSide, From, FromSide)
                             : To.space() != Space::Device || From.space() != Space::Device;
  const bool GoesOn = IsAsync ? !Waits : MayBeOnDevice(To, ToSide) && MayBeOnDevice(From, FromSide);
  if (E.Stream) {
    Task Does = task(Task::Transfer);
    Does.BlocksLaunch = Waits && To.space() != Space::Pinned;
    for (const Subject *End : {&From, &To}) {
      // Unless a graph keeps its address, CUDA is done with pageable memory when the call returns.
      if (Runs && !isOpenCL() && End->Block && End->Block->isPageable())
        continue;
      const size_t Before = Does.Uses.size();
      // Rows may have gaps between them.
      const bool IsWhole = End->Block && End->Block->Size == Bytes.Number;
      addUse(S, Does, *End, E.Count && !IsWhole ? read(S, E.Bytes) : Bytes.Number, End == &To);
      if (Does.Uses.size() != Before && !startsAtPointer(E, S, End == &To ? E.To : E.From))
        Does.Uses.back().Extent = MemoryUse::Somewhere;
    }
    finish(S, Stream, std::move(Does), Waits, GoesOn);
  }
  if (OnCreatedStream && (To.space() == Space::Host || From.space() == Space::Host))
    Pending.stage(Machine.Stack.here(), Stream);
  announce(E, S, From, E.FromSide == Side::Cpu ? Side::Cpu : Side::Any, false, Bytes);
  announce(E, S, To, E.ToSide == Side::Cpu ? Side::Cpu : Side::Any, true, Bytes);

  int64_t Size = Bytes.Number.isConstant() ? Bytes.Number.Constant : 0;
  bool ToDevice = To.space() == Space::Device;
  if (ToDevice && To.Info->IsDeviceVariable)
    Store.edit(S, To.Pointer.Target).Flags &= ~Object::SetOnHostOnly;
  // Kernels change numbers behind the engine's back. Only beside a pointer do they matter.
  const Object *Source = From.Block ? &Store.get(S, From.Pointer.Target) : nullptr;
  if (Source && (Source->holdsPointers() || Source->holdsVtable()) && !Bytes.Number.is(0))
    Store.copy(S, To.Pointer, From.Pointer, Size, /*PointersOnly=*/From.space() == Space::Device);
  else if (!Model.IsGpuCall && Size > 0 && Size <= limits::ExactCopyBytes)
    Store.copy(S, To.Pointer, From.Pointer, Size);
  else if (To.Block && (!ToDevice || !Store.get(S, To.Pointer.Target).Cells.empty()))
    Store.forget(S, To.Pointer, Size, Origin::Input);
  recordNewEvent(E, S, Stream);
}

void ApiCall::fill(const Effect &E, State &S) {
  Subject Target = subject(S, E.Pointer);
  Quantity Bytes = bytes(E, S);
  Space Kind = Target.space();
  if (E.Stream) {
    Task Does = task(Task::Transfer);
    addUse(S, Does, Target, Bytes.Number, true);
    // Memory of an unknown kind is the device's nearly always, and then the call does not wait.
    finish(S, stream(E, S), std::move(Does), blocks(E, S) && Kind != Space::Device,
           Kind == Space::Unknown);
  }
  announce(E, S, Target, E.Side, true, Bytes);
  int64_t Size = Bytes.Number.isConstant() ? Bytes.Number.Constant : 0;
  if (Kind == Space::Device && Store.get(S, Target.Pointer.Target).Cells.empty())
    return;
  if (read(S, E.Value).is(0) && Size > 0 && Kind == Space::Host)
    Store.fill(S, Target.Pointer, Size, Value::integer(0));
  else
    Store.forget(S, Target.Pointer, Size, Kind == Space::Host ? Origin::Doubtful : Origin::Input);
}

void ApiCall::access(const Effect &E, State &S) {
  const Value Storage = E.QueuedIf ? Store.asNumber(read(S, E.QueuedIf)) : Value::integer(1);
  std::optional<bool> IsQueued;
  if (Storage.Kind == Value::Integer)
    IsQueued = Store.Numbers.truth(S.Known, Storage);
  else if (Storage.isPointer() && !Storage.has(Value::MaybeNull))
    IsQueued = true;
  if (IsQueued == false)
    return;
  Subject Target = subject(S, E.Pointer, E.Pointer.Number);
  Quantity Bytes = bytes(E, S);
  bool Writes = E.Mode != model::Mode::Read;
  Side Where = E.DeviceIf && read(S, E.DeviceIf).is(1) ? Side::Device : E.Side;
  announce(E, S, Target, Where, Writes, Bytes);
  if (!Target.Block)
    return;
  if (Writes && Store.get(S, Target.Pointer.Target).Kind != Space::Device) {
    int64_t Size = Bytes.Number.isConstant() ? Bytes.Number.Constant : 0;
    if (!E.Bytes && Target.Argument && Target.Argument->has(ir::Argument::OneObject))
      Size = Target.Argument->PointeeSize;
    bool OfNumbers = Target.Argument && Target.Argument->PointeeSize != 0 &&
                     !Target.Argument->has(ir::Argument::HoldsPointers);
    Store.forget(S, Target.Pointer, Size,
                 OfNumbers || E.Side != Side::Any ? Origin::Input : Origin::Doubtful, OfNumbers);
  }
  if (Value End = read(S, E.End); End.isExactPointer() && End.Target == Target.Pointer.Target)
    Bytes.Number =
        Store.Numbers.compute(ir::Operator::Subtract, End.offset(), Target.Pointer.offset());
  if (E.Stream ? Where != Side::Device && Target.space() != Space::Device : !E.Blocking)
    return;
  // Work that may be left out meets no other, but still orders the streams.
  Task Does = task(Task::Transfer);
  if (IsQueued)
    addUse(S, Does, Target, Bytes.Number, Writes);
  if (!E.Stream)
    return Machine.Streams.check(S, {Lane::Host, 0}, Does);
  Machine.Streams.submit(S, stream(E, S), std::move(Does));
}

void ApiCall::launch(const Effect &E, State &S) {
  Value Kernel = read(S, E.Function), Array = Store.asPointer(read(S, E.Pointer));
  const Routine *Function =
      Kernel.Kind == Value::Function ? &Machine.Linked.Routines[Kernel.Target] : nullptr;
  int64_t Count = 0;
  if (Function)
    Count = static_cast<int64_t>(Function->Code->Parameters.size());
  else if (E.From)
    Count = static_cast<int64_t>(Call.Count) - E.From.Number;
  else if (Array.isPointer())
    for (const Cell &Each : Store.get(S, Array.Target).Cells)
      if (Each.Content.isPointer() && Each.Offset == Array.Constant + Count * PointerBytes)
        ++Count;

  llvm::SmallVector<KernelArgument, 8> Arguments;
  for (int64_t Index = 0; Index < std::min(Count, limits::LaunchArguments); ++Index) {
    Value Address = E.From ? Call.argument(S, E.From.Number + Index)
                           : Store.load(S,
                                        Array.withOffset(Store.Numbers.add(
                                            Array.offset(), Value::integer(Index * PointerBytes))),
                                        PointerBytes);
    Address = Store.asPointer(Address);
    KernelArgument &Passed = Arguments.emplace_back();
    Passed.Size = PointerBytes;
    if (Function) {
      const ir::Parameter &Declared = Function->Code->Parameters[Index];
      Passed.IsAggregate = (Declared.Flags & ir::Argument::Aggregate) != 0;
      Passed.IsReadOnly = (Declared.Flags & ir::Argument::ReadOnly) != 0;
      Passed.IsAddress = (Declared.Flags & ir::Argument::Address) != 0;
      Passed.Size = std::max<int64_t>(Declared.Size, 1);
    }
    if (E.From)
      Passed.Text = Call.text(E.From.Number + Index);
    else if (Address.isPointer())
      Passed.Text = Store.info(Address.Target).Name;
    Passed.Content = Passed.IsAggregate ? Address : Store.load(S, Address, Passed.Size);
  }
  Machine.launch(S, Kernel, Arguments, E.Stream ? read(S, E.Stream) : Value::integer(0));
}

} // namespace memspace::engine
