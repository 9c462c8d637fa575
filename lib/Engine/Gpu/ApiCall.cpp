#include "Engine/Gpu/ApiCall.h"
#include "Engine/Gpu/ObjectCalls.h"
#include "Engine/Gpu/StreamCalls.h"

namespace memspace::engine {

using model::Verb;

Value ApiCall::read(State &S, const Slot &From) {
  Value Result;
  if (From.Kind == Slot::Constant) {
    Result = Value::integer(From.Number).with(Value::Bytes);
  } else if (From.Kind == Slot::Result) {
    Result = Call.result(S);
  } else if (From.Kind == Slot::Argument) {
    Result = Call.argument(S, From.Number);
  } else if (Value Address = Store.asPointer(Call.argument(S, From.Number));
             From && Address.isPointer()) {
    Address.Constant += From.Offset;
    Result = Store.load(S, Address, From.Kind == Slot::Pointee32 ? 4 : 8);
  }
  return Store.Numbers.simplify(S.Known, Result);
}

void ApiCall::write(State &S, const Slot &To, Value Content) {
  if (To.Kind == Slot::Result) {
    Call.result(S) = Content;
  } else if (To.Kind == Slot::Pointee || To.Kind == Slot::Pointee32) {
    Value Address = Store.asPointer(Call.argument(S, To.Number));
    Address.Constant += To.Offset;
    if (To.Kind == Slot::Pointee32)
      Store.store(S, Address, 4, Content);
    else
      Machine.storePointer(S, Address, Content);
  }
}

Subject ApiCall::subject(State &S, const Slot &From, unsigned Position) {
  bool Passed = From.Kind == Slot::Argument || From.Kind == Slot::Pointee;
  llvm::StringRef Text = Passed ? Call.text(From.Number) : "";
  if (From.Kind == Slot::Pointee)
    Text.consume_front("&");
  Subject Result = Machine.Events.subject(S, read(S, From), Text, Position);
  Result.Argument = From.Kind == Slot::Argument ? Call.description(From.Number) : nullptr;
  return Result;
}

Quantity ApiCall::quantity(State &S, const Slot &From) {
  if (From.Kind != Slot::Argument)
    return {read(S, From), {}, nullptr};
  return {read(S, From), Call.text(From.Number), Call.description(From.Number)};
}

Quantity ApiCall::bytes(const Effect &E, State &S) {
  Quantity Result = quantity(S, E.Bytes);
  if (E.Count) {
    Value Count = read(S, E.Count);
    bool Known = Count.Kind == Value::Integer && Result.Number.Kind == Value::Integer;
    Result = {Known ? Store.Numbers.multiply(Count, Result.Number).with(Value::Bytes) : Value(),
              {},
              nullptr};
  }
  return Result;
}

ObjectId ApiCall::created(llvm::function_ref<ObjectId()> Create) {
  if (CreatedOnPath == Created.size())
    Created.push_back(Create());
  return Created[CreatedOnPath++];
}

Object &ApiCall::createHandle(State &S, const Slot &To, llvm::StringRef Text) {
  ObjectId Id = created([&] {
    ObjectInfo Info;
    Info.Storage = ObjectInfo::Handle;
    Info.Allocator = name();
    Info.Allocated = Machine.Stack.here();
    Info.Text = Text;
    return Store.create(std::move(Info), Space::Unknown,
                        Value::filler(Store.Numbers.fresh(Origin::Doubtful)));
  });
  write(S, To, Value::pointer(Id));
  return Store.edit(S, Id);
}

void ApiCall::output(State &S, size_t Argument, Value Address) {
  const ir::Argument *Passed = Call.description(Argument);
  bool Single = Passed && Passed->PointeeSize != 0 && Passed->has(ir::Argument::AddressOf);
  Address = Store.asPointer(Address);
  Store.forget(S, Address, Single ? Passed->PointeeSize : 0, Origin::Input);
}

/// The numbers behind pointers that no effect names may change.
void ApiCall::forgetOutputs(State &S) {
  if (Model.HasOnlyInputs || Call.Callee->has(ir::Function::Typed) || Model.find(Verb::Launch))
    return;
  for (size_t Index = 0; Index < Call.Count; ++Index) {
    const ir::Argument *Passed = Call.description(Index);
    Value Address = Call.argument(S, Index);
    if (!Passed || !Address.isPointer() || Passed->has(ir::Argument::ReadOnly) ||
        Store.get(S, Address.Target).Kind != Space::Host || Passed->has(ir::Argument::Aggregate))
      continue;
    bool Named = llvm::any_of(Model.Effects, [&](const Effect &E) {
      return E.Action != Verb::Escape && !(Model.IsFallback && E.Action == Verb::Access) &&
             llvm::any_of(std::array{E.To, E.From, E.Pointer, E.Event, E.Stream, E.Function,
                                     E.Pitch, E.Value},
                          [&](const Slot &Each) {
                            return Each && Each.Kind < Slot::Result &&
                                   Each.Number == static_cast<int64_t>(Index);
                          });
    });
    if (!Named)
      Store.forget(S, Address, Passed->has(ir::Argument::AddressOf) ? Passed->PointeeSize : 0,
                   Origin::Input, /*KeepPointers=*/true);
  }
}

void ApiCall::escape(const Effect &E, State &S) {
  Value Pointer = read(S, E.Pointer);
  if (Pointer.Kind == Value::Function)
    Machine.Globals.forget(S, Reach::AllGlobals);
  else if (E.Contents && Pointer.isPointer())
    Store.escapeContents(S, Pointer.Target);
  else if (!E.Borrowed || !Pointer.isPointer() || Store.get(S, Pointer.Target).Kind == Space::Host)
    Store.escape(S, Pointer);
}

model::Effect ApiCall::withSideDecided(Effect E, State &S) {
  if (Value Mode = read(S, E.SideFrom); Mode.is(0) || Mode.is(1))
    E.Side = Mode.is(0) ? model::Side::Cpu : model::Side::Device;
  return E;
}

void ApiCall::runFunctor(const Effect &E, State &S) {
  if (read(S, E.Count).is(0))
    return;
  KernelArgument Object;
  Object.Content = Store.asPointer(read(S, E.Pointer));
  Object.IsAggregate = true;
  Object.Size = read(S, E.Bytes).Constant;
  Object.Text = Call.text(E.Pointer.Number);
  Machine.launch(S, read(S, E.Function), Object, Store.unknownNumber(Origin::Doubtful));
}

void ApiCall::apply(const Effect &E, State &S) {
  switch (E.Action) {
  case Verb::Allocate:
    return allocate(E, S);
  case Verb::Lend:
    return lend(E, S);
  case Verb::CreatePool:
    return createPool(E, S);
  case Verb::Grant:
    if (!read(S, E.DeviceIf).is(1) || !read(S, E.Count).is(1))
      inspect(E, S);
    return;
  case Verb::Release:
    return release(E, S);
  case Verb::Retain:
    if (Value Pointer = Store.asPointer(read(S, E.Pointer)); Pointer.isPointer())
      Store.edit(S, Pointer.Target).Flags |= Object::Retained | Object::Escaped;
    return;
  case Verb::Copy:
    return copy(E, S);
  case Verb::Fill:
    return fill(E, S);
  case Verb::Access:
    return access(E.SideFrom ? withSideDecided(E, S) : E, S);
  case Verb::RunFunctor:
    return runFunctor(E, S);
  case Verb::Escape:
    return escape(E, S);
  case Verb::Output:
    return output(S, E.Pointer.Number, read(S, E.Pointer));
  case Verb::Alias:
    return write(S, E.To, read(S, E.Pointer));
  case Verb::Inspect:
    return inspect(E, S);
  case Verb::Register:
  case Verb::Unregister:
    return changeRegistration(E, S);
  case Verb::DeviceAddress:
  case Verb::SymbolAddress:
    return deviceAddress(E, S);
  case Verb::Thread:
    return;
#define MEMSPACE_VERB(Name, Word, Required, Optional) case Verb::Name:
#include "Model/StreamWords.def"
    return applyStreamVerb(E, S);
#define MEMSPACE_VERB(Name, Word, Required, Optional) case Verb::Name:
#include "Model/ObjectWords.def"
    return ObjectCall(*this, E, S).apply();
  default:
    return applyOpenCL(E, S);
  }
}

void ApiCall::apply() {
  const bool Asks = Model.find(Verb::Query) || Model.find(Verb::Inspect);
  // For a question, failure is as ordinary an answer as success.
  if (Model.ReturnsStatus || Model.StatusTo)
    Status = Store.Numbers.fresh(Asks ? Origin::Input : Origin::Status);
  // A call that takes nothing and does nothing can only pass on an earlier error.
  if (Status != 0 && Call.Count == 0 && Model.Effects.empty())
    Machine.noteErrorQuery(Status);
  for (const auto &Path : Paths) {
    State &S = *Path;
    Value Outcome = S.Failure != 0 && !Asks ? Value::integer(0) : Value::symbol(Status);
    if (Call.Callee->ReturnsTrue)
      Call.result(S) = Value::integer(1);
    else
      Call.result(S) =
          Model.ReturnsStatus
              ? Outcome
              : Store.unknownNumber(Call.Callee->has(ir::Function::Typed) ? Origin::Doubtful
                                                                          : Origin::Input);
    Machine.Leaks.find(S);
    if (Model.IsFallback)
      Machine.forgetForeignReleases(S);
    forgetOutputs(S);
    write(S, Model.StatusTo, Outcome);
  }
  for (const Effect &E : Model.Effects) {
    if (Paths.empty())
      break;
    Created.clear();
    Store.nextStep();
    for (const auto &Path : Paths) {
      CreatedOnPath = 0;
      StreamCall(*this, E, *Path).before();
      apply(E, *Path);
      StreamCall(*this, E, *Path).after();
    }
    Machine.Events.settle(Paths);
    auto Function = [&](State &S) { return read(S, E.Function); };
    auto Argument = [&](State &S) { return read(S, E.Pointer); };
    if (E.Action == Verb::Thread)
      Machine.spawn(Paths, Function, Argument);
    if (E.Action == Verb::Callback) {
      Machine.callBack(Paths, Function, Argument);
      for (const auto &Path : Paths)
        Machine.Streams.endCallback(*Path);
    }
  }
  Machine.Streams.endNode();
}

} // namespace memspace::engine
