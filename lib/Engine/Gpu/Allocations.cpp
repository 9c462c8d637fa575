// Calls that allocate, release, register and map CUDA and host memory.

#include "Engine/Gpu/ApiCall.h"
#include "IR/Limits.h"
#include "Model/Numbers.h"

namespace memspace::engine {

using model::numbers;

/// Flags that are not known may well say that the memory is mapped.
static bool mayBeMapped(Value Flags) {
  return !Flags.isConstant() || (Flags.Constant & numbers().MappedFlag) != 0;
}

static Space spaceOfPool(const Object *Pool) {
  switch (Pool ? Pool->Flags & (Object::DevicePool | Object::HostPool | Object::ManagedPool) : 0) {
  case Object::DevicePool:
    return Space::Device;
  case Object::HostPool:
    return Space::Mapped;
  case Object::ManagedPool:
    return Space::Managed;
  default:
    return Space::Unknown;
  }
}

void ApiCall::createPool(const Effect &E, State &S) {
  Value Type = read(S, E.Flags), Location = read(S, E.Value);
  Object &Pool = createHandle(S, E.To);
  if (Type.is(numbers().ManagedPool))
    Pool.Flags |= Object::ManagedPool;
  else if (Type.is(numbers().PinnedPool) && Location.isConstant())
    Pool.Flags |= Location.is(numbers().PoolOnDevice) ? Object::DevicePool : Object::HostPool;
  else
    Pool.Flags |= Object::DevicePool | Object::HostPool;
}

void ApiCall::lend(const Effect &E, State &S) {
  ObjectId Id = created([&] {
    ObjectInfo Info;
    Info.Api = Model.Api;
    Info.Allocator = name();
    Info.Family = E.Family;
    Info.Allocated = Machine.Stack.here();
    return Store.create(std::move(Info), E.Space,
                        Value::filler(Store.Numbers.fresh(Origin::Input)));
  });
  Store.edit(S, Id).Flags |= Object::Escaped;
  write(S, E.To, Value::pointer(Id).with(Value::Weak));
}

/// Gives a new block its space, its device and its context.
void ApiCall::place(const Effect &E, State &S, ObjectId Id) {
  Queues Pending(Store, S);
  Space Kind = E.Space;
  if (E.Pool) {
    Value Pool = read(S, E.Pool);
    bool IsKnown = Pending.handle(Pool) != 0;
    Kind = spaceOfPool(IsKnown ? &Store.get(S, Pool.Target) : nullptr);
  }
  const Lane Stream = E.Stream ? stream(E, S) : Pending.legacy();
  Value Device = E.Pool ? Value() : Pending.deviceOf(Stream);
  bool ByDefault = Stream.Kind == Lane::Handle ? Store.get(S, Stream.Id).DeviceByDefault
                                               : S.thread().DeviceByDefault;
  Object &Block = Store.edit(S, Id);
  Block.placeIn(Kind);
  Block.Device = Device;
  Block.DeviceByDefault = ByDefault;
  Block.Context = S.thread().Contexts.empty() ? Thread::UnknownContext : S.thread().Contexts.back();
}

void ApiCall::allocate(const Effect &E, State &S) {
  if (Model.IsGpuCall)
    Machine.Leaks.confirm(S);
  Quantity Bytes = bytes(E, S);
  const ir::Argument *Receiver =
      E.To.Kind == Slot::Pointee ? Call.description(E.To.Number) : nullptr;
  ObjectId Id = created([&] {
    ObjectInfo Info;
    Info.Api = Model.Api;
    Info.FromGpuCall = Model.IsGpuCall && E.Space != Space::Host;
    Info.IsPooled = static_cast<bool>(E.Stream);
    Info.Allocator = name();
    Info.Family = E.Family;
    Info.Allocated = Machine.Stack.here();
    Info.SizeText = Bytes.Text;
    if (Receiver) {
      Info.Name = Call.text(E.To.Number);
      Info.Name.consume_front("&");
      Info.ElementSize = Receiver->InnerSize;
    }
    return Store.create(std::move(Info), E.Space,
                        Value::filler(Store.Numbers.fresh(Origin::Input)));
  });
  Value Size = Bytes.Number;
  if (E.Pitch) {
    Value Pitch = Store.Numbers.pitchFor(read(S, E.Bytes)), Rows = read(S, E.Count);
    write(S, E.Pitch, Pitch);
    Size = Rows.Kind == Value::Integer ? Store.Numbers.multiply(Rows, Pitch).with(Value::Bytes)
                                       : Value();
  }
  place(E, S, Id);
  Object &Block = Store.edit(S, Id);
  Block.Status = Life::Live;
  Block.Size = Size;
  Block.LastCall = Status;
  if (E.Zeroed)
    Block.Background = Value::integer(0);
  else if (Model.Api == model::Api::Host && Bytes.Number.isConstant() &&
           Bytes.Number.Constant <= limits::UnsetRecordBytes)
    Block.Background = Value::undefined();
  if (E.Space == Space::Pinned && E.Flags) {
    Value Flags = read(S, E.Flags);
    Block.Flags |= mayBeMapped(Flags) ? Object::Mapped : 0;
    Block.Flags |= Flags.isConstant() && (Flags.Constant & numbers().WriteCombinedFlag) != 0
                       ? Object::WriteCombined
                       : 0;
  }
  if (E.Space == Space::ClBuffer || E.Space == Space::ClShared)
    adoptHostPointer(E, S, Id);

  if (Model.IsGpuCall) {
    Subject Destination;
    if (Receiver)
      Destination = subject(S, {Slot::Argument, E.To.Number, 0}, 1);
    Machine.Watcher.onAllocation(
        {event(S), Machine.Events.subject(S, Value::pointer(Id), Store.info(Id).Name), Destination,
         Bytes});
    if (Receiver)
      announce(E, S, Destination, model::Side::Cpu, true,
               {Value::integer(sizeof(uint64_t)).with(Value::Bytes), {}, nullptr});
  }
  write(S, E.To, Value::pointer(Id));
  // Nothing may keep the result.
  if (E.To.Kind == Slot::Result)
    Store.drop(S, Value::pointer(Id), false);
}

void ApiCall::release(const Effect &E, State &S) {
  Subject Target = subject(S, E.Pointer);
  // Nodes may be added in any order, and this one releases nothing until its graph is launched.
  if (Machine.Streams.buildsNode(S))
    return Store.escape(S, Target.Pointer);
  Release Use{event(S), Target, E.Family, Model.IsGpuCall, static_cast<bool>(E.Stream)};
  Machine.Watcher.onRelease(Use);
  if (!Target.Block)
    return;
  ObjectId Id = Target.Pointer.Target;
  ObjectInfo::StorageType Storage = Target.Info->Storage;
  Target.Info->LastReleased = Store.Numbers.tick();
  // What the program meant to release is not reported as lost too.
  if (!Target.isExact() || (Storage != ObjectInfo::Heap && Storage != ObjectInfo::Foreign))
    return Store.escape(S, Target.Pointer);
  if (!Model.IsGpuCall && S.Gpu.shares(Id))
    announce(E, S, Target, model::Side::Cpu, true, {Target.Block->Size, {}, nullptr});
  if (Target.Block->has(Object::Retained) || Target.Block->Status == Life::Released)
    return;
  // A checking macro may evaluate the call that failed again, to print it.
  if (S.Failure != 0 && Target.Block->LastCall == S.Failure)
    return;

  bool Matches = Storage == ObjectInfo::Foreign
                     ? Model.IsGpuCall && !model::hasRole("counted-family", E.Family)
                     : Target.Info->Family == E.Family;
  // The thread that owns the block may be running at the same time, and stop this one first.
  bool Certain = Matches && Target.Pointer.offset().is(0) &&
                 !Target.Pointer.has(Value::DeviceSide) && Target.Info->Birth > S.thread().Birth;
  if (!Certain)
    Store.escapeContents(S, Id);
  const llvm::SmallVector<Value> Held = Store.get(S, Id).pointers();
  Object &Block = Store.edit(S, Id);
  Block.Status = Certain ? Life::Released : Life::Uncertain;
  Block.Flags &= ~Object::Registered;
  Block.ReleasedAt = Store.Numbers.tick();
  Block.Changed = Machine.Stack.here();
  Block.LastCall = Status;
  if (Certain) {
    Block.Cells.clear();
    Block.Loose.clear();
    Block.Background = Value::filler(Store.stepSymbol(Origin::Doubtful));
  }
  for (Value Pointer : Held)
    Store.drop(S, Pointer, false);
  Queues(Store, S).dropUsesOf(Id);
  if (Block.Kind == Space::ClBuffer)
    for (auto &[Other, Mapping] : S.Objects)
      if (Mapping->Related == Id) {
        Object &Edited = Store.edit(S, Other);
        Edited.Related = 0;
        if (Edited.Kind == Space::ClMapping && Edited.Status == Life::Live) {
          Edited.Status = Life::Orphaned;
          Edited.Changed = Machine.Stack.here();
        }
      }
}

void ApiCall::changeRegistration(const Effect &E, State &S) {
  bool Registers = E.Action == model::Verb::Register;
  Subject Target = subject(S, E.Pointer);
  Quantity Bytes = bytes(E, S);
  Machine.Watcher.onMappingChange(
      {event(S), Registers ? MappingChange::Register : MappingChange::Unregister, Target, Bytes});
  if (Target.space() != Space::Host)
    return;
  ObjectId Id = Target.Pointer.Target;
  bool WasRegistered = Target.Block->has(Object::Registered);
  // It was the address of the pointer, or one that stands for several blocks.
  if (!Registers && !WasRegistered)
    for (const Value Meant : Target.Block->pointers())
      Store.edit(S, Meant.Target).Flags |= Object::MaybeRegistered;
  if (!Target.isExact())
    for (auto &[Other, Block] : S.Objects)
      if (Block->Kind == Space::Host && Block->has(Object::Escaped))
        Store.edit(S, Other).Flags |= Object::MaybeRegistered;
  Object &Block = Store.edit(S, Id);
  bool AnotherPart = WasRegistered && Block.RegisteredAt != Target.Pointer.offset();
  if (AnotherPart || !Target.isExact())
    Block.Flags |= Object::MaybeRegistered;
  Block.Flags &= ~(Object::Registered | Object::Mapped);
  if (Registers) {
    Block.Flags |= Object::Registered | (mayBeMapped(read(S, E.Flags)) ? Object::Mapped : 0);
    Block.RegisteredAt = Target.Pointer.offset();
  }
  Block.Changed = Machine.Stack.here();
  Block.LastCall = Status;
}

void ApiCall::deviceAddress(const Effect &E, State &S) {
  Subject Target = subject(S, E.Pointer);
  bool Valid =
      Target.Info && Target.Info->Storage == ObjectInfo::Global && Target.space() != Space::Host;
  if (E.Action == model::Verb::DeviceAddress) {
    Machine.Watcher.onMappingChange({event(S), MappingChange::DeviceAddress, Target, {}});
    Valid = Target.Block && Target.Block->isPageLocked();
    if (Valid)
      Store.edit(S, Target.Pointer.Target).Flags |= Object::Mapped;
  }
  Target.Pointer.Field = 0;
  write(S, E.To,
        Valid ? Target.Pointer.with(Value::DeviceSide) : Store.unknownNumber(Origin::Doubtful));
}

/// A program that asks where a pointer points is ready for any answer.
void ApiCall::inspect(const Effect &E, State &S) {
  Value Pointer = read(S, E.Pointer);
  if (!Pointer.isPointer())
    return;
  Store.escape(S, Pointer);
  Object &Block = Store.edit(S, Pointer.Target);
  Block.Kind = Space::Unknown;
  Block.Status = Life::Uncertain;
  Block.Flags &= ~(Object::Registered | Object::WriteCombined);
}

} // namespace memspace::engine
