#include "Frontend/Emitter.h"

namespace memspace::frontend {

using ir::Instruction;
using ir::Opcode;

constexpr ir::BlockId Unbound = UINT32_MAX;

Emitter::Emitter(ir::Function Declaration)
    : Where(Declaration.Where), Result(std::move(Declaration)) {
  for (const ir::Parameter &Parameter : Result.Parameters)
    local(Parameter.Name, Parameter.Flags != 0 ? WordSize : Parameter.Size);
  bind(label());
}

Instruction &Emitter::append(Opcode Op, llvm::ArrayRef<Operand> Operands, int64_t Size) {
  Instruction &Added = Open ? Result.Blocks.back().Instructions.emplace_back() : Dropped;
  Added.Op = Op;
  Added.Where = Where;
  Added.Macro = Macro;
  Added.Size = Size;
  Added.Operands.assign(Operands.begin(), Operands.end());
  return Added;
}

Operand Emitter::define(Instruction &Instruction) {
  Operand Register = temporary();
  Instruction.Dest = static_cast<ir::Register>(Register.Number);
  return Register;
}

Label Emitter::label() {
  BlockOfLabel.push_back(Unbound);
  return {static_cast<uint32_t>(BlockOfLabel.size() - 1)};
}

void Emitter::bind(Label Target) {
  jump(Target);
  BlockOfLabel[Target.Id] = Result.Blocks.size();
  Result.Blocks.emplace_back().LiveRegisters = NextRegister;
  Open = true;
}

void Emitter::jump(Label Target) {
  append(Opcode::Jump, {}).Target = Target.Id;
  Open = false;
}

void Emitter::branch(Operand Condition, Label IfTrue, Label IfFalse, uint8_t Flags) {
  if (isConstant(Condition))
    return jump(Condition.Number != 0 ? IfTrue : IfFalse);
  Instruction &Branch = append(Opcode::Branch, Condition);
  Branch.Target = IfTrue.Id;
  Branch.Otherwise = IfFalse.Id;
  Branch.Flags = Flags;
  Open = false;
}

void Emitter::ret(Operand Value) {
  append(Opcode::Return, Value);
  Open = false;
}

void Emitter::unreachable() {
  append(Opcode::Unreachable, {});
  Open = false;
}

void Emitter::ifThen(Operand Condition, llvm::function_ref<void()> Then,
                     llvm::function_ref<void()> Otherwise) {
  Label Yes = label(), Done = label(), No = Otherwise ? label() : Done;
  branch(Condition, Yes, No);
  uint32_t Mark = registerMark();
  bind(Yes);
  Then();
  releaseRegisters(Mark);
  if (Otherwise) {
    jump(Done);
    bind(No);
    Otherwise();
    releaseRegisters(Mark);
  }
  bind(Done);
}

void Emitter::forEach(Operand Begin, Operand End, int64_t Stride,
                      llvm::function_ref<void(Operand)> Body) {
  Operand Cursor = local(0, WordSize);
  storeWord(Cursor, 0, Begin);
  Label Test = label(), Turn = label(), Done = label();
  uint32_t Mark = registerMark();
  bind(Test);
  Operand Element = loadWord(Cursor);
  branch(binary(ir::Operator::NotEqual, Element, End), Turn, Done, Instruction::LoopTest);
  bind(Turn);
  Body(Element);
  storeWord(Cursor, 0, field(Element, Stride));
  jump(Test);
  releaseRegisters(Mark);
  bind(Done);
  kill(Cursor);
}

Operand Emitter::local(ir::StringId Name, int64_t Size) {
  Result.Locals.push_back({Name, Size, Where});
  return {Operand::LocalAddress, static_cast<int64_t>(Result.Locals.size() - 1)};
}

Operand Emitter::temporary() {
  Result.Registers = std::max(Result.Registers, NextRegister + 1);
  return {Operand::Temporary, NextRegister++};
}

void Emitter::move(Operand Temporary, Operand Value) {
  append(Opcode::Move, Value).Dest = static_cast<ir::Register>(Temporary.Number);
}

Operand Emitter::field(Operand Base, int64_t Offset, ir::StringId Name) {
  if ((Offset == 0 && Name == 0) || Base.Kind == Operand::Unknown)
    return Base;
  Instruction &Field = append(Opcode::Field, Base, Offset);
  Field.Text = Name;
  return define(Field);
}

Operand Emitter::index(Operand Base, Operand Index, int64_t Stride) {
  return define(append(Opcode::Index, {Base, Index}, Stride));
}

Operand Emitter::binary(ir::Operator Operation, Operand Left, Operand Right, uint8_t Flags) {
  Instruction &Binary = append(Opcode::Binary, {Left, Right});
  Binary.Operation = Operation;
  Binary.Flags = Flags;
  return define(Binary);
}

Operand Emitter::distance(Operand From, Operand To, int64_t Stride) {
  return binary(ir::Operator::Divide, binary(ir::Operator::Subtract, To, From),
                {Operand::ByteCount, Stride});
}

Operand Emitter::narrow(Operand Value, int64_t Size, bool Unsigned) {
  bool FitsEveryType = isConstant(Value) && Value.Number >= 0 && Value.Number <= INT8_MAX;
  if (Value.Kind == Operand::Unknown || FitsEveryType || Size <= 0 || Size >= WordSize)
    return Value;
  Instruction &Narrow = append(Opcode::Narrow, Value, Size);
  Narrow.Flags = Unsigned ? Instruction::Unsigned : 0;
  return define(Narrow);
}

Operand Emitter::load(Operand Address, int64_t Size, uint8_t Flags, ir::StringId Text) {
  bool Untracked = (Flags & Instruction::Untracked) != 0;
  if (Untracked && Address.Kind == Operand::LocalAddress)
    return unknown();
  Instruction &Load = append(Opcode::Load, Address, Size);
  Load.Flags = Flags;
  Load.Text = Text;
  Operand Loaded = define(Load);
  return Untracked ? unknown() : Loaded;
}

void Emitter::store(Operand Address, Operand Value, int64_t Size, uint8_t Flags,
                    ir::StringId Text) {
  if ((Flags & Instruction::Untracked) != 0 && Address.Kind == Operand::LocalAddress)
    return;
  Instruction &Store = append(Opcode::Store, {Address, Value}, Size);
  Store.Flags = Flags;
  Store.Text = Text;
}

Operand Emitter::loadWord(Operand Base, int64_t Offset) {
  return load(field(Base, Offset), WordSize, Instruction::Pointer);
}

void Emitter::storeWord(Operand Base, int64_t Offset, Operand Value) {
  store(field(Base, Offset), Value, WordSize, Instruction::Pointer);
}

void Emitter::copy(Operand To, Operand From, int64_t Size, ir::StringId Text) {
  if (Size > 0)
    append(Opcode::Copy, {To, From}, Size).Text = Text;
}

void Emitter::fill(Operand Address, Operand Value, int64_t Size) {
  if (Size > 0)
    append(Opcode::Fill, {Address, Value}, Size);
}

void Emitter::kill(llvm::ArrayRef<Operand> Locals) {
  if (!Locals.empty())
    append(Opcode::Kill, Locals);
}

void Emitter::havoc(llvm::ArrayRef<Operand> Operands, bool HasErrors) {
  append(Opcode::Havoc, Operands, HasErrors ? 1 : 0);
}

Operand Emitter::call(Opcode Op, Operand Callee, Operand Second, llvm::ArrayRef<Operand> Arguments,
                      ir::CallDetails Details, uint8_t Flags) {
  Details.Arguments.resize(Arguments.size());
  Instruction &Call = append(Op, {Callee, Second}, static_cast<int64_t>(Result.Calls.size()));
  Call.Operands.append(Arguments.begin(), Arguments.end());
  Call.Flags = Flags;
  Result.Calls.push_back(std::move(Details));
  return Op == Opcode::Call ? define(Call) : unknown();
}

ir::Function Emitter::finish() {
  ret();
  // A label that was lost to a parse error leads nowhere.
  if (llvm::is_contained(BlockOfLabel, Unbound)) {
    bind(label());
    unreachable();
    for (ir::BlockId &Block : BlockOfLabel)
      if (Block == Unbound)
        Block = Result.Blocks.size() - 1;
  }
  for (ir::Block &Block : Result.Blocks) {
    Instruction &Last = Block.Instructions.back();
    if (Last.Op == Opcode::Jump || Last.Op == Opcode::Branch)
      Last.Target = BlockOfLabel[Last.Target];
    if (Last.Op == Opcode::Branch)
      Last.Otherwise = BlockOfLabel[Last.Otherwise];
  }
  return std::move(Result);
}

} // namespace memspace::frontend
