// memspace tidy: runs the clang-tidy that is linked into the command, on a project built with nvcc.

#include "Checks/Registry.h"
#include "ConfiguredProject.h"
#include "Interrupts.h"
#include "ProjectFlags.h"
#include "Report/OptionValues.h"
#include "Report/Summary.h"
#include "Support/Files.h"
#include "Support/Paths.h"
#include "Tidy/Outcome.h"
#include "Tidy/Program.h"
#include "TidyVerdict.h"
#include "Workspace/Export.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/DynamicLibrary.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include <cstdlib>

using namespace llvm;

namespace memspace {
namespace {

/// clang-tidy's options whose value may be the next word, which is then no file to check.
constexpr StringLiteral OptionsWithValue[] = {
    "checks",        "config",      "config-file",         "exclude-header-filter",
    "export-fixes",  "extra-arg",   "extra-arg-before",    "format-style",
    "header-filter", "line-filter", "store-check-profile", "load",
    "removed-arg",   "vfsoverlay",  "warnings-as-errors"};

struct TidyRequest {
  project::ProjectOptions Project;
  std::vector<std::string> TidyOptions; ///< All but --checks and --export-fixes.
  StringMap<std::string> Values;        ///< Of each option that was given, by its name.
  std::optional<Level> FailOn = Level::Error;

