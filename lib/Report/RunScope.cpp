#include "Report/RunScope.h"
#include "Support/Paths.h"
#include "llvm/Support/FileSystem.h"

using namespace llvm;

namespace memspace::report {

RunScope::RunScope(const Report &Result, ArrayRef<std::string> Audited,
                   config::Configuration &Config)
    : Result(Result), Audited(Audited), Config(Config),
      Complete(Result.count(Coverage::Full) == Result.Files.size() && Result.Gaps.empty()) {
  for (const FileResult &File : Result.Files) {
    Files[File.Path] = &File;
    if (File.Status != Coverage::Full)
      WithGaps.insert(File.Path);
  }
  for (const Gap &Each : Result.Gaps)
    WithGaps.insert(Each.Where.File);
  for (const Operation &Each : Result.Operations)
    if (Each.State != OperationState::Checked)
      Unresolved[Each.Where.File].insert(Each.Function);
  for (const AllocationSite &Site : Result.Allocations)
    if (Site.End == Fate::LostTrack && Site.Releases.empty())
      Untracked[Site.Where.File].insert(Site.Function);
}

std::string RunScope::absolute(StringRef File) const {
  return tidyPath(joinPath(Result.Root, File));
}

bool RunScope::isGone(StringRef File) const { return !sys::fs::exists(absolute(File)); }

bool RunScope::isAudited(StringRef Path) const {
  return any_of(Audited, [&](StringRef Folder) { return isWithin(Path, Folder); });
}

bool RunScope::wouldHaveRead(StringRef File) const {
  const std::string Path = absolute(File);
  return Files.contains(Path) || WithGaps.contains(Path) ||
         (isAudited(Path) && !Config.excludes(Path) && (isGone(File) || !isSourceName(Path)));
}

bool RunScope::isReported(StringRef Check, StringRef Path) const {
  Expected<const config::Settings &> Own = Config.forFile(Path);
  if (Own)
    return Own->enables(Check) && (isSourceName(Path) || Own->showsHeader(Path));
  consumeError(Own.takeError());
  return false;
}

bool RunScope::losesTrack(const BaselineEntry &Entry, StringRef Path, bool IsOwn) const {
  auto Concerns = [&](const StringMap<StringSet<>> &ByFile) {
    const auto Found = ByFile.find(Path);
    if (Found == ByFile.end())
      return false;
    const StringSet<> &Functions = Found->second;
    // An entry of format 1 does not name the functions of its other files.
    return (Entry.Identity.empty() && !IsOwn) || Functions.contains("") ||
           Functions.contains(Entry.Function) ||
           any_of(Entry.Route, [&](StringRef Name) { return Functions.contains(Name); });
  };
  // A leak or a plain access is no operation, so only the fate of the block tells.
  return Concerns(Unresolved) || Concerns(Untracked);
}

bool RunScope::wouldHaveSeen(const BaselineEntry &Entry) const {
  const std::string Own = absolute(Entry.File);
  if (!isReported(Entry.Check, Own) || Config.excludes(Own))
    return false;
  std::vector<std::string> Involved{Own};
  for (const std::string &File : Entry.Via)
    Involved.push_back(absolute(File));

  bool SawSource = false;
  for (const std::string &Path : Involved) {
    if (WithGaps.contains(Path) || losesTrack(Entry, Path, Path == Own) || Config.excludes(Path))
      return false;
    if (const FileResult *File = Files.lookup(Path); File && !File->IsIncluded)
      SawSource = true;
    else if (sys::fs::exists(Path) ? isSourceName(Path) && !File : !(Complete && isAudited(Path)))
      return false;
  }
  // Any file might be the one that includes a header, or that code has moved to.
  return SawSource || (Complete && isAudited(Own));
}

} // namespace memspace::report
