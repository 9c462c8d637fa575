// Which blocks of a function can follow which.

#ifndef MEMSPACE_FLOW_BLOCKS_H
#define MEMSPACE_FLOW_BLOCKS_H

#include "IR/Module.h"
#include "llvm/ADT/BitVector.h"
#include "llvm/ADT/STLExtras.h"
#include <functional>
#include <optional>

namespace memspace::flow {

/// Whether some path leads from one block to the other. None passes Avoided, which is not To.
inline bool leadsTo(const ir::Function &Code, ir::BlockId From, ir::BlockId To,
                    std::optional<ir::BlockId> Avoided = std::nullopt) {
  llvm::BitVector IsSeen(Code.Blocks.size());
  if (Avoided)
    IsSeen.set(*Avoided);
  for (llvm::SmallVector<ir::BlockId> Work{From}; !Work.empty() && !IsSeen.test(To);) {
    const ir::BlockId Id = Work.pop_back_val();
    if (IsSeen.test(Id))
      continue;
    IsSeen.set(Id);
    const ir::Instruction &Last = Code.Blocks[Id].Instructions.back();
    if (Last.Op == ir::Opcode::Jump || Last.Op == ir::Opcode::Branch)
      Work.push_back(Last.Target);
    if (Last.Op == ir::Opcode::Branch)
      Work.push_back(Last.Otherwise);
  }
  return IsSeen.test(To);
}

/// Whether no run of the function comes to both of its instructions.
inline bool areAlternatives(const ir::Function &Code, const ir::Instruction &First,
                            const ir::Instruction &Second) {
  const auto BlockOf = [&](const ir::Instruction &I) -> ir::BlockId {
    return llvm::find_if(Code.Blocks,
                         [&](const ir::Block &Each) {
                           return std::less_equal()(&Each.Instructions.front(), &I) &&
                                  std::less_equal()(&I, &Each.Instructions.back());
                         }) -
           Code.Blocks.begin();
  };
  const ir::BlockId One = BlockOf(First), Other = BlockOf(Second);
  return !leadsTo(Code, One, Other) && !leadsTo(Code, Other, One);
}

} // namespace memspace::flow

#endif // MEMSPACE_FLOW_BLOCKS_H
