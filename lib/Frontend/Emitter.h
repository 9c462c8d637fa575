// Appends instructions to one IR function.

#ifndef MEMSPACE_FRONTEND_EMITTER_H
#define MEMSPACE_FRONTEND_EMITTER_H

#include "IR/Module.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLFunctionalExtras.h"

namespace memspace::frontend {

using ir::Operand;

/// The width of a pointer in the layouts that the front end makes up.
constexpr int64_t WordSize = 8;
/// A size that reaches the end of any block.
constexpr int64_t RestOfBlock = INT32_MAX;

inline Operand constant(int64_t Number) { return {Operand::Constant, Number}; }
inline Operand unknown() { return {}; }
inline bool isConstant(Operand Value) {
  return Value.Kind == Operand::Constant || Value.Kind == Operand::ByteCount ||
         Value.Kind == Operand::SizeOfPointer;
}

/// A place in the code that can be jumped to before it is reached.
struct Label {
  uint32_t Id = UINT32_MAX;
};

class Emitter {
public:
  explicit Emitter(ir::Function Declaration);

  /// The place that new instructions get.
  ir::Place Where;
  uint32_t Macro = 0;

  Label label();
  /// Starts a block, which the current one falls into.
  void bind(Label Target);
  void jump(Label Target);
  void branch(Operand Condition, Label IfTrue, Label IfFalse, uint8_t Flags = 0);
  void ret(Operand Result = {});
  void unreachable();
  void ifThen(Operand Condition, llvm::function_ref<void()> Then,
              llvm::function_ref<void()> Otherwise = nullptr);
  /// Runs Body with the address of each element from Begin to End.
  void forEach(Operand Begin, Operand End, int64_t Stride, llvm::function_ref<void(Operand)> Body);

  Operand local(ir::StringId Name, int64_t Size);
  Operand temporary();
  uint32_t registerMark() const { return NextRegister; }
  void releaseRegisters(uint32_t Mark) { NextRegister = Mark; }

  void move(Operand Temporary, Operand Value);
  Operand field(Operand Base, int64_t Offset, ir::StringId Name = 0);
  Operand index(Operand Base, Operand Index, int64_t Stride);
  Operand binary(ir::Operator Operation, Operand Left, Operand Right, uint8_t Flags = 0);
  /// In elements of that size.
  Operand distance(Operand From, Operand To, int64_t Stride);
  Operand narrow(Operand Value, int64_t Size, bool Unsigned);
  Operand load(Operand Address, int64_t Size, uint8_t Flags, ir::StringId Text = 0);
  void store(Operand Address, Operand Value, int64_t Size, uint8_t Flags, ir::StringId Text = 0);
  Operand loadWord(Operand Base, int64_t Offset = 0);
  void storeWord(Operand Base, int64_t Offset, Operand Value);
  void copy(Operand To, Operand From, int64_t Size, ir::StringId Text = 0);
  void fill(Operand Address, Operand Value, int64_t Size);
  void kill(llvm::ArrayRef<Operand> Locals);
  void havoc(llvm::ArrayRef<Operand> Operands, bool HasErrors = false);
  /// Second is the address of an aggregate result, or the stream of a launch.
  Operand call(ir::Opcode Op, Operand Callee, Operand Second, llvm::ArrayRef<Operand> Arguments,
               ir::CallDetails Details, uint8_t Flags = 0);

  ir::Function finish();

private:
  ir::Instruction &append(ir::Opcode Op, llvm::ArrayRef<Operand> Operands, int64_t Size = 0);
  Operand define(ir::Instruction &Instruction);

  ir::Function Result;
  std::vector<ir::BlockId> BlockOfLabel;
  ir::Instruction Dropped; ///< Receives what follows a jump and has no label.
  uint32_t NextRegister = 0;
  bool Open = false;
};

} // namespace memspace::frontend

#endif // MEMSPACE_FRONTEND_EMITTER_H
