#include "Flow/StrayReleases.h"

namespace memspace::flow {

/// One of the GPU's allocations, if all are in sight and of one family, and the host has one too.
static const Source *gpuSideOf(const Graph &Flows, Term Member) {
  const Source *Found = nullptr;
  bool HasHostSide = false;
  for (const Term Value : Flows.valuesOf(Member)) {
    if (Value.Root != Term::Block)
      return nullptr;
    const Source &Each = Flows.source(Value);
    if (Each.Space == model::Space::Host)
      HasHostSide = true;
    else if (!Each.isGpuBlock() || (Found && Found->Family != Each.Family))
      return nullptr;
    else if (!Found)
      Found = &Each;
  }
  return HasHostSide ? Found : nullptr;
}

std::vector<StrayRelease> findStrayReleases(const Summaries &All) {
  std::vector<StrayRelease> Found;
  for (const MemberRelease &Each : All.MemberReleases)
    // Beside the right call, it may be the branch for a kind of memory that nothing makes yet.
    if (const Source *Made = gpuSideOf(All.Flows, Each.Member);
        Made && !All.Flows.isReleasedBy(Each.Member, Made->Family))
      Found.push_back({All.nameOf(Each.Member), Made, Each.Call});
  return Found;
}

} // namespace memspace::flow