  bool has(StringRef Name) const { return Values.contains(Name); }
  bool isOn(StringRef Name) const {
    return has(Name) && !is_contained({"0", "false"}, StringRef(Values.lookup(Name)).lower());
  }
  bool needsFiles() const {
    return !has("list-checks") && !has("dump-config") && !has("verify-config") && !has("version");
  }
};

/// clang-tidy itself would go on without a plugin that it cannot load, and report a clean result.
Error checkPlugin(StringRef Path) {
  std::string Reason;
  if (sys::DynamicLibrary::LoadLibraryPermanently(Path.str().c_str(), &Reason))
    return createStringError("cannot load the plugin '" + Path + "': " + Reason);
  return Error::success();
}

Expected<TidyRequest> readRequest(const Invocation &Call) {
  TidyRequest Request;
  Request.Project.ExtraFlags = Call.compilerFlags();
  for (ArrayRef<const char *> Rest = Call.arguments(); !Rest.empty() && StringRef(Rest[0]) != "--";
       Rest = Rest.drop_front()) {
    const StringRef Word = Rest.front();
    if (!Word.starts_with("-")) {
      Request.Project.Paths.push_back(Word.str());
      continue;
    }
    auto [Name, Value] = Word.ltrim('-').split('=');
    const bool IsOurs = Name == "p" || Name == "cuda-path" || Name == "fail-on";
    const bool HasValue = IsOurs || is_contained(OptionsWithValue, Name);
    if (HasValue && !Word.contains('=')) {
      if (Rest.size() == 1)
        return createStringError("'" + Word + "' needs a value");
      Rest = Rest.drop_front();
      Value = Rest.front();
    }
    if (Name == "load")
      if (Error Failure = checkPlugin(Value))
        return Failure;
    Request.Values[Name] = Value.str();
    if (!IsOurs && Name != "checks" && Name != "export-fixes")
      Request.TidyOptions.push_back(HasValue ? ("--" + Name + "=" + Value).str() : Word.str());
  }
  Request.Project.BuildDirectory = Request.Values.lookup("p");
  Request.Project.CudaPath = Request.Values.lookup("cuda-path");
  if (Request.has("fail-on"))
    if (Error Failure = report::parseFailOn(Request.Values["fail-on"]).moveInto(Request.FailOn))
      return Failure;
  // A build's -Werror is meant for another compiler and is dropped. This one is meant for Clang.
  for (const StringRef Flag : Request.Project.ExtraFlags)
    if (Flag.starts_with("-Werror") || Flag.starts_with("-Wno-error"))
      Request.TidyOptions.push_back(("--extra-arg=" + Flag).str());
  return Request;
}

Expected<config::Configuration> readConfiguration(const TidyRequest &Request) {
  std::optional<config::TidyFile> Given;
  if (const std::string Path = Request.Values.lookup("config-file"); !Path.empty())
    if (Error Failure = config::readTidyFile(resolvedPath(Path), FullCatalog).moveInto(Given))
      return Failure;
  if (const std::string Text = Request.Values.lookup("config"); !Text.empty())
    if (Error Failure = config::parseTidyFile(Text, "--config", FullCatalog).moveInto(Given))
      return Failure;
  return config::Configuration::createForClangTidy(FullCatalog, Request.Values.lookup("checks"),
                                                   std::move(Given));
}

/// Files, by the value of --checks that gives them the checks that an audit would run.
using Batches = std::map<std::string, std::vector<std::string>>;

Expected<Batches> sortByChecks(ArrayRef<std::string> Files, const TidyRequest &Request,
                               config::Configuration &Config) {
  Batches Sorted;
  bool RunsOurChecks = false;
  for (const std::string &File : Files) {
    Expected<const config::Settings &> Own = Config.forFile(File);
    if (!Own)
      return Own.takeError();
    RunsOurChecks |= Own->enablesAny();
    const std::string Checks =
        Request.Values.lookup("checks") + "," + join(Own->impliedChecks(), ",");
    Sorted[StringRef(Checks).trim(',').str()].push_back(File);
  }
  if (!RunsOurChecks)
    report::printRemark(errs(), "no memspace check is on for these files");
  if (Sorted.size() > 1 && Request.has("export-fixes"))
    return createStringError("these files need separate runs of clang-tidy, which cannot share "
                             "--export-fixes; add --checks='memspace-*'");
  return Sorted;
}

Expected<ExitStatus> runClangTidy(const TidyRequest &Request, const project::Toolchain &Tools,
                                  StringRef Checks, ArrayRef<std::string> Inputs) {
  const std::string Program = executablePath();
  const std::string Resources = "--extra-arg-before=-resource-dir=" + Tools.ResourceDirectory;
  const std::string ChecksOption = ("--checks=" + Checks).str();
  std::vector<StringRef> Command{Program, tidy::ProgramSwitch, Resources};
  if (!Checks.empty())
    Command.emplace_back(ChecksOption);
  append_range(Command, Request.TidyOptions);
  append_range(Command, Inputs);
  Expected<int> Status = DeferredInterrupts::run(Command);
  if (!Status)
    return Status.takeError();
  return *Status == 0   ? ExitStatus::Clean
         : *Status == 1 ? ExitStatus::Findings
                        : ExitStatus::Failure;
}

/// Removes a file that clang-tidy writes only if it has something to say, and gives its contents.
Expected<std::string> takeFile(const std::string &Path) {
  if (!sys::fs::exists(Path))
    return "";
  const auto Buffer = MemoryBuffer::getFile(Path);
  if (const std::error_code Code = Buffer ? sys::fs::remove(Path) : Buffer.getError())
    return createFileError(Path, Code);
  return (*Buffer)->getBuffer().str();
}

Error exportFixes(const TidyRequest &Request, StringRef Diagnostics) {
  const std::string Path = Request.Values.lookup("export-fixes");
  if (Path.empty() || Diagnostics.empty())
    return Error::success();
  if (Path != "-")
    return replaceFile(Path, Diagnostics);
  outs() << Diagnostics;
  return Error::success();
}

/// A header filter that was written for other checks hides no finding, as in an audit.
Error listUnfiltered(ArrayRef<std::string> Files, const TidyRequest &Request,
                     config::Configuration &Config, const std::string &Path) {
  if (Request.has("header-filter") || Request.has("exclude-header-filter"))
    return Error::success();
  std::string List;
  for (const std::string &File : Files) {
    Expected<const config::Settings &> Own = Config.forFile(File);
    if (!Own)
      return Own.takeError();
    if (!Own->filtersHeaders())
      List += File + '\0';
  }
  setenv(tidy::UnfilteredVariable, Path.c_str(), /*overwrite=*/1);
  return replaceFile(Path, List);
}

Expected<ExitStatus> checkFiles(const TidyRequest &Request, config::Configuration &Config,
                                const project::Workspace &Space, StringRef Scratch) {
  Expected<std::vector<std::string>> Files =
      project::exportDatabase(Space, Scratch, Space.Tools.LlvmPrefix + "/bin/");
  if (!Files)
    return Files.takeError();
  for (const project::Unit &Source : Space.Units)
    if (Source.IsUnbuilt && !is_contained(*Files, Source.Path))
      report::printRemark(errs(),
                          shortPath(Source.RealPath, resolvedPath(".")) +
                              ": left out, since no build compiles it; name it to check it");
  Expected<Batches> Sorted = sortByChecks(*Files, Request, Config);
  if (!Sorted)
    return Sorted.takeError();

  // Absolute, because clang-tidy changes its folder for each file.
  const std::string Folder = resolvedPath(Scratch);
  const std::string DiagnosticsPath = Folder + "/diagnostics.yaml";
  const std::string RecordsPath = Folder + "/records";
  if (Error Failure = listUnfiltered(*Files, Request, Config, Folder + "/unfiltered"))
    return Failure;
  setenv(tidy::OutcomeVariable, RecordsPath.c_str(), /*overwrite=*/1);
  TidyVerdict All(Request.FailOn,
                  Request.isOn("fix") || Request.isOn("fix-errors") || Request.isOn("fix-notes"));
  for (auto &[Checks, Inputs] : *Sorted) {
    Inputs.push_back(("-p=" + Scratch).str());
    Inputs.push_back("--export-fixes=" + DiagnosticsPath);
    Expected<ExitStatus> Status = runClangTidy(Request, Space.Tools, Checks, Inputs);
    if (!Status)
      return Status;
    std::string Diagnostics;
    std::string Records;
    if (Error Failure = joinErrors(takeFile(DiagnosticsPath).moveInto(Diagnostics),
                                   takeFile(RecordsPath).moveInto(Records)))
      return Failure;
    if (Error Failure =
            joinErrors(exportFixes(Request, Diagnostics), All.add(*Status, Diagnostics, Records)))
      return Failure;
  }
  return All.conclude();
}

Expected<project::Workspace> openProject(const TidyRequest &Request,
                                         config::Configuration &Config) {
  project::ProjectOptions Project = Request.Project;
  applyConfiguration(Project, Config);
  Project.ConfiguredFlags = nullptr; // clang-tidy adds them itself.
  Expected<project::Workspace> Space = project::openWorkspace(Project);
  if (!Space)
    return Space;
  for (const std::string &Remark : Space->Remarks)
    report::printRemark(errs(), Remark);
  for (const project::Unit &Source : Space->Units) {
    if (!Source.Unreadable.empty())
      return createStringError(Source.RealPath + ": " + Source.Unreadable);
    for (const std::string &Problem : Source.Problems)
      report::printRemark(errs(), Source.RealPath + ": " + Problem);
  }
  return Space;
}

/// For --list-checks and the like, which speak of the working directory.
Expected<ExitStatus> runWithoutFiles(const TidyRequest &Request, config::Configuration &Config) {
  Expected<project::Toolchain> Tools = project::findToolchain("none", {});
  if (!Tools)
    return Tools.takeError();
  Expected<Batches> Sorted = sortByChecks(resolvedPath("any.cu"), Request, Config);
  if (!Sorted)
    return Sorted.takeError();
  const DeferredInterrupts ForClangTidy;
  return runClangTidy(Request, *Tools, Sorted->begin()->first, {});
}

Expected<ExitStatus> runTidy(Invocation &Call) {
  Expected<TidyRequest> Request = readRequest(Call);
  if (!Request)
    return Request.takeError();
  if (Request->has("help") || Request->has("h")) {
    const ProjectFlags Listed;
    const cl::opt<std::string> FailOn("fail-on", cl::value_desc("LEVEL"),
                                      cl::desc("What gives status 1: error (default) or warning;\n"
                                               "never leaves the status to clang-tidy"));
    Call.printHelp();
    return ExitStatus::Clean;
  }
  Expected<config::Configuration> Config = readConfiguration(*Request);
  if (!Config)
    return Config.takeError();
  if (Request->Project.Paths.empty() && !Request->needsFiles())
    return runWithoutFiles(*Request, *Config);
  if (Request->Project.Paths.empty() && Request->Project.BuildDirectory.empty())
    return createStringError("name the files to check, or a build folder with -p");

  Expected<project::Workspace> Space = openProject(*Request, *Config);
  if (!Space)
    return Space.takeError();

  const DeferredInterrupts UntilCleanedUp;
  SmallString<128> Scratch;
  if (const std::error_code Code = sys::fs::createUniqueDirectory("memspace-tidy", Scratch))
    return createStringError("cannot create a temporary folder: " + Code.message());
  Expected<ExitStatus> Status = checkFiles(*Request, *Config, *Space, Scratch);
  std::ignore = sys::fs::remove_directories(Scratch);
  return Status;
}

} // namespace

const Subcommand TidyCommand{
    "tidy", "Run clang-tidy with these checks on an nvcc project",
    "[-p BUILD_DIR] FILE... [CLANG_TIDY_OPTIONS] [-- COMPILER_FLAGS]",
    "  memspace tidy -p build src/solver.cu\n"
    "  memspace tidy src/solver.cu --checks='bugprone-*,memspace-*' --fix\n",
    runTidy};

} // namespace memspace
