#include "Checks/Inventory.h"

namespace memspace::checks {

using namespace engine;

template <class T>
static void insertSorted(std::vector<T> &List, T Added) {
  auto Position = llvm::lower_bound(List, Added);
  if (Position == List.end() || !(*Position == Added))
    List.insert(Position, std::move(Added));
}

void Inventory::onAllocation(const Allocation &Call) {
  Location Where = locationOf(Call.Where);
  if (Where.Line == 0 || Call.Result.space() == Space::Host)
    return;
  std::optional<uint64_t> Bytes;
  if (Call.Bytes.Number.isConstant())
    Bytes = Call.Bytes.Number.Constant;
  AllocationSite &Listed = Sites[Where];
  if (!Listed.Allocator.empty()) {
    if (Listed.Bytes != Bytes)
      Listed.Bytes.reset();
    return;
  }
  const Object &Block = *Call.Result.Block;
  Listed.Where = Where;
  Listed.Function = Call.Where.user().In->Name.str();
  Listed.Variable = Call.Result.Text.str();
  Listed.Allocator = Call.Callee.str();
  Listed.Space = spaceName(Block.Kind == Space::Pinned && Block.has(Object::Mapped) ? Space::Mapped
                                                                                    : Block.Kind);
  Listed.Size = Call.Bytes.Text.str();
  Listed.Bytes = Bytes;
  Listed.Typed = Call.Where.In->has(ir::Function::Typed);
}

AllocationSite *Inventory::siteOf(const Subject &Target) {
  if (!Target.Info || !Target.Info->FromGpuCall)
    return nullptr;
  return &Sites[locationOf(*Target.Info->Allocated)];
}

void Inventory::onRelease(const Release &Call) {
  if (AllocationSite *Listed = siteOf(Call.Target); Listed && locationOf(Call.Where).Line != 0)
    insertSorted(Listed->Releases, locationOf(Call.Where));
}

void Inventory::onKernelArgument(const Event &Launch, const Subject &Argument) {
  if (AllocationSite *Listed = siteOf(Argument); Listed && !Launch.Callee.empty())
    insertSorted(Listed->Kernels, Launch.Callee.str());
}

void Inventory::onLeak(const engine::Leak &Loss) {
  if (AllocationSite *Listed = siteOf(Loss.Target); Listed && !Loss.IsMuted)
    Listed->End = Fate::NeverReleased;
}

void Inventory::add(const Inventory &More) {
  for (auto [Where, Other] : More.Sites) {
    AllocationSite &Listed = Sites[Where];
    if (Listed.Allocator.empty())
      std::swap(Listed, Other);
    else if (!Other.Allocator.empty() && Other.Bytes != Listed.Bytes)
      Listed.Bytes.reset();
    for (const Location &Release : Other.Releases)
      insertSorted(Listed.Releases, Release);
    for (const std::string &Kernel : Other.Kernels)
      insertSorted(Listed.Kernels, Kernel);
    if (Other.End == Fate::NeverReleased)
      Listed.End = Other.End;
  }
}

std::vector<AllocationSite> Inventory::finish(const CoverageLog &Seen) {
  // One wrapper may allocate blocks that are followed to the end, and others that are not.
  for (const bool Followed : {true, false})
    for (const auto &[Allocated, IsCounted] : Seen.liveAtExit())
      if (const auto Found = Sites.find(locationOf(*Allocated));
          Found != Sites.end() && IsCounted == Followed)
        Found->second.End = Followed ? Fate::NeverReleased : Fate::LostTrack;
  std::vector<AllocationSite> Result;
  for (auto &[Where, Listed] : Sites) {
    if (Listed.Allocator.empty())
      continue;
    if (!Listed.Releases.empty())
      Listed.End = Fate::Released;
    Result.push_back(std::move(Listed));
  }
  return Result;
}

} // namespace memspace::checks
