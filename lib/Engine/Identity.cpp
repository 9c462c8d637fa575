#include "Engine/Identity.h"
#include "IR/Fold.h"
#include "IR/Limits.h"
#include "Model/Operations.h"
#include "llvm/ADT/Hashing.h"

namespace memspace::engine {

using llvm::hash_combine;

static uint64_t hashOf(const flow::Fact &Known) {
  return hash_combine(Known.Level, Known.Example->Space, Known.Example->Family,
                      Known.Bytes.value_or(0));
}

/// Where the instruction leads, or how a test of a template's arguments comes out.
static std::optional<uint64_t> hashChoice(const ir::Instruction &I) {
  const bool IsConstant = llvm::all_of(I.Operands, [](ir::Operand Used) {
    return Used.Kind == ir::Operand::Constant || Used.Kind == ir::Operand::ByteCount;
  });
  if (I.Op == ir::Opcode::Jump || I.Op == ir::Opcode::Branch)
    return hash_combine(I.Target, I.Otherwise,
                        IsConstant && !I.Operands.empty() && I.Operands[0].Number != 0);
  if (I.Op == ir::Opcode::Binary && I.Operation >= ir::Operator::Equal && IsConstant)
    return ir::fold(I.Operation, I.Operands[0].Number, I.Operands[1].Number,
                    I.has(ir::Instruction::Unsigned));
  return std::nullopt;
}

static bool takesMemory(const link::Routine &Callee) {
  return Callee.Model &&
         ((Callee.Traits & link::Allocates) != 0 || model::operationOf(*Callee.Model));
}

/// Covers the template's branches and calls and the kinds of memory that it loads, but its numbers
/// only if it allocates, copies or the like.
uint64_t Identities::outlineOf(const link::Routine &Function, unsigned Depth) {
  const ir::Function &Code = *Function.Code;
  if (!Code.has(ir::Function::Instantiation) || Code.Where.Line == 0 ||
      Depth == limits::ComparedInstantiations)
    return hash(Function, 1);
  if (const auto Found = Outlines.find({Function.Index, Depth}); Found != Outlines.end())
    return Found->second;
  uint64_t Sum = hash_combine(Function.Home->Module->Files[Code.Where.File], Code.Where.Line,
                              Code.Where.Column, Function.Traits);
  for (const ir::Block &Block : Code.Blocks)
    for (const ir::Instruction &I : Block.Instructions) {
      if (const flow::Fact *Fact = Inferred.factAt(I))
        Sum = hash_combine(Sum, I.Where.Line, hashOf(*Fact));
      if (const std::optional<uint64_t> Choice = hashChoice(I))
        Sum = hash_combine(Sum, *Choice);
      const link::Routine *Callee = Linked.calleeOf(Function, I);
      if (I.Op == ir::Opcode::Launch)
        Sum = hash_combine(Sum, I.Where.Line);
      else if (Callee && (Callee->Traits & (link::UsesGpu | link::Allocates)) != 0)
        Sum = hash_combine(Sum, takesMemory(*Callee) ? hash(Function, 1)
                                                     : outlineOf(*Callee, Depth + 1));
    }
  return Outlines[{Function.Index, Depth}] = Sum;
}

uint64_t Identities::hashOperand(const link::Routine &In, ir::Operand Used, unsigned Depth) {
  const ir::Module &Unit = *In.Home->Module;
  switch (Used.Kind) {
  case ir::Operand::FunctionAddress:
    return hash(Linked.Routines[In.Home->Routines[Used.Number]], Depth + 1);
  case ir::Operand::GlobalAddress: {
    const ir::Global &Variable = Unit.Globals[Used.Number];
    return hash_combine(Unit.string(Variable.Name), Variable.Size, Variable.Where.Line);
  }
  case ir::Operand::DynamicType:
    return hash_value(Unit.string(Unit.Classes[Used.Number].Name));
  default:
    return hash_combine(Used.Kind, Used.Number);
  }
}

uint64_t Identities::hash(const link::Routine &Function, unsigned Depth) {
  const ir::Function &Code = *Function.Code;
  if (Code.Where.Line == 0 && Code.isDefined() && Depth == 0)
    return Function.Index;
  uint64_t Sum =
      hash_combine(Function.Name, Code.Where.Line, Code.Where.Column, Code.Blocks.size());
  if (Code.Where.Line != 0)
    Sum = hash_combine(Sum, Function.Home->Module->Files[Code.Where.File]);
  if (!Code.has(ir::Function::Instantiation) && Depth != 0)
    return hash_combine(Sum, Function.string(Code.Symbol));
  if (Depth == limits::ComparedInstantiations)
    return Code.Symbol != 0 ? uint64_t{hash_combine(Sum, Function.string(Code.Symbol))}
                            : Function.Index;
  if (const auto Found = Known.find({Function.Index, Depth}); Found != Known.end())
    return Found->second;

  for (const ir::Block &Block : Code.Blocks)
    for (const ir::Instruction &I : Block.Instructions) {
      Sum = hash_combine(Sum, I.Op, I.Operation, I.Flags, I.Size, I.Target, I.Otherwise,
                         I.Where.Line);
      for (const ir::Operand Used : I.Operands)
        Sum = hash_combine(Sum, hashOperand(Function, Used, Depth));
      if (const flow::Fact *Fact = Inferred.factAt(I))
        Sum = hash_combine(Sum, hashOf(*Fact));
    }
  for (const ir::Local &Variable : Code.Locals)
    Sum = hash_combine(Sum, Variable.Size);
  for (const ir::CallDetails &Call : Code.Calls)
    for (const ir::Argument &Passed : Call.Arguments)
      Sum = hash_combine(Sum, Passed.Flags, Passed.PointeeSize, Passed.InnerSize, Passed.UnitSize);
  return Known[{Function.Index, Depth}] = Sum;
}

} // namespace memspace::engine
