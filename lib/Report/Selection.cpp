#include "Report/Selection.h"
#include "Finding/Files.h"
#include "Report/Suppressions.h"
#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/ADT/StringSet.h"

using namespace llvm;

namespace memspace::report {

static Error listEnabledChecks(Report &Result, Configuration &Config) {
  SmallPtrSet<const Settings *, 8> InUse;
  for (const FileResult &File : Result.Files) {
    Expected<const Settings &> Found = Config.forFile(File.Path);
    if (!Found)
      return Found.takeError();
    InUse.insert(&*Found);
  }
  for (const CheckInfo &Check : Config.catalog().Checks)
    if (any_of(InUse, [&](const Settings *S) { return S->enables(Check.Name); }))
      Result.Checks.push_back(&Check);
  if (Result.Checks.empty() && !Result.Files.empty())
    return createStringError("no memspace check is on for these files; add 'memspace-*' to "
                             "--checks, or to Checks in .clang-tidy");
  return Error::success();
}

/// A header with no .clang-tidy above it takes the settings of a source file that leads to it.
static Expected<const Settings &> settingsFor(const Finding &F, const StringSet<> &MainFiles,
                                              Configuration &Config) {
  Expected<const Settings &> Own = Config.forFile(F.Where.File);
  if (!Own || !Own->origin().empty() || MainFiles.contains(F.Where.File))
    return Own;
  for (const Note &Step : reverse(F.Notes))
    if (MainFiles.contains(Step.Where.File))
      return Config.forFile(Step.Where.File);
  return Own;
}

/// Each program is analysed alone, so its fix to a shared release may break another program.
static void dropFixesOfSharedReleases(Report &Result) {
  std::map<Location, StringSet<>> SpacesReleased;
  auto LineOf = [](const Location &Where) { return Location{Where.File, Where.Line, 0}; };
  for (const AllocationSite &Site : Result.Allocations)
    for (const Location &Release : Site.Releases)
      SpacesReleased[LineOf(Release)].insert(Site.Space);
  for (Finding &F : Result.Findings)
    if (!F.Fixes.empty() && SpacesReleased[LineOf(F.Where)].size() > 1)
      F.Fixes.clear();
}

Error selectFindings(Report &Result, Configuration &Config, SourceFiles &Sources) {
  dropFixesOfSharedReleases(Result);
  erase_if(Result.Files, [&](const FileResult &File) { return Config.excludes(File.Path); });
  erase_if(Result.Allocations,
           [&](const AllocationSite &Site) { return Config.excludes(Site.Where.File); });
  if (Error Failure = listEnabledChecks(Result, Config))
    return Failure;

  StringSet<> MainFiles;
  for (const FileResult &File : Result.Files)
    MainFiles.insert(File.Path);

  std::map<std::string, Suppressions> Comments;
  for (Finding &F : std::exchange(Result.Findings, {})) {
    const std::string &File = F.Where.File;
    if (Config.excludes(File)) {
      Result.Excluded += Result.ran(F.Check) ? 1 : 0;
      continue;
    }
    Expected<const Settings &> Own = settingsFor(F, MainFiles, Config);
    if (!Own)
      return Own.takeError();
    if (!Own->enables(F.Check))
      continue;
    if (!MainFiles.contains(File) && !Own->showsHeader(File)) {
      ++Result.InFilteredHeaders;
    } else if (Comments.try_emplace(File, Sources.get(File))
                   .first->second.covers(F.Where, F.Check)) {
      ++Result.Suppressed;
    } else {
      if (Own->raisesToError(F.Check))
        F.Severity = Level::Error;
      Result.Findings.push_back(std::move(F));
    }
  }

  for (const auto &[File, InFile] : Comments)
    for (const unsigned Line : InFile.unmatchedLines())
      Result.Remarks.push_back(shortPath(File, Result.WorkingDirectory) + ":" +
                               std::to_string(Line) +
                               ": this NOLINT block comment has no partner, and is ignored");
  return Error::success();
}

} // namespace memspace::report
