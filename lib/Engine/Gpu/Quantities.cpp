#include "Engine/Gpu/Quantities.h"

namespace memspace::engine {

using ir::Instruction;
using ir::Opcode;
using ir::Operand;

/// The instruction of its block that takes the result of one, passing over conversions.
static const Instruction *userOf(const Instruction &Made) {
  for (const Instruction *Next = &Made + 1; Next->Op < Opcode::Jump; ++Next) {
    if (llvm::any_of(Next->Operands, [&](Operand Each) {
          return Each.Kind == Operand::Temporary && Each.Number == Made.Dest;
        }))
      return Next->Op == Opcode::Narrow ? userOf(*Next) : Next;
    if (Next->Dest == Made.Dest)
      break;
  }
  return nullptr;
}

static bool scales(const Instruction *User) {
  return User && User->Op == Opcode::Binary &&
         (User->Operation == ir::Operator::Multiply || User->Operation == ir::Operator::Divide);
}

bool computesQuantity(const Invocation &Call, const Instruction &At) {
  if (!Call.Callee || !Call.Callee->has(ir::Function::ReturnsInteger) || !Call.Details ||
      Call.Count == 0 || At.Dest == ir::NoRegister ||
      llvm::any_of(Call.Details->Arguments, [](const ir::Argument &Passed) {
        return Passed.has(ir::Argument::Address) || Passed.has(ir::Argument::Aggregate);
      }))
    return false;
  const Instruction *User = userOf(At);
  if (!User || User->Op != Opcode::Store || User->Operands[0].Kind != Operand::LocalAddress)
    return scales(User);
  for (const ir::Block &Block : Call.Caller->Code->Blocks)
    for (const Instruction &I : Block.Instructions)
      if (I.Op == Opcode::Load && I.Operands[0].Kind == Operand::LocalAddress &&
          I.Operands[0].Number == User->Operands[0].Number && scales(userOf(I)))
        return true;
  return false;
}

} // namespace memspace::engine
