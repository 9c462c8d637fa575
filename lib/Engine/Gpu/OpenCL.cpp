// OpenCL's buffers, mappings, kernels and shared virtual memory.

#include "Engine/Gpu/OpenCL.h"
#include "Engine/Gpu/ApiCall.h"
#include "Model/Numbers.h"

namespace memspace::engine {

using model::numbers;
using model::Verb;

namespace {

bool hasBit(Value Flags, int64_t Bit) { return Flags.isConstant() && (Flags.Constant & Bit) != 0; }

llvm::StringRef textOf(const Memory &Store, Value Pointer) {
  return Pointer.isExactPointer() ? Store.info(Pointer.Target).Text : "";
}

} // namespace

ObjectId liveMappingOf(const Memory &Store, const State &S, ObjectId Id) {
  const Object &Block = Store.get(S, Id);
  if (Block.Kind == Space::ClMapping)
    return 0;
  ObjectId Buffer = Block.Kind == Space::ClBuffer ? Id : Block.Related, Found = 0;
  for (const auto &[Other, Mapping] : S.Objects)
    if (Mapping->Kind == Space::ClMapping && Mapping->Related == Buffer &&
        Mapping->Status == Life::Live && !Mapping->has(Object::Exposed) &&
        (Found == 0 || !Mapping->has(Object::ReadOnly)))
      Found = Other;
  return Store.get(S, Buffer).has(Object::Exposed) ? 0 : Found;
}

void ApiCall::adoptHostPointer(const Effect &E, State &S, ObjectId Buffer) {
  Value Flags = read(S, E.Flags);
  Object &Block = Store.edit(S, Buffer);
  Block.Flags |= hasBit(Flags, numbers().WriteOnlyFlag) ? Object::WriteOnly : 0;
  Block.Flags |= hasBit(Flags, numbers().ReadOnlyFlag) ? Object::ReadOnly : 0;
  Block.Flags |=
      !Flags.isConstant() || hasBit(Flags, numbers().FineGrainFlag) ? Object::Coherent : 0;
  Subject Host = subject(S, E.Pointer, 2);
  if (hasBit(Flags, numbers().CopyHostFlag | numbers().UseHostFlag))
    announce(E, S, Host, model::Side::Any, false, bytes(E, S));
  if (hasBit(Flags, numbers().UseHostFlag) && Host.isExact() && Host.space() == Space::Host &&
      Host.Pointer.offset().is(0) && Host.Block->Size == bytes(E, S).Number)
    Store.edit(S, Host.Pointer.Target).Related = Buffer;
}

void ApiCall::mapBuffer(const Effect &E, State &S) {
  Subject Buffer = subject(S, E.From);
  Value Bytes = read(S, E.Bytes);
  if (Buffer.Block && Buffer.Block->Status != Life::Live)
    announce(E, S, Buffer, model::Side::Any, false, {});
  ObjectId Id = created([&] {
    ObjectInfo Info;
    Info.FromGpuCall = true;
    Info.Allocator = name();
    Info.Family = E.Family;
    Info.Allocated = Machine.Stack.here();
    return Store.create(std::move(Info), Space::ClMapping,
                        Value::filler(Store.Numbers.fresh(Origin::Input)));
  });
  bool Whole = Buffer.isExact() && read(S, E.Value).is(0) &&
               Bytes == Store.get(S, Buffer.Pointer.Target).Size;
  Object &Mapping = Store.edit(S, Id);
  Mapping.Status = Life::Live;
  Mapping.LastCall = Status;
  Mapping.Size = Bytes;
  Mapping.Related = Buffer.isExact() ? Buffer.Pointer.Target : 0;
  Mapping.Flags |= (read(S, E.Flags).is(numbers().MapForReading) ? Object::ReadOnly : 0) |
                   (Whole ? 0 : Object::Partial);
  write(S, E.To, Value::pointer(Id));
  const Lane Stream = stream(E, S);
  Task Does = task(Task::Transfer);
  addUse(S, Does, Machine.Events.subject(S, Value::pointer(Id), ""), Bytes, true);
  finish(S, Stream, std::move(Does), blocks(E, S), false);
  recordNewEvent(E, S, Stream);
}

void ApiCall::unmapBuffer(const Effect &E, State &S) {
  Subject Target = subject(S, E.Pointer);
  Value Buffer = read(S, E.From);
  ObjectId Owner = Buffer.isExactPointer() && !Store.isForeign(Buffer) ? Buffer.Target : 0;
  Machine.Watcher.onMappingChange({event(S), MappingChange::Unmap, Target, {}, Owner});
  bool Exact =
      Target.isExact() && Target.space() == Space::ClMapping && Target.Pointer.offset().is(0);
  for (auto &[Id, Mapping] : S.Objects)
    if (Mapping->Kind == Space::ClMapping && Mapping->Status == Life::Live &&
        (Exact ? Id == Target.Pointer.Target : Owner == 0 || Mapping->Related == Owner)) {
      Object &Edited = Store.edit(S, Id);
      Edited.Status = Exact ? Life::Released : Life::Uncertain;
      Edited.Changed = Machine.Stack.here();
      Edited.LastCall = Status;
    }
}

/// A kernel's object holds its program and then its arguments, a word each.
void ApiCall::launchOpenCL(const Effect &E, State &S) {
  Value Kernel = read(S, E.Function);
  const Lane Stream = stream(E, S);
  if (Queues(Store, S).handle(Kernel) != 0) {
    llvm::StringRef Name = textOf(Store, Kernel),
                    Source = textOf(Store, Store.load(S, Kernel, PointerBytes));
    Task Does = Machine.Streams.task(Task::Kernel, Name, Model.Api);
    for (const Cell &Each : std::vector(Store.get(S, Kernel.Target).Cells)) {
      Subject Target = Machine.Events.subject(S, Each.Content, "", Each.Offset / PointerBytes);
      if (Target.space() < Space::ClBuffer)
        continue;
      Access Use{Machine.Events.event(S, Name), Target, Access::Kernel};
      Use.Reads = !Target.Block->has(Object::WriteOnly);
      Use.Writes = !Use.Reads || kernelWrites(Source, Name, Each.Offset / PointerBytes - 1);
      Use.ByGpuCall = true;
      Machine.Events.announce(S, Use);
      if (Target.space() == Space::ClShared)
        addUse(S, Does, Target, {}, Use.Writes);
    }
    Machine.Streams.submit(S, Stream, std::move(Does));
  }
  recordNewEvent(E, S, Stream);
}

void ApiCall::applyOpenCL(const Effect &E, State &S) {
  switch (E.Action) {
  case Verb::ClCreateQueue:
    // Waits on an out-of-order queue are taken to cover as much as on an in-order one.
    createHandle(S, E.To).Flags |= Object::Stream | Object::NonBlocking;
    return;
  case Verb::ClCreateProgram:
    createHandle(S, E.To, textOf(Store, Store.load(S, read(S, E.Pointer), PointerBytes)));
    return;
  case Verb::ClCreateKernel:
    createHandle(S, E.To, textOf(Store, read(S, E.Pointer)));
    return Store.store(S, Value::pointer(Created.front()), PointerBytes, read(S, E.From));
  case Verb::ClSetArgument: {
    Value Kernel = read(S, E.Function), Index = read(S, E.Value), Argument = read(S, E.Pointer);
    if (Queues(Store, S).handle(Kernel) == 0)
      return;
    if (!Index.isConstant() || Index.Constant < 0 || Index.Constant > INT16_MAX)
      return Store.forget(S, Kernel, 0, Origin::Doubtful);
    return Store.store(S, Kernel.withOffset(Value::integer((Index.Constant + 1) * PointerBytes)),
                       PointerBytes, Argument.isPointer() ? Argument : Value::integer(0));
  }
  case Verb::ClLaunch:
    return launchOpenCL(E, S);
  case Verb::ClMap:
    return mapBuffer(E, S);
  case Verb::ClUnmap:
    return unmapBuffer(E, S);
  default: {
    Subject Target = subject(S, E.Pointer);
    if (blocks(E, S))
      Queues(Store, S).wait(stream(E, S));
    if (Target.space() != Space::ClShared)
      return;
    Object &Block = Store.edit(S, Target.Pointer.Target);
    // Regions that are mapped one by one are not told apart.
    if (!Target.isExact() || !Target.Pointer.offset().is(0) ||
        (E.Action == Verb::ClMapShared && Block.has(Object::Mapped)))
      Block.Flags |= Object::Coherent;
    Block.Flags = E.Action == Verb::ClMapShared ? Block.Flags | Object::Mapped
                                                : Block.Flags & ~Object::Mapped;
    Block.Changed = Machine.Stack.here();
  }
  }
}

} // namespace memspace::engine
