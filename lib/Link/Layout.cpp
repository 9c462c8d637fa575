// Loops, fatal branches and register variables of one function.

#include "IR/Limits.h"
#include "Link/Program.h"

namespace memspace::link {

using ir::BlockId;
using ir::Instruction;
using ir::Opcode;
using ir::Operand;

namespace {

llvm::SmallVector<BlockId, 2> successors(const ir::Block &Block) {
  const Instruction &Last = Block.Instructions.back();
  if (Last.Op == Opcode::Branch)
    return {Last.Target, Last.Otherwise};
  if (Last.Op == Opcode::Jump)
    return {Last.Target};
  return {};
}

class LayoutBuilder {
public:
  LayoutBuilder(const Program &Linked, const Routine &Function, Layout &Result)
      : Linked(Linked), Function(Function), Blocks(Function.Code->Blocks), Result(Result),
        Edges(Blocks.size()) {
    Result.Blocks.resize(Blocks.size());
    findEdges();
    nestLoops();
    for (BlockId Id = 0; Id < Blocks.size(); ++Id)
      findFatalPath(Id);
    assignRegisters();
  }

private:
  struct Incoming {
    unsigned Count = 0;
    BlockId First = UINT32_MAX, Last = 0;
    bool ByJump = false;
  };

  void findEdges() {
    for (llvm::SmallVector<BlockId> Work{0}; !Work.empty();)
      if (BlockId Id = Work.pop_back_val(); !std::exchange(Result.Blocks[Id].IsReachable, true))
        llvm::append_range(Work, successors(Blocks[Id]));
    for (BlockId Id = 0; Id < Blocks.size(); ++Id)
      for (BlockId Next : successors(Blocks[Id])) {
        if (!Result.Blocks[Id].IsReachable)
          continue;
        Incoming &In = Edges[Next];
        In = {In.Count + 1, std::min(In.First, Id), std::max(In.Last, Id),
              In.ByJump || Blocks[Id].Instructions.back().Op == Opcode::Jump};
        Result.Blocks[Next].IsJoin = In.Count > 1;
        if (Next <= Id)
          Result.Blocks[Next].LoopEnd = Id;
      }
  }

  /// Makes a loop that a goto overlaps with another enclose it.
  void nestLoops() {
    for (BlockId Head = Blocks.size(); Head-- > 0;) {
      BlockFacts &Loop = Result.Blocks[Head];
      if (Loop.LoopEnd == BlockFacts::NoLoop)
        continue;
      for (BlockId Id = Head; Id <= Loop.LoopEnd; ++Id) {
        const BlockFacts &Inner = Result.Blocks[Id];
        if (Id == Head || Inner.LoopEnd == BlockFacts::NoLoop) {
          Loop.LoopTraits |= Linked.traitsOf(Function, Blocks[Id], /*WithCallees=*/true);
          continue;
        }
        Loop.LoopTraits |= Inner.LoopTraits;
        Loop.LoopEnd = std::max(Loop.LoopEnd, Inner.LoopEnd);
        Id = Inner.LoopEnd;
      }
    }
  }

  bool endsProgram(const ir::Block &Block) const {
    return llvm::any_of(Block.Instructions, [&](const Instruction &I) {
      const Routine *Callee = Linked.calleeOf(Function, I);
      return I.Op == Opcode::Unreachable || (I.Op == Opcode::Return && Function.isMain()) ||
             (Callee && Callee->NeverReturns && !I.has(Instruction::Virtual));
    });
  }

  void findFatalPath(BlockId Start) {
    if (Edges[Start].Count == 0 || Edges[Start].ByJump)
      return;
    BlockId Furthest = Start;
    bool Matters = false;
    for (BlockId Id = Start; Id < Blocks.size() && Id < Start + limits::FatalPathBlocks; ++Id) {
      if (!Result.Blocks[Id].IsReachable)
        continue;
      if (Id != Start && (Edges[Id].First < Start || Edges[Id].Last >= Id))
        return;
      for (const Instruction &I : Blocks[Id].Instructions)
        if (const Routine *Callee = Linked.calleeOf(Function, I))
          Matters |= (Callee->Traits & Allocates) != 0 && !Callee->has(ir::Function::Destructor);
      if (!endsProgram(Blocks[Id])) {
        // A throw returns instead if a caller catches it, and the program goes on.
        Matters |= Blocks[Id].Instructions.back().Op == Opcode::Return;
        for (BlockId Next : successors(Blocks[Id]))
          Furthest = std::max(Furthest, Next <= Id ? UINT32_MAX : Next);
      } else if (Furthest <= Id) {
        Result.Blocks[Start].IsFatal = true;
        for (BlockId Part = Start; Part <= Id; ++Part)
          Result.Blocks[Part].IsSilent |= !Matters;
        return;
      }
    }
  }

  void assignRegisters() {
    const ir::Function &Code = *Function.Code;
    std::vector<bool> AddressTaken(Code.Locals.size());
    std::vector<BlockId> LastUse(Code.Locals.size());
    std::vector<int64_t> Width(Code.Locals.size());
    BlockId OuterLoopEnd = 0;
    for (BlockId Id = 0; Id < Blocks.size(); ++Id) {
      if (Result.Blocks[Id].LoopEnd != BlockFacts::NoLoop)
        OuterLoopEnd = std::max(OuterLoopEnd, Result.Blocks[Id].LoopEnd);
      for (const Instruction &I : Blocks[Id].Instructions)
        for (auto [Position, Used] : llvm::enumerate(I.Operands)) {
          if (Used.Kind != Operand::LocalAddress || I.Op == Opcode::Kill)
            continue;
          bool Direct = Position == 0 && (I.Op == Opcode::Load || I.Op == Opcode::Store);
          int64_t Before = std::exchange(Width[Used.Number], I.Size);
          if (!Direct || (Before != 0 && Before != I.Size))
            AddressTaken[Used.Number] = true;
          LastUse[Used.Number] = std::max(Id, OuterLoopEnd);
        }
    }
    Result.Registers = Code.Registers;
    Result.LastUse.assign(Code.Registers, UINT32_MAX);
    for (size_t Local = 0; Local < Code.Locals.size(); ++Local) {
      Result.RegisterOfLocal.push_back(AddressTaken[Local] ? Layout::InMemory : Result.Registers++);
      if (!AddressTaken[Local])
        Result.LastUse.push_back(LastUse[Local]);
    }
  }

  const Program &Linked;
  const Routine &Function;
  const std::vector<ir::Block> &Blocks;
  Layout &Result;
  std::vector<Incoming> Edges;
};

} // namespace

const Layout &Program::layoutOf(const Routine &Function) {
  std::unique_ptr<Layout> &Entry = Layouts[Function.Index];
  if (!Entry) {
    Entry = std::make_unique<Layout>();
    LayoutBuilder Builder(*this, Function, *Entry);
  }
  return *Entry;
}

} // namespace memspace::link
