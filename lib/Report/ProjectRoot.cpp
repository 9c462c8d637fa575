#include "Report/ProjectRoot.h"
#include "Support/Paths.h"
#include "Support/ProjectRoot.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include <set>

using namespace llvm;
using sys::path::parent_path;

namespace memspace::report {

std::string findProjectRoot(ArrayRef<std::string> Audited, const BaselineContents &Baseline) {
  StringRef Common = Audited.front();
  for (const std::string &Path : Audited)
    Common = commonFolder(Common, Path);
  if (!sys::fs::is_directory(Common))
    Common = parent_path(Common);

  if (const StringRef Repository = repositoryAround(Common); !Repository.empty())
    return Repository.str();

  std::set<StringRef> Files;
  for (const BaselineEntry &Entry : Baseline.Findings)
    Files.insert(Entry.File);
  for (const GapEntry &Entry : Baseline.Gaps)
    Files.insert(Entry.File);
  StringRef Best = Common;
  ptrdiff_t MostFound = 0;
  for (StringRef Folder = Common; !Folder.empty(); Folder = parent_path(Folder)) {
    const ptrdiff_t Found =
        count_if(Files, [&](StringRef File) { return sys::fs::exists(Folder + "/" + File); });
    if (Found > MostFound) {
      Best = Folder;
      MostFound = Found;
    }
  }
  return Best.str();
}

std::string impliedFolder(const Report &Result, StringRef BuildDirectory) {
  const std::string Build = BuildDirectory.empty() ? "" : resolvedPath(BuildDirectory);
  auto IsAside = [&](const FileResult &File) {
    return File.IsIncluded || (!Build.empty() && isWithin(File.Path, Build));
  };
  const bool InSourceBuild = all_of(Result.Files, IsAside);
  StringRef Common;
  for (const FileResult &File : Result.Files)
    if ((InSourceBuild && !File.IsIncluded) || !IsAside(File))
      Common = Common.empty() ? parent_path(File.Path) : commonFolder(Common, File.Path);
  const bool Inside = Result.WorkingDirectory != "/" && isWithin(Common, Result.WorkingDirectory);
  return Common.empty() || Inside ? Result.WorkingDirectory : Common.str();
}

} // namespace memspace::report
