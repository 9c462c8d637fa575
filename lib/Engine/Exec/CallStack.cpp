#include "Engine/Exec/CallStack.h"
#include "Engine/Exec/Globals.h"

namespace memspace::engine {

using ir::Operand;

void CallStack::push(Frame &Added, const Invocation &Call, const Layout &Shape,
                     KernelTrace *Kernel) {
  const Routine &Function = *Call.Callee;
  assert(Function.isInterpreted() && "only a body can be run");
  Added.Function = &Function;
  Added.Shape = &Shape;
  Added.Call = Call;
  Added.Base = Call.First + 2 + Call.Count;
  Added.Current = &Function.Code->Blocks.front().Instructions.front();
  Added.Birth = Store.Numbers.tick();
  Added.UserDepth = Function.isSystem() ? 0 : 1;
  Added.Locals.resize(Function.Code->Locals.size());
  Added.Waiting.resize(Function.Code->Blocks.size());
  Added.Earlier = Earlier;
  Added.Caller = OuterCaller;
  if (Top) {
    Added.Parent = Top;
    Added.Caller = here();
    Added.Kernel = Kernel ? Kernel : Top->Kernel;
    Added.Depth = Top->Depth + 1;
    Added.UserDepth += Top->UserDepth;
    Added.OuterLoops = Kernel ? 0 : Top->loopDepth();
    // A call that has not been made before is new, however often its callee has run.
    Added.Earlier = Top->IsMuted ? Top->Earlier : nullptr;
  }
  Top = &Added;
}

unsigned CallStack::timesActive(const Routine &Function) const {
  unsigned Active = 0;
  for (const Frame *Each = Top; Each; Each = Each->Parent)
    Active += Each->Function == &Function ? 1 : 0;
  return Active;
}

bool CallStack::isTemporary(size_t Register) const {
  for (const Frame *Each = Top; Each; Each = Each->Parent)
    if (Register >= Each->Base)
      return Register - Each->Base < Each->Function->Code->Registers ||
             Register - Each->Base >= Each->Shape->Registers;
  return false;
}

const Site *CallStack::here() {
  if (Detour)
    return Detour;
  if (Top && (!LastSite || LastSite->At != Top->Current || LastSite->Caller != Top->Caller))
    LastSite = makeSite({Top->Function, Top->Current, Top->Caller, Store.Numbers.now()});
  return LastSite;
}

ObjectId CallStack::local(int64_t Index) {
  ObjectId &Id = Top->Locals[Index];
  if (Id == 0) {
    const ir::Local &Declared = Top->Function->Code->Locals[Index];
    ObjectInfo Info;
    Info.Storage = ObjectInfo::Stack;
    Info.Name = Top->Function->string(Declared.Name);
    Info.Home = Top->Function->Home;
    Info.Declared = Declared.Where;
    Id = Store.create(
        std::move(Info), Space::Host, Value::filler(Store.Numbers.fresh(Origin::Input)),
        Declared.Size > 0 ? Value::integer(Declared.Size).with(Value::Bytes) : Value());
  }
  return Id;
}

Value CallStack::read(const State &S, Operand Source) {
  const Unit &Home = *Top->Function->Home;
  switch (Source.Kind) {
  case Operand::Temporary:
    return S.Registers[Top->Base + Source.Number];
  case Operand::Constant:
    return Value::integer(Source.Number);
  case Operand::ByteCount:
    return Value::integer(Source.Number).with(Value::Bytes);
  case Operand::SizeOfPointer:
    return Value::integer(Source.Number).with(Value::Bytes | Value::PointerSize);
  case Operand::LocalAddress:
    return Value::pointer(local(Source.Number));
  case Operand::GlobalAddress: {
    // The variable is the first thread's. For another thread, it only stands for its own.
    const bool IsAnothers =
        S.Threads.size() > 1 && Home.Module->Globals[Source.Number].has(ir::Global::ThreadLocal);
    return Value::pointer(GlobalVariables::objectOf(Home.Variables[Source.Number]))
        .with((Top->Kernel ? Value::DeviceSide : 0) | (IsAnothers ? Value::Weak : 0));
  }
  case Operand::FunctionAddress:
    return {Value::Function, 0, 0, Home.Routines[Source.Number], 0, 0, 0};
  case Operand::DynamicType:
    return {Value::Class, 0, 0, static_cast<uint32_t>(Home.FirstClass + Source.Number), 0, 0, 0};
  case Operand::ResultAddress:
    return S.Registers[Top->Call.First + 1];
  case Operand::Undefined:
    return Value::undefined();
  case Operand::Unknown:
    break;
  }
  return {};
}

Value *CallStack::registerOf(State &S, Operand Address) const {
  if (Address.Kind != Operand::LocalAddress)
    return nullptr;
  uint32_t Register = Top->Shape->RegisterOfLocal[Address.Number];
  return Register == Layout::InMemory ? nullptr : &S.Registers[Top->Base + Register];
}

} // namespace memspace::engine
