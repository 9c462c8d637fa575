// The stored form of what the checks have found in one entry.

#include "Checks/FindingList.h"
#include "Checks/Inventory.h"
#include "Engine/Memo/EntryArchive.h"

namespace memspace::checks {

using namespace engine;

void Inventory::transferSites(EntryArchive &Bytes) {
  Bytes.collection<std::pair<Location, AllocationSite>>(Sites);
}

void FindingList::transferVerdicts(EntryArchive &Bytes, Verdicts &OfEntry) {
  auto &[Released, UsedLater, Withheld, Vindicated] = OfEntry.Facts;
  Bytes.collection<const Site *>(Released);
  Bytes.collection<std::pair<const ir::Instruction *, const Site *>>(UsedLater);
  Bytes.collection<Location>(Withheld);
  Bytes.collection<std::pair<llvm::StringRef, const ir::Instruction *>>(Vindicated);

  auto Count = static_cast<uint32_t>(OfEntry.Accepted.size());
  Bytes(Count);
  OfEntry.Accepted.resize(Count);
  // Blocks are compared by address, so each is written once. Zero is none.
  std::vector<const ObjectInfo *> Blocks{nullptr};
  for (auto &[Check, Severity, Message, NeverReleased, Subject, Where, Lost, Block, Shares,
              OncePerBlock, IsCause, IsConsequence, YieldsToVindication, IsDoubted, Story,
              FirstNote, Suggestions] : OfEntry.Accepted) {
    auto Number = static_cast<uint32_t>(llvm::find(Blocks, Block) - Blocks.begin());
    Bytes(Check, Severity, Message, NeverReleased, Subject, Where, Lost, Shares, OncePerBlock,
          IsCause, IsConsequence, YieldsToVindication, IsDoubted, Story, FirstNote, Suggestions,
          Number);
    if (Number < Blocks.size()) {
      Block = Blocks[Number];
      continue;
    }
    ObjectInfo Written = Block ? *Block : ObjectInfo();
    Bytes(Written);
    // Any key will do that no other block has.
    if (Bytes.isReading())
      Block = &(OfEntry.Blocks[Blocks.back()] = std::move(Written));
    Blocks.push_back(Block);
  }
}

} // namespace memspace::checks
