// Finds the uses of its parameters that every call of a function makes.

#include "Engine/Summary/Summary.h"
#include "llvm/ADT/BitVector.h"

namespace memspace::engine {

using ir::Instruction;
using ir::Opcode;
using ir::Operand;

namespace {

class DemandFinder {
public:
  DemandFinder(const link::Program &Linked, const Routine &Function, const link::Layout &Shape,
               SummaryLookup Callees)
      : Linked(Linked), Function(Function), Shape(Shape), Callees(Callees),
        Unused(Function.Code->Parameters.size(), true), Holds(Function.Code->Registers) {}

  llvm::SmallVector<Demand, 0> run() {
    for (std::optional<ir::BlockId> Id = 0; Id; Id = certainSuccessor(*Id))
      for (const Instruction &I : Function.Code->Blocks[*Id].Instructions)
        if (!trace(I))
          return std::move(Found);
    return std::move(Found);
  }

private:
  struct Held {
    uint32_t Parameter = 0;
    bool IsDisplaced = false;
  };

  std::optional<ir::BlockId> certainSuccessor(ir::BlockId Id) const {
    const Instruction &Last = Function.Code->Blocks[Id].Instructions.back();
    return Last.Op == Opcode::Jump && Last.Target > Id ? std::optional(Last.Target) : std::nullopt;
  }

  std::optional<Held> read(Operand Source) const {
    return Source.Kind == Operand::Temporary ? Holds[Source.Number] : std::nullopt;
  }

  bool isParameter(Operand Address) const {
    return Address.Kind == Operand::LocalAddress && Address.Number < Unused.size() &&
           Shape.RegisterOfLocal[Address.Number] != link::Layout::InMemory;
  }

  static bool releases(const Routine &Callee, uint32_t Position) {
    return Callee.Model && llvm::any_of(Callee.Model->Effects, [&](const model::Effect &E) {
             return E.Action == model::Verb::Release && E.Pointer.Kind == model::Slot::Argument &&
                    E.Pointer.Number == Position;
           });
  }

  void use(const Instruction &I, size_t OperandIndex, Held Pointer) {
    if (!Unused.test(Pointer.Parameter))
      return;
    Unused.reset(Pointer.Parameter);
    if ((I.Op == Opcode::Load || I.Op == Opcode::Store) && OperandIndex == 0)
      return Found.push_back({Pointer.Parameter, &I});
    const Routine *Callee = Linked.calleeOf(Function, I);
    if (I.Op != Opcode::Call || !Callee || I.has(Instruction::Virtual) ||
        OperandIndex < ir::FirstArgument || Pointer.IsDisplaced)
      return;
    const uint32_t Position = OperandIndex - ir::FirstArgument;
    if (releases(*Callee, Position))
      Found.push_back({Pointer.Parameter, &I, nullptr, Position});
    else if (Callee->isInterpreted() && Callees(*Callee).demandOn(Position))
      Found.push_back({Pointer.Parameter, &I, Callee, Position});
  }

  /// Returns whether the next instruction is certain to run.
  bool trace(const Instruction &I) {
    std::optional<Held> Result;
    if (I.Op == Opcode::Load && isParameter(I.Operands[0])) {
      Result = Held{static_cast<uint32_t>(I.Operands[0].Number)};
    } else if (I.Op == Opcode::Move || I.Op == Opcode::Field || I.Op == Opcode::Index) {
      if ((Result = read(I.Operands[0])))
        Result->IsDisplaced |= I.Op != Opcode::Move;
    } else {
      for (auto [Index, Used] : llvm::enumerate(I.Operands))
        if (const std::optional<Held> Pointer = read(Used))
          use(I, Index, *Pointer);
      if (I.Op == Opcode::Store && isParameter(I.Operands[0]))
        Unused.reset(I.Operands[0].Number);
    }
    if (I.Dest != ir::NoRegister)
      Holds[I.Dest] = Result;
    const Routine *Callee = Linked.calleeOf(Function, I);
    return I.Op != Opcode::Havoc && !(Callee && Callee->NeverReturns);
  }

  const link::Program &Linked;
  const Routine &Function;
  const link::Layout &Shape;
  const SummaryLookup Callees;
  llvm::BitVector Unused;                 ///< By parameter.
  std::vector<std::optional<Held>> Holds; ///< By register.
  llvm::SmallVector<Demand, 0> Found;
};

} // namespace

llvm::SmallVector<Demand, 0> findDemands(const link::Program &Linked, const Routine &Function,
                                         const link::Layout &Shape, SummaryLookup Callees) {
  return DemandFinder(Linked, Function, Shape, Callees).run();
}

} // namespace memspace::engine
