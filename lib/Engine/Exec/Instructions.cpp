// The instructions that neither call nor jump.

#include "Engine/Exec/Interpreter.h"
#include "Engine/Gpu/OpenCL.h"
#include "Engine/Gpu/Queues.h"
#include "llvm/Support/MathExtras.h"

namespace memspace::engine {

using ir::Instruction;
using ir::Opcode;
using ir::Operand;

const Site *Interpreter::here() {
  if (Top && (!LastSite || LastSite->At != Top->Current || LastSite->Caller != Top->Caller))
    LastSite = new (Sites) Site{Top->Function, Top->Current, Top->Caller};
  return LastSite;
}

Event Interpreter::event(const State &S, llvm::StringRef Callee) {
  HasEvents = true;
  return {Store, S, *here(), Callee, isMuted()};
}

void Interpreter::settle(States &Paths) {
  if (!std::exchange(HasEvents, false))
    return;
  Watcher.onSettled(Store, Paths);
  for (const auto &Path : Paths)
    Path->NullOperands = 0;
}

Subject Interpreter::subject(State &S, Value Pointer, llvm::StringRef Text, unsigned Position) {
  Subject Result{Store.asPointer(Store.Numbers.simplify(S.Known, Pointer))};
  Result.Text = Text;
  Result.Position = Position;
  if (Result.Pointer.isPointer()) {
    Result.Block = &Store.get(S, Result.Pointer.Target);
    Result.Info = &Store.info(Result.Pointer.Target);
    if (Result.Block->Status == Life::Cancelled)
      Result = {Value(), nullptr, nullptr, Text, nullptr, Position};
  }
  if (Result.Pointer.is(0) || Result.Pointer.Kind == Value::Unknown) {
    S.NullOperands |= Result.Pointer.is(0) ? uint64_t{1} << (Position % 64) : 0;
    HasEvents = true;
  }
  return Result;
}

void Interpreter::announce(State &S, Access Use) {
  const Subject &Target = Use.Target;
  if (Target.Info && !Target.Info->isReliable())
    return;
  Queues Pending(Store, S);
  if (Use.Agent == Access::Host && Target.isExact())
    Use.Conflict = Pending.conflict(Target.Pointer, Use.Bytes.Number, Use.Writes, inLoop());
  if (Target.isExact() && (Target.space() == Space::ClBuffer || Target.Block->Related != 0))
    Use.LiveMapping = liveMappingOf(Store, S, Target.Pointer.Target);
  Watcher.onAccess(Use);
}

/// The size of the elements, if the index runs up to a count for which the block's size allows
/// fewer bytes each.
int64_t Interpreter::countedStride(const State &S, Value Address, int64_t Size) {
  if (!Address.isExactPointer() || Address.Symbol == 0 || Address.Scale < 2 ||
      Address.Scale < Size || Address.Constant != 0 || !Store.info(Address.Target).FromGpuCall)
    return 0;
  Symbols &Numbers = Store.Numbers;
  Value Bytes = Store.get(S, Address.Target).Size, Index = Value::symbol(Address.Symbol);
  if (Bytes.Kind != Value::Integer)
    return 0;
  for (int64_t Allowed : {1, 2, 4}) {
    if (Allowed >= Address.Scale || Bytes.Scale % Allowed != 0 || Bytes.Constant % Allowed != 0 ||
        Bytes.has(Value::Bytes) != (Allowed != 1))
      continue;
    Value Count = Numbers.compute(ir::Operator::Divide, Bytes, Value::integer(Allowed));
    Value Within = Numbers.compute(ir::Operator::Less, Index, Count.offset());
    if (Count.isConstant()
            ? Count.Constant > 1 && Numbers.rangeOf(S.Known, Index).high() == Count.Constant - 1
            : findConstraint(S.Known, Within.Symbol) && Numbers.truth(S.Known, Within) == true)
      return Address.Scale;
  }
  return 0;
}

void Interpreter::hostAccess(State &S, Value Address, int64_t Size, bool Writes,
                             llvm::StringRef Text, uint8_t Flags, llvm::StringRef Callee) {
  if (Kernel)
    return recordUse(S, Address, Size, Writes, Flags);
  if (Address.isPointer()) {
    const Object &Block = Store.get(S, Address.Target);
    bool Plain = Block.Kind == Space::Unknown ? Block.Status == Life::Live
                                              : Block.Kind == Space::Host && Block.Related == 0;
    if (Plain && !Queues(Store, S).uses(Address.Target))
      return;
    // Reading through a volatile pointer is how a host waits for a flag.
    if ((Flags & Instruction::Volatile) != 0)
      S.Queued.clear();
  } else if (!Address.isUnset()) {
    return;
  }
  Access Use{event(S, Callee), subject(S, Address, Text)};
  Use.Reads = !Writes;
  Use.Writes = Writes;
  Use.HoldsPointer = (Flags & Instruction::Pointer) != 0;
  Use.Bytes.Number = Size > 0 ? Value::integer(Size).with(Value::Bytes) : Value();
  Use.CountedStride = countedStride(S, Address, Size);
  announce(S, Use);
}

ObjectId Interpreter::local(int64_t Index) {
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

Value Interpreter::read(const State &S, Operand Source) {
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
  case Operand::GlobalAddress:
    return Value::pointer(Globals[Home.Variables[Source.Number]])
        .with(Kernel ? Value::DeviceSide : 0);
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

Value *Interpreter::registerOf(State &S, Operand Address) const {
  if (Address.Kind != Operand::LocalAddress)
    return nullptr;
  uint32_t Register = Top->Shape->RegisterOfLocal[Address.Number];
  return Register == Layout::InMemory ? nullptr : &S.Registers[Top->Base + Register];
}

uint32_t Interpreter::variableAt(Value Address) {
  return VariableNumbers.try_emplace({Address.Target, Address.Constant}, VariableNumbers.size() + 1)
      .first->second;
}

Value Interpreter::load(const Instruction &I, State &S) {
  Value Loaded, Address;
  if (Value *Register = registerOf(S, I.Operands[0])) {
    if (Register->Kind == Value::Unknown)
      *Register = Store.unknownNumber(Origin::Input);
    Loaded = *Register;
    Address.Constant = int64_t{Top->Birth} << 24 | I.Operands[0].Number;
  } else {
    Address = Store.asPointer(read(S, I.Operands[0]));
    hostAccess(S, Address, I.Size, false, Top->Function->string(I.Text), I.Flags);
    if (I.has(Instruction::Untracked))
      return {};
    if (Address.isExactPointer() && isGlobal(Address.Target) && !I.has(Instruction::Pointer) &&
        Linked.SetBySignal[Address.Target - Globals.front()])
      return Store.unknownNumber(Origin::Input);
    // Other threads change what is volatile.
    if (I.has(Instruction::Volatile) && !I.has(Instruction::Pointer))
      return Store.unknownNumber(Origin::Doubtful);
    Loaded = Store.load(S, Address, I.Size);
  }
  if (!I.has(Instruction::Pointer))
    return Loaded.Kind == Value::Undefined ? Store.unknownNumber(Origin::Doubtful) : Loaded;
  if (Loaded.Target == 0 && Loaded.isUnset())
    Loaded.Target = variableAt(Address);
  return Loaded;
}

void Interpreter::storePointer(State &S, Value Address, Value Pointer) {
  if (!Kernel)
    noteAssignment(Pointer);
  if (!Kernel && Pointer.isPointer() && Address.isPointer() &&
      Store.info(Address.Target).IsDeviceVariable)
    Store.edit(S, Address.Target).Flags |= Object::SetOnHostOnly;
  Store.store(S, Address, sizeof(uint64_t), Pointer);
}

void Interpreter::store(const Instruction &I, State &S) {
  Value Stored = read(S, I.Operands[1]);
  if (I.has(Instruction::Pointer))
    LastWeakRelease = {};
  if (Value *Register = registerOf(S, I.Operands[0]))
    return Store.drop(S, std::exchange(*Register, Stored), true);
  Value Address = Store.asPointer(read(S, I.Operands[0]));
  hostAccess(S, Address, I.Size, true, Top->Function->string(I.Text), I.Flags);
  if (I.has(Instruction::Untracked))
    return;
  if (Stored.Kind == Value::Unknown)
    Stored = Store.unknownNumber(I.has(Instruction::Pointer) ? Origin::Doubtful : Origin::Input);
  if (!I.has(Instruction::Pointer) || I.Size != sizeof(uint64_t))
    return Store.store(S, Address, I.Size, Stored);
  if (Stored.isPointer() && Store.info(Stored.Target).FromGpuCall &&
      !Store.get(S, Stored.Target).Adopted && Top->Function->has(ir::Function::SmartPointer))
    Store.edit(S, Stored.Target).Adopted = here();
  storePointer(S, Address, Stored);
}

void Interpreter::endUse(State &S, ObjectId Id) {
  if (Kernel || !Queues(Store, S).uses(Id))
    return;
  Access Use{event(S), subject(S, Value::pointer(Id), "")};
  Use.Writes = Use.Destroys = true;
  Use.Bytes.Number = Use.Target.Block->Size;
  announce(S, Use);
  llvm::erase_if(S.Queued, [&](const Work &Item) { return Item.Memory == Id; });
}

void Interpreter::kill(State &S, int64_t Local) {
  if (Value *Register = registerOf(S, {Operand::LocalAddress, Local})) {
    Store.drop(S, std::exchange(*Register, Value()), false);
  } else if (ObjectId Id = Top->Locals[Local]) {
    endUse(S, Id);
    Store.erase(S, Id);
  }
}

static Value narrow(Value Source, int64_t Size, bool Unsigned) {
  if (!Source.isConstant())
    return Source;
  auto Bits = static_cast<unsigned>(std::clamp<int64_t>(Size, 1, 8) * 8);
  auto Low = static_cast<uint64_t>(Source.Constant) & llvm::maskTrailingOnes<uint64_t>(Bits);
  Source.Constant = Unsigned ? static_cast<int64_t>(Low) : llvm::SignExtend64(Low, Bits);
  return Source;
}

void Interpreter::execute(const Instruction &I, State &S) {
  Value Result;
  switch (I.Op) {
  case Opcode::Move:
    Result = read(S, I.Operands[0]);
    break;
  case Opcode::Field:
    Result = displace(S, read(S, I.Operands[0]), Value::integer(I.Size));
    Result.Field = I.Text != 0 ? Top->Function->Home->Fields.lookup(I.Text) : 0;
    break;
  case Opcode::Index:
    Result =
        displace(S, read(S, I.Operands[0]),
                 Store.Numbers.multiply(number(read(S, I.Operands[1]), 1), Value::integer(I.Size)));
    break;
  case Opcode::Binary:
    Result = binary(I, S);
    break;
  case Opcode::Narrow:
    Result = read(S, I.Operands[0]);
    Store.escape(S, Result);
    Result = Result.isPointer() ? Value() : narrow(Result, I.Size, I.has(Instruction::Unsigned));
    break;
  case Opcode::Load:
    Result = load(I, S);
    break;
  case Opcode::Store:
    return store(I, S);
  case Opcode::Copy: {
    Value To = Store.asPointer(read(S, I.Operands[0])),
          From = Store.asPointer(read(S, I.Operands[1]));
    hostAccess(S, From, I.Size, false, Top->Function->string(I.Text), 0);
    hostAccess(S, To, I.Size, true, Top->Function->string(I.Text),
               Kernel ? Instruction::Pointer : 0);
    LastWeakRelease = {};
    return Store.copy(S, To, From, I.Size);
  }
  case Opcode::Fill: {
    Value Content = read(S, I.Operands[1]);
    if (Content.Kind == Value::Unknown)
      Content = Value::filler(Store.stepSymbol(Origin::Doubtful));
    return Store.fill(S, Store.asPointer(read(S, I.Operands[0])), I.Size, Content);
  }
  case Opcode::Kill:
    for (Operand Ended : I.Operands)
      kill(S, Ended.Number);
    return;
  case Opcode::Havoc:
    return havoc(I, S);
  default:
    return;
  }
  S.Registers[Top->Base + I.Dest] = Result;
}

} // namespace memspace::engine
