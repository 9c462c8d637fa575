#include "Report/Selection.h"
#include "Config/Suppressions.h"
#include "Finding/Grouping.h"
#include "Support/Paths.h"
#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/ADT/StringSet.h"

using namespace llvm;

namespace memspace::report {

static Error listEnabledChecks(Report &Result, config::Configuration &Config) {
  SmallPtrSet<const config::Settings *, 8> InUse;
  for (const FileResult &File : Result.Files) {
    if (File.IsIncluded)
      continue;
    Expected<const config::Settings &> Found = Config.forFile(File.Path);
    if (!Found)
      return Found.takeError();
    InUse.insert(&*Found);
  }
  for (const CheckInfo &Check : Config.catalog().Checks)
    if (any_of(InUse, [&](const config::Settings *S) { return S->enables(Check.Name); }))
      Result.Checks.push_back(&Check);
  if (Result.Checks.empty() && !InUse.empty())
    return createStringError("no memspace check is on for these files; add 'memspace-*' to "
                             "--checks, or to Checks in .clang-tidy");
  return Error::success();
}

/// A header with no .clang-tidy above it takes the settings of a source file that leads to it.
static Expected<const config::Settings &>
settingsFor(const Finding &F, const StringSet<> &MainFiles, config::Configuration &Config) {
  Expected<const config::Settings &> Own = Config.forFile(F.shownAt().File);
  if (!Own || !Own->origin().empty() || MainFiles.contains(F.shownAt().File))
    return Own;
  for (const Note &Step : reverse(F.Notes))
    if (MainFiles.contains(Step.Where.File))
      return Config.forFile(Step.Where.File);
  return Own;
}

static void dropExcluded(Report &Result, config::Configuration &Config) {
  auto IsExcluded = [&](const auto &Each) { return Config.excludes(Each.Where.File); };
  erase_if(Result.Files, [&](const FileResult &File) { return Config.excludes(File.Path); });
  erase_if(Result.Allocations, IsExcluded);
  erase_if(Result.Operations, IsExcluded);
  erase_if(Result.Gaps, IsExcluded);
}

Error selectFindings(Report &Result, config::Configuration &Config, SourceFiles &Sources) {
  dropExcluded(Result, Config);
  if (Error Failure = listEnabledChecks(Result, Config))
    return Failure;

  StringSet<> MainFiles;
  for (const FileResult &File : Result.Files)
    if (!File.IsIncluded)
      MainFiles.insert(File.Path);

  config::CommentFilter Comments(Sources);
  std::vector<Finding> Excluded, InFilteredHeaders, Suppressed;
  for (Finding &F : std::exchange(Result.Findings, {})) {
    const std::string &File = F.shownAt().File;
    if (Config.excludes(File)) {
      if (Result.ran(F.Check))
        Excluded.push_back(std::move(F));
      continue;
    }
    Expected<const config::Settings &> Own = settingsFor(F, MainFiles, Config);
    if (!Own)
      return Own.takeError();
    if (!Own->enables(F.Check))
      continue;
    if (!MainFiles.contains(File) && !Own->showsHeader(File)) {
      InFilteredHeaders.push_back(std::move(F));
    } else if (Comments.suppresses(F)) {
      Suppressed.push_back(std::move(F));
    } else {
      if (Own->raisesToError(F.Check))
        F.Severity = Level::Error;
      Result.Findings.push_back(std::move(F));
    }
  }
  Result.Excluded = groupFindings(std::move(Excluded)).size();
  Result.InFilteredHeaders = groupFindings(std::move(InFilteredHeaders)).size();
  Result.Suppressed = groupFindings(std::move(Suppressed)).size();

  for (const Location &Comment : Comments.unmatched())
    Result.Remarks.push_back(shortPath(Comment.File, Result.WorkingDirectory) + ":" +
                             std::to_string(Comment.Line) +
                             ": this NOLINT block comment has no partner, and is ignored");
  return Error::success();
}

} // namespace memspace::report
