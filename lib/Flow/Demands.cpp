#include "Flow/Demands.h"
#include "Flow/Blocks.h"
#include "Model/Numbers.h"
#include "llvm/ADT/BitVector.h"

namespace memspace::flow {

using ir::Instruction;
using ir::Opcode;
using ir::Operand;
using link::Routine;
using model::Side;
using model::Slot;
using model::Verb;

namespace {

struct Demand {
  int64_t Parameter = 0;
  ir::BlockId Block = 0;
  const Instruction *At = nullptr;
};

/// The demands on the parameters that keep the value that they are given.
class DemandScan {
public:
  DemandScan(const link::Program &Linked, const Routine &Function)
      : IsExcused(Function.Code->Parameters.size()) {
    for (const auto &[Id, Block] : llvm::enumerate(Function.Code->Blocks)) {
      ParameterIn.clear();
      for (const Instruction &I : Block.Instructions) {
        if (const Routine *Callee = Linked.calleeOf(Function, I); Callee && Callee->Model)
          for (const model::Effect &E : Callee->Model->Effects)
            apply(E, *Callee->Model, Id, I);
        track(I);
      }
    }
    llvm::erase_if(OnDevice, [&](const Demand &Each) { return IsExcused.test(Each.Parameter); });
  }

  std::vector<Demand> OnDevice, FreedOnHost;

private:
  void track(const Instruction &I) {
    ParameterIn.erase(I.Dest);
    for (const Operand Used : I.Operands) {
      if (Used.Kind != Operand::LocalAddress || Used.Number >= IsExcused.size())
        continue;
      if (I.Op == Opcode::Load)
        ParameterIn[I.Dest] = Used.Number;
      else if (I.Op != Opcode::Kill)
        IsExcused.set(Used.Number);
    }
  }

  static std::optional<Operand> argument(const Instruction &Call, const Slot &From) {
    const auto Position = static_cast<size_t>(ir::FirstArgument + From.Number);
    return From.Kind == Slot::Argument && Position < Call.Operands.size()
               ? std::optional(Call.Operands[Position])
               : std::nullopt;
  }

  void apply(const model::Effect &E, const model::CallModel &Model, ir::BlockId Block,
             const Instruction &Call) {
    const auto Note = [&](const Slot &From, auto Add) {
      if (const std::optional<Operand> Given = argument(Call, From);
          Given && Given->Kind == Operand::Temporary)
        if (const auto Found = ParameterIn.find(Given->Number); Found != ParameterIn.end())
          Add(Demand{Found->second, Block, &Call});
    };
    const auto NeedsDevice = [&](const Demand &Made) { OnDevice.push_back(Made); };
    const auto IsOnDevice = [&](Side Declared, bool IsSource) {
      std::optional<int64_t> Kind;
      if (const std::optional<Operand> Given = argument(Call, E.Kind);
          Given && Given->Kind == Operand::Constant)
        Kind = Given->Number;
      return model::resolveSide(Declared, Kind, IsSource) == Side::Device;
    };
    if (E.Action == Verb::Release && !Model.IsGpuCall)
      Note(E.Pointer, [&](const Demand &Made) { FreedOnHost.push_back(Made); });
    else if (E.Action == Verb::Register || E.Action == Verb::Unregister ||
             E.Action == Verb::Inspect)
      Note(E.Pointer, [&](const Demand &Made) { IsExcused.set(Made.Parameter); });
    else if (E.Action == Verb::Fill && E.Side == Side::Device)
      Note(E.Pointer, NeedsDevice);
    if (E.Action == Verb::Copy && IsOnDevice(E.ToSide, false))
      Note(E.To, NeedsDevice);
    if (E.Action == Verb::Copy && IsOnDevice(E.FromSide, true))
      Note(E.From, NeedsDevice);
  }

  llvm::BitVector IsExcused;                    ///< It is changed, registered or asked about.
  llvm::DenseMap<int64_t, int64_t> ParameterIn; ///< By register.
};

} // namespace

static bool dominates(const ir::Function &Code, const Demand &First, const Demand &Second) {
  if (First.Block == Second.Block)
    return First.At < Second.At;
  return !leadsTo(Code, 0, Second.Block, First.Block);
}

std::vector<Contradiction> findContradictions(const link::Program &Linked) {
  constexpr uint8_t Both = link::UsesGpu | link::Allocates;
  std::vector<Contradiction> Found;
  for (const Routine &Each : Linked.Routines) {
    if (Each.isSystem() || !Each.isInterpreted() || (Each.Traits & Both) != Both)
      continue;
    const DemandScan Demands(Linked, Each);
    for (const Demand &Release : Demands.FreedOnHost) {
      const auto Use = llvm::find_if(Demands.OnDevice, [&](const Demand &Earlier) {
        return Earlier.Parameter == Release.Parameter && dominates(*Each.Code, Earlier, Release);
      });
      if (Use != Demands.OnDevice.end())
        Found.push_back({&Each, Use->At, Release.At,
                         Each.string(Each.Code->Parameters[Release.Parameter].Name)});
    }
  }
  return Found;
}

} // namespace memspace::flow
