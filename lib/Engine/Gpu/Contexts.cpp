// Each thread's current device and context.

#include "Engine/Gpu/ApiCall.h"
#include "Model/Numbers.h"

namespace memspace::engine {

using model::Verb;

/// Ends the memory that Belongs says is part of a context that has gone.
void ApiCall::orphan(State &S, llvm::function_ref<std::optional<bool>(const Object &)> Belongs) {
  for (auto &[Id, Block] : S.Objects) {
    if (Block->has(Object::Registered))
      Store.edit(S, Id).doubtRegistration();
    // A pool belongs to its device, and outlives every context.
    if (!Store.info(Id).FromGpuCall || Store.info(Id).IsPooled || Block->Status != Life::Live ||
        Block->Kind >= Space::ClBuffer)
      continue;
    std::optional<bool> Gone = Belongs(*Block);
    if (Gone == false)
      continue;
    Object &Edited = Store.edit(S, Id);
    Edited.Status = Gone && S.Threads.size() == 1 ? Life::Orphaned : Life::Uncertain;
    Edited.Changed = Machine.Stack.here();
  }
}

void ApiCall::changeDevice(const Effect &E, State &S) {
  Thread &Current = S.thread();
  Value Given = read(S, E.Value);
  switch (E.Action) {
  case Verb::SetDevice:
    Current.Device = Given.Kind == Value::Integer ? Given.offset() : Value();
    Current.DeviceByDefault = false;
    if (Given.Kind == Value::Integer && Given.Symbol != 0)
      if (Value Negative = Store.Numbers.compute(ir::Operator::Less, Given, Value::integer(0));
          Negative.Symbol != 0)
        Store.Numbers.assume(S.Known, Negative, false);
    if (!Current.Contexts.empty())
      Current.Contexts.back() = Thread::PrimaryContext;
    return;
  case Verb::GetDevice:
    return write(S, E.To,
                 Current.Device.Kind == Value::Integer ? Current.Device
                                                       : Store.unknownNumber(Origin::Doubtful));
  case Verb::GetAttribute:
    S.PageableAccess |=
        Given.is(model::numbers().PageableAccess) || Given.is(model::numbers().HostPageTables);
    return write(S, E.To, Store.unknownNumber(Origin::Input));
  case Verb::DeviceHandle:
    return write(S, E.To,
                 Given.Kind == Value::Integer ? Given : Store.unknownNumber(Origin::Doubtful));
  case Verb::EnablePeer:
    S.PeerAccess = true;
    return;
  default:
    return orphan(S, [&](const Object &Block) -> std::optional<bool> {
      if (Block.Context == Thread::PrimaryContext && Block.Device.Kind == Value::Integer &&
          Block.Device == Current.Device)
        return true;
      if (Block.Device.isConstant() && Current.Device.isConstant() &&
          Block.Device != Current.Device)
        return false;
      return std::nullopt;
    });
  }
}

void ApiCall::changeContext(const Effect &E, State &S) {
  Thread &Current = S.thread();
  Value Given = read(S, E.Value);
  ObjectId Named = Queues(Store, S).handle(Given);
  // A primary context is the runtime's own, whichever handle names it.
  auto Push = [&](ObjectId Context) {
    const Object *Handle = Context != Thread::UnknownContext ? &Store.get(S, Context) : nullptr;
    Current.Contexts.push_back(Handle && Handle->has(Object::Retained) ? Thread::PrimaryContext
                                                                       : Context);
    Current.Device = Handle ? Handle->Device : Value();
    Current.DeviceByDefault = false;
  };
  auto Pop = [&] {
    if (Current.Contexts.empty() || Current.Contexts.back() == Thread::UnknownContext)
      return;
    Current.Contexts.pop_back();
    Current.Device = {};
  };
  auto Top = [&] {
    if (Current.Contexts.empty())
      return Value::integer(0);
    ObjectId Context = Current.Contexts.back();
    bool IsHandle = Context != Thread::UnknownContext && Context != Thread::PrimaryContext;
    return IsHandle ? Value::pointer(Context) : Store.unknownNumber(Origin::Doubtful);
  };
  switch (E.Action) {
  case Verb::CreateContext:
  case Verb::PrimaryContext: {
    Object &Context = createHandle(S, E.To);
    Context.Device = Given.Kind == Value::Integer ? Given.offset() : Value();
    if (E.Action == Verb::PrimaryContext)
      Context.Flags |= Object::Retained;
    else
      Push(Created.front());
    return;
  }
  case Verb::SetContext:
    Pop();
    if (!Given.is(0))
      Push(Named);
    return;
  case Verb::PushContext:
    return Push(Named);
  case Verb::PopContext:
    write(S, E.To, Top());
    return Pop();
  case Verb::GetContext:
    return write(S, E.To, Top());
  case Verb::DestroyContext:
    if (Given.is(0))
      return;
    // What is current afterwards is left open, so that one mistake gives one finding.
    Current.Contexts = {Thread::UnknownContext};
    return orphan(S, [&](const Object &Block) -> std::optional<bool> {
      if (Named == Thread::UnknownContext || Block.Context == Thread::UnknownContext)
        return std::nullopt;
      return Block.Context == Named;
    });
  case Verb::NeedContext:
    // A stream that was created brings its own context.
    if (Current.Contexts.empty() && llvm::all_of(Model.Effects, [&](const Effect &Other) {
          return !Other.Stream || read(S, Other.Stream).isConstant();
        })) {
      Machine.Watcher.onMissingContext(event(S));
      Current.Contexts.push_back(Thread::UnknownContext);
    }
    return;
  default:
    Current.ensureContext();
  }
}

} // namespace memspace::engine
