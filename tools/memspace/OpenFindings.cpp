#include "OpenFindings.h"
#include "ConfiguredProject.h"
#include "Report/Selection.h"
#include "Report/Terminal.h"
#include "Support/Paths.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include <map>

using namespace llvm;
using namespace memspace::report;

namespace memspace {

/// The options memspace.Functions and memspace.Models, by the .clang-tidy file that sets them. A
/// function is the same in every folder, so all of them apply to the whole run.
using FunctionLists = std::map<std::string, std::pair<std::string, std::string>>;

static Error addFunctions(config::Configuration &Config, StringRef Path, FunctionLists &Lists) {
  Expected<const config::Settings &> Own =
      sys::fs::is_directory(Path) ? Config.forFolder(Path) : Config.forFile(Path);
  if (!Own)
    return Own.takeError();
  const std::pair List(Own->option(FunctionsOption.Key).value_or(""),
                       Own->option(model::ModelsKey).value_or(""));
  // The same relative path may name another file in each folder.
  if (!List.second.empty() ||
      (!List.first.empty() && !is_contained(make_second_range(Lists), List)))
    Lists[Own->origin().str()] = List;
  return Error::success();
}

static Expected<AuditResult> analyse(project::AuditOptions Options, config::Configuration &Config,
                                     const FunctionLists &Lists) {
  model::Declarations Functions;
  for (const auto &[Origin, List] : Lists) {
    if (Error Problem = Functions.addFunctions(List.first))
      return createStringError(Origin + ": " + FunctionsOption.Key + ": " +
                               toString(std::move(Problem)));
    if (Error Problem = Functions.addFiles(List.second, sys::path::parent_path(Origin)))
      return createStringError(Origin + ": " + model::ModelsKey + ": " +
                               toString(std::move(Problem)));
  }
  for (const std::string &Path : Options.ModelFiles)
    if (Error Problem = Functions.addFile(Path))
      return Problem;
  Options.Analysis.Functions = &Functions;
  Options.Analysis.Option = [&](StringRef File, StringRef Key) { return Config.option(File, Key); };
  applyConfiguration(Options.Project, Config);

  ProgressLine Line(errs());
  const std::string Here = resolvedPath(".");
  Options.OnProgress = [&](const project::Progress &Now) {
    const char *Stage = Now.Stage == project::Progress::Parsing ? "parsing " : "analysing ";
    Line.show(Now.Done, Now.Total, Stage + shortPath(Now.File, Here));
  };
  return project::runAudit(Options);
}

/// Which files there are, and so which .clang-tidy files apply, is known only after a first run.
static Expected<AuditResult> analyseWithAllFunctions(const project::AuditOptions &Options,
                                                     config::Configuration &Config) {
  FunctionLists Lists;
  std::vector<std::string> Paths = Options.Project.Paths;
  if (Paths.empty())
    Paths.emplace_back(".");
  for (const std::string &Given : Paths)
    if (const std::string Path = resolvedPath(Given); !Config.excludes(Path))
      if (Error Failure = addFunctions(Config, Path, Lists))
        return Failure;

  Expected<AuditResult> First = analyse(Options, Config, Lists);
  if (!First || Options.Share)
    return First;
  const size_t Foreseen = Lists.size();
  for (const FileResult &File : First->Files)
    if (!File.IsIncluded && !Config.excludes(File.Path))
      if (Error Failure = addFunctions(Config, File.Path, Lists))
        return Failure;
  return Lists.size() == Foreseen ? std::move(First) : analyse(Options, Config, Lists);
}

Expected<Report> findOpenFindings(const project::AuditOptions &Options,
                                  config::Configuration &Config, SourceFiles &Sources) {
  Report Result;
  Result.WorkingDirectory = resolvedPath(".");
  if (Error Failure =
          analyseWithAllFunctions(Options, Config).moveInto(static_cast<AuditResult &>(Result)))
    return Failure;
  if (Error Failure = selectFindings(Result, Config, Sources))
    return Failure;
  return Result;
}

} // namespace memspace
