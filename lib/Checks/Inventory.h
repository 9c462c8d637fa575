// Lists every place that allocates GPU memory, with what is seen to happen to that memory.

#ifndef MEMSPACE_CHECKS_INVENTORY_H
#define MEMSPACE_CHECKS_INVENTORY_H

#include "Checks/Reporter.h"
#include "Engine/CoverageLog.h"

namespace memspace::checks {

class Inventory : public engine::Observer {
public:
  void onAllocation(const engine::Allocation &Call) override;
  void onRelease(const engine::Release &Call) override;
  void onLeak(const engine::Leak &Loss) override;
  void onKernelArgument(const engine::Event &Launch, const engine::Subject &Argument) override;
  /// Adds what another entry has seen.
  void add(const Inventory &More);
  void transferSites(engine::EntryArchive &Bytes);
  std::vector<AllocationSite> finish(const engine::CoverageLog &Seen);

private:
  AllocationSite *siteOf(const engine::Subject &Target);

  /// An entry may see a block used and not allocated, which leaves its site with no allocator.
  std::map<Location, AllocationSite> Sites;
};

} // namespace memspace::checks

#endif // MEMSPACE_CHECKS_INVENTORY_H
