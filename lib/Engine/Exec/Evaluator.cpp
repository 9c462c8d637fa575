#include "Engine/Exec/Evaluator.h"

namespace memspace::engine {

using ir::Instruction;
using ir::Opcode;
using ir::Operand;

Value Evaluator::load(const Instruction &I, State &S) {
  Value Loaded, Address;
  if (Value *Register = Stack.registerOf(S, I.Operands[0])) {
    if (Register->Kind == Value::Unknown)
      *Register = Store.unknownNumber(Origin::Input);
    Loaded = *Register;
    Address.Constant = int64_t{Stack.top()->Birth} << 24 | I.Operands[0].Number;
  } else {
    Address = Store.asPointer(Stack.read(S, I.Operands[0]));
    Events.hostAccess(S, Address, I.Size, false, Stack.top()->Function->string(I.Text), I.Flags);
    if (I.has(Instruction::Untracked))
      return {};
    if (Address.isExactPointer() && !I.has(Instruction::Pointer) &&
        Globals.isSetBySignal(Address.Target))
      return Store.unknownNumber(Origin::Input);
    // Other threads change what is volatile.
    if (I.has(Instruction::Volatile) && !I.has(Instruction::Pointer))
      return Store.unknownNumber(Origin::Doubtful);
    Loaded = Store.load(S, Address, I.Size);
  }
  if (!I.has(Instruction::Pointer))
    return Loaded.Kind == Value::Undefined ? Store.unknownNumber(Origin::Doubtful) : Loaded;
  if (Loaded.Target == 0 && Loaded.isUnset())
    Loaded.Target = Store.variableAt(Address);
  return Loaded;
}

void Evaluator::storePointer(State &S, Value Address, Value Pointer) {
  if (!Stack.kernel())
    Inferred.noteAssignment(Pointer);
  if (!Stack.kernel() && Pointer.isPointer() && Address.isPointer() &&
      Store.info(Address.Target).IsDeviceVariable)
    Store.edit(S, Address.Target).Flags |= Object::SetOnHostOnly;
  Store.store(S, Address, sizeof(uint64_t), Pointer);
}

void Evaluator::store(const Instruction &I, State &S) {
  Value Stored = Stack.read(S, I.Operands[1]);
  if (Value *Register = Stack.registerOf(S, I.Operands[0]))
    return Store.drop(S, std::exchange(*Register, Stored), true);
  Value Address = Store.asPointer(Stack.read(S, I.Operands[0]));
  Events.hostAccess(S, Address, I.Size, true, Stack.top()->Function->string(I.Text), I.Flags);
  if (I.has(Instruction::Untracked))
    return;
  if (Stored.Kind == Value::Unknown)
    Stored = Store.unknownNumber(I.has(Instruction::Pointer) ? Origin::Doubtful : Origin::Input);
  if (!I.has(Instruction::Pointer) || I.Size != sizeof(uint64_t))
    return Store.store(S, Address, I.Size, Stored);
  if (Stored.isPointer() && Store.info(Stored.Target).FromGpuCall &&
      !Store.get(S, Stored.Target).Adopted &&
      Stack.top()->Function->has(ir::Function::SmartPointer))
    Store.edit(S, Stored.Target).Adopted = Stack.here();
  storePointer(S, Address, Stored);
}

void Evaluator::kill(State &S, int64_t Local) {
  if (Value *Register = Stack.registerOf(S, {Operand::LocalAddress, Local})) {
    Store.drop(S, std::exchange(*Register, Value()), false);
  } else if (ObjectId Id = Stack.top()->Locals[Local]) {
    Events.endUse(S, Id);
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

void Evaluator::execute(const Instruction &I, State &S) {
  Value Result;
  switch (I.Op) {
  case Opcode::Move:
    Result = Stack.read(S, I.Operands[0]);
    break;
  case Opcode::Field:
    Result = Math.displace(S, Stack.read(S, I.Operands[0]), Value::integer(I.Size));
    Result.Field = I.Text != 0 ? Stack.top()->Function->Home->Fields.lookup(I.Text) : 0;
    Result.Member += static_cast<uint32_t>(I.Size);
    break;
  case Opcode::Index:
    Result = Math.displace(S, Stack.read(S, I.Operands[0]),
                           Store.Numbers.multiply(Math.number(Stack.read(S, I.Operands[1]), 1),
                                                  Value::integer(I.Size)));
    break;
  case Opcode::Binary:
    Result = Math.binary(I, S, Stack.read(S, I.Operands[0]), Stack.read(S, I.Operands[1]));
    break;
  case Opcode::Narrow:
    Result = Stack.read(S, I.Operands[0]);
    Store.escape(S, Result);
    Result = Result.isPointer() ? Value() : narrow(Result, I.Size, I.has(Instruction::Unsigned));
    break;
  case Opcode::Load:
    Result = load(I, S);
    break;
  case Opcode::Store:
    return store(I, S);
  case Opcode::Copy: {
    Value To = Store.asPointer(Stack.read(S, I.Operands[0])),
          From = Store.asPointer(Stack.read(S, I.Operands[1]));
    Events.hostAccess(S, From, I.Size, false, Stack.top()->Function->string(I.Text), 0);
    Events.hostAccess(S, To, I.Size, true, Stack.top()->Function->string(I.Text),
                      Stack.kernel() ? Instruction::Pointer : 0);
    return Store.copy(S, To, From, I.Size);
  }
  case Opcode::Fill: {
    Value Content = Stack.read(S, I.Operands[1]);
    if (Content.Kind == Value::Unknown)
      Content = Value::filler(Store.stepSymbol(Origin::Doubtful));
    return Store.fill(S, Store.asPointer(Stack.read(S, I.Operands[0])), I.Size, Content);
  }
  case Opcode::Kill:
    for (Operand Ended : I.Operands)
      kill(S, Ended.Number);
    return;
  case Opcode::Havoc:
    return Unknown.havoc(I, S);
  default:
    return;
  }
  S.Registers[Stack.top()->Base + I.Dest] = Result;
}

} // namespace memspace::engine
