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
  for (Fault &Each : OfEntry.Accepted) {
    bool IsDoubted = !Each.Doubts.empty();
    auto Number = static_cast<uint32_t>(llvm::find(Blocks, Each.Block) - Blocks.begin());
    Bytes(Each.Check, Each.Severity, Each.Message, Each.NeverReleased, Each.Subject, Each.Where,
          Each.Lost, Each.OncePerBlock, Each.IsCause, Each.IsConsequence, Each.YieldsToVindication,
          Each.Story, Each.FirstNote, Each.Suggestions, IsDoubted, Number);
    Each.Doubts.resize(IsDoubted ? 1 : 0);
    if (Number < Blocks.size()) {
      Each.Block = Blocks[Number];
      continue;
    }
    ObjectInfo Block = Each.Block ? *Each.Block : ObjectInfo();
    Bytes(Block);
    // Any key will do that no other block has.
    if (Bytes.isReading())
      Each.Block = &(OfEntry.Blocks[Blocks.back()] = std::move(Block));
    Blocks.push_back(Each.Block);
  }
}

} // namespace memspace::checks
