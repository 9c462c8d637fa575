// Makes a program's findings out of the faults that its entries have accepted.

#ifndef MEMSPACE_CHECKS_FINDINGLIST_H
#define MEMSPACE_CHECKS_FINDINGLIST_H

#include "Checks/Reporter.h"
#include "Engine/CoverageLog.h"

namespace memspace::checks {

class FindingList {
public:
  void add(Verdicts OfEntry);
  /// One finding for each fault. None has fixes yet, and none is grouped.
  std::vector<Finding> finish(const engine::Program &Linked);
  /// The places of the faults that were seen on some path and not reported.
  const std::set<Location> &withheld() const { return Facts.Withheld; }
  /// Writes or reads as much of them as `add` looks at.
  static void transferVerdicts(engine::EntryArchive &Bytes, Verdicts &OfEntry);

private:
  /// An allocating instruction, and the call of its wrappers that obtains the block.
  using Source = std::pair<const ir::Instruction *, const ir::Instruction *>;
  struct Entry {
    Finding Result;
    const engine::Site *Where = nullptr;
    const engine::ObjectInfo *Block = nullptr;
    bool IsConsequence = false, YieldsToVindication = false;
    std::string NeverReleased;
    Source Leaked;
  };
  void accept(const FaultRecord &Accepted);
  void relate(const FaultRecord &Accepted, Finding &Result);
  static void extend(Entry &Existing, const FaultRecord &Another);
  void linkConsequences();
  void weighEdits(const engine::Program &Linked);

  std::vector<Entry> Entries;
  /// By check, name, origin, call and loss.
  std::map<std::tuple<llvm::StringRef, FaultName, Location, Location, Location>, size_t> ByFault;
  std::map<std::pair<llvm::StringRef, FaultName>, FaultName> FirstAtPlace;
  std::map<std::pair<llvm::StringRef, const void *>, FaultName> FirstOnBlock, FirstWithCause;
  SharedFacts Facts;
  std::deque<decltype(Verdicts::Blocks)> Blocks;
  /// By file, line, column and name.
  std::map<std::tuple<const engine::Unit *, uint32_t, uint32_t, llvm::StringRef>,
           const engine::ObjectInfo *>
      Variables;
};

} // namespace memspace::checks

#endif // MEMSPACE_CHECKS_FINDINGLIST_H
