#include "Project/Merge.h"
#include "Project/MergeFindings.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/Path.h"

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

static std::vector<FileResult> mergeFiles(const Workspace &Space, const LoadedProject &Project,
                                          ArrayRef<AnalysedProgram> Programs) {
  std::map<std::string, FileResult> Files;
  const auto Record = [&Files](const std::string &Path, Coverage Status,
                               ArrayRef<std::string> Reasons) {
    FileResult &File = Files.try_emplace(Path, FileResult{Path, Status, {}}).first->second;
    File.Status = std::max(File.Status, Status);
    for (const std::string &Reason : Reasons)
      if (!is_contained(File.Reasons, Reason))
        File.Reasons.push_back(Reason);
  };
  for (const auto &[Source, Loaded] : zip(Space.Units, Project.Units)) {
    if (!Loaded)
      continue;
    if (!Source.Problems.empty())
      Record(Source.RealPath, Coverage::Partial, Source.Problems);
    Record(Source.RealPath, Loaded->Status, Loaded->Reasons);
  }
  for (const AnalysedProgram &Each : Programs) {
    const std::string &First = Space.Units[Each.Members.front()].RealPath;
    if (!Each.Failure.empty())
      Record(First, Coverage::Failed, {"its analysis " + Each.Failure});
    for (const AnalysisGap &Gap : Each.Result.Gaps)
      Record(Files.count(Gap.File) != 0 ? Gap.File : First, Coverage::Partial, Gap.Reason);
  }
  // A fragment fares as well as the best of the files that include it.
  for (const auto &[Fragment, Includers] : Project.Includers) {
    const auto FileOf = [&](size_t Index) -> FileResult & {
      return Files[Space.Units[Index].RealPath];
    };
    const FileResult &Best = FileOf(*min_element(
        Includers, [&](size_t A, size_t B) { return FileOf(A).Status < FileOf(B).Status; }));
    if (Best.Status != Coverage::Full)
      Record(Space.Units[Fragment].RealPath, Best.Status,
             {"it is a part of " + sys::path::filename(Best.Path).str() +
              ", which was not analysed in full"});
  }
  std::vector<FileResult> Merged;
  for (FileResult &File : make_second_range(Files))
    Merged.push_back(std::move(File));
  return Merged;
}

AuditResult mergeResults(const Workspace &Space, const LoadedProject &Project,
                         std::vector<AnalysedProgram> Programs) {
  AuditResult Result;
  Result.Files = mergeFiles(Space, Project, Programs);
  Result.Allocations = mergeAllocations(Programs);
  Result.Findings = mergeFindings(Space, Programs);
  return Result;
}

} // namespace memspace::project
