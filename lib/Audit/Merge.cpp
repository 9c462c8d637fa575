#include "Audit/Merge.h"
#include "Audit/MergeCoverage.h"
#include "Audit/MergeFindings.h"
#include "Census/Names.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/TimeProfiler.h"
#include <set>

using namespace llvm;

namespace memspace::project {

template <typename T>
static void sortUnique(std::vector<T> &Elements) {
  sort(Elements);
  Elements.erase(unique(Elements), Elements.end());
}

static std::vector<AllocationSite> mergeAllocations(ArrayRef<AnalysedProgram> Programs) {
  std::map<std::tuple<Location, std::string, std::string>, AllocationSite> Sites;
  for (const AnalysedProgram &Each : Programs) {
    for (const AllocationSite &Site : Each.Result.Allocations) {
      const auto [Entry, IsNew] = Sites.try_emplace({Site.Where, Site.Allocator, Site.Space}, Site);
      if (IsNew)
        continue;
      AllocationSite &Known = Entry->second;
      if (Known.Bytes != Site.Bytes)
        Known.Bytes.reset();
      Known.Typed &= Site.Typed;
      Known.End = std::max(Known.End, Site.End);
      append_range(Known.Kernels, Site.Kernels);
      append_range(Known.Releases, Site.Releases);
    }
  }
  std::vector<AllocationSite> Merged;
  for (AllocationSite &Site : make_second_range(Sites)) {
    sortUnique(Site.Kernels);
    sortUnique(Site.Releases);
    Merged.push_back(std::move(Site));
  }
  return Merged;
}

/// The inventory lists the allocations that were not run too.
static void addUnseenAllocations(AuditResult &Result) {
  std::set<Location> Seen;
  for (const AllocationSite &Site : Result.Allocations)
    Seen.insert(Site.Where);
  for (const Operation &Each : Result.Operations) {
    if (Each.Kind != OperationKind::Allocation || Each.State == OperationState::Checked ||
        Seen.count(Each.Where) != 0)
      continue;
    AllocationSite &Added = Result.Allocations.emplace_back();
    Added.Where = Each.Where;
    Added.Function = Each.Function;
    Added.Allocator = Each.Callee;
    Added.Space = spaceName(census::spaceAllocatedBy(Each.Callee));
    Added.End = Fate::NotAnalysed;
  }
  sort(Result.Allocations, [](const AllocationSite &A, const AllocationSite &B) {
    return std::tie(A.Where, A.Allocator, A.Space) < std::tie(B.Where, B.Allocator, B.Space);
  });
}

AuditResult mergeResults(const Workspace &Space, const LoadedProject &Project,
                         std::vector<AnalysedProgram> Programs, census::ScannedFiles &Texts) {
  const TimeTraceScope Scope("Merge");
  AuditResult Result;
  mergeCoverage(Space, Project, Programs, Texts, Result);
  Result.Allocations = mergeAllocations(Programs);
  addUnseenAllocations(Result);
  for (AnalysedProgram &Each : Programs)
    append_range(Result.Explanation, std::move(Each.Result.Explanation));
  Result.Findings = mergeFindings(Space, Programs);
  return Result;
}

} // namespace memspace::project
