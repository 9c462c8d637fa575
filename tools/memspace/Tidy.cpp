// memspace tidy: runs the clang-tidy that matches the plugin, on a project built with nvcc.

#include "Project/Export.h"
#include "Project/Paths.h"
#include "Report/Summary.h"
#include "Subcommand.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Program.h"
#include "llvm/Support/Regex.h"

using namespace llvm;
using sys::path::parent_path;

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
  std::vector<std::string> TidyOptions;
  bool ChoosesChecks = false;
  bool NeedsFiles = true;
  bool WantsHelp = false;
};

/// Whether a configuration file names one of our checks, other than in the key of an option.
bool namesOurChecks(const Twine &Path) {
  static const Regex Glob("memspace[-*][-a-z*]*([^-A-Za-z*.]|$)");
  const auto Text = MemoryBuffer::getFile(Path);
  return Text && any_of(split((*Text)->getBuffer(), '\n'),
                        [](StringRef Line) { return Glob.match(Line.split('#').first); });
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
    const bool IsOurs = Name == "p" || Name == "cuda-path";
    const bool HasValue = IsOurs || is_contained(OptionsWithValue, Name);
    if (HasValue && !Word.contains('=')) {
      if (Rest.size() == 1)
        return createStringError("'" + Word + "' needs a value");
      Rest = Rest.drop_front();
      Value = Rest.front();
    }
    if (IsOurs)
      (Name == "p" ? Request.Project.BuildDirectory : Request.Project.CudaPath) = Value.str();
    else
      Request.TidyOptions.push_back(HasValue ? ("--" + Name + "=" + Value).str() : Word.str());
    Request.WantsHelp |= Name == "help" || Name == "h";
    Request.ChoosesChecks |= Name == "checks" || (Name == "config" && Value.contains("Checks"));
    Request.NeedsFiles &=
        !is_contained({"list-checks", "dump-config", "verify-config", "version"}, Name);
    if (Name == "config-file")
      Request.ChoosesChecks |= namesOurChecks(Value);
  }
  return Request;
}

/// Whether some .clang-tidy above the file already says which of our checks run.
bool isConfigured(StringRef File) {
  for (StringRef Folder = parent_path(File); !Folder.empty(); Folder = parent_path(Folder))
    if (namesOurChecks(project::joinPath(Folder, ".clang-tidy")))
      return true;
  return false;
}

/// A plugin finds nothing in any other major version, so a plain `clang-tidy` will not do.
Expected<std::string> findClangTidy(const project::Toolchain &Tools) {
  const std::string Own = project::joinPath(Tools.LlvmPrefix, "bin/clang-tidy");
  if (sys::fs::can_execute(Own))
    return Own;
  const std::string Name = "clang-tidy-" + std::to_string(LLVM_VERSION_MAJOR);
  if (const ErrorOr<std::string> Found = sys::findProgramByName(Name))
    return *Found;
  return createStringError("cannot find " + Name + ", which the plugin was built for: install it");
}

/// clang-tidy itself would go on without a plugin that it cannot load, and report a clean result.
Expected<std::string> findPlugin(const Invocation &Call) {
  const std::string Program = resolvedPath(Call.executable());
  const StringRef Prefix = parent_path(parent_path(Program));
  for (const char *Folder : {"/lib/", "/lib64/"})
    if (std::string Path = (Prefix + Folder + "libmemspace-tidy.so").str(); sys::fs::exists(Path))
      return Path;
  return createStringError("cannot find the plugin '" + Prefix + "/lib/libmemspace-tidy.so'");
}

Expected<ExitStatus> runClangTidy(const Invocation &Call, const TidyRequest &Request,
                                  const project::Toolchain &Tools, ArrayRef<std::string> Inputs,
                                  bool IsConfigured) {
  Expected<std::string> Tidy = findClangTidy(Tools);
  if (!Tidy)
    return Tidy.takeError();
  Expected<std::string> Plugin = findPlugin(Call);
  if (!Plugin)
    return Plugin.takeError();
  const std::string Load = "--load=" + *Plugin;
  std::vector<StringRef> Command{*Tidy, Load};
  if (!Request.ChoosesChecks && !IsConfigured)
    Command.emplace_back("--checks=memspace-*");
  append_range(Command, Request.TidyOptions);
  append_range(Command, Inputs);
  std::string Failure;
  const int Status = sys::ExecuteAndWait(*Tidy, Command, std::nullopt, {}, 0, 0, &Failure);
  if (Status < 0)
    return createStringError("'" + *Tidy + "' failed: " + Failure);
  return Status == 0 ? ExitStatus::Clean : Status == 1 ? ExitStatus::Findings : ExitStatus::Failure;
}

Expected<ExitStatus> checkFiles(const Invocation &Call, const TidyRequest &Request,
                                StringRef Scratch) {
  Expected<project::Workspace> Space = project::openWorkspace(Request.Project);
  if (!Space)
    return Space.takeError();
  for (const project::Unit &Source : Space->Units)
    if (!Source.Unreadable.empty())
      return createStringError(Source.RealPath + ": " + Source.Unreadable);
  for (const std::string &Remark : Space->Remarks)
    report::printRemark(errs(), Remark);
  Expected<std::vector<std::string>> Inputs = project::exportDatabase(*Space, Scratch);
  if (!Inputs)
    return Inputs.takeError();
  const bool IsConfigured = any_of(*Inputs, isConfigured);
  Inputs->push_back(("-p=" + Scratch).str());
  return runClangTidy(Call, Request, Space->Tools, *Inputs, IsConfigured);
}

Expected<ExitStatus> runTidy(Invocation &Call) {
  Expected<TidyRequest> Request = readRequest(Call);
  if (!Request)
    return Request.takeError();
  if (Request->WantsHelp) {
    cl::opt<std::string> Build("p", cl::value_desc("BUILD_DIR"),
                               cl::desc("The folder of the build's compile_commands.json"));
    cl::opt<std::string> CudaPath(
        "cuda-path", cl::value_desc("DIR"),
        cl::desc("The CUDA toolkit, or 'none' for built-in declarations"));
    Call.printHelp();
    return ExitStatus::Clean;
  }
  if (Request->Project.Paths.empty() && !Request->NeedsFiles) {
    Expected<project::Toolchain> Tools = project::findToolchain("none", {});
    if (!Tools)
      return Tools.takeError();
    return runClangTidy(Call, *Request, *Tools, {}, isConfigured(resolvedPath("file")));
  }
  if (Request->Project.Paths.empty() && Request->Project.BuildDirectory.empty())
    return createStringError("name the files to check, or a build folder with -p");

  SmallString<128> Scratch;
  if (const std::error_code Code = sys::fs::createUniqueDirectory("memspace-tidy", Scratch))
    return createStringError("cannot create a temporary folder: " + Code.message());
  Expected<ExitStatus> Status = checkFiles(Call, *Request, Scratch);
  std::ignore = sys::fs::remove_directories(Scratch);
  return Status;
}

} // namespace

const Subcommand TidyCommand{
    "tidy", "Run clang-tidy with the plugin on an nvcc project",
    "[-p BUILD_DIR] FILE... [CLANG_TIDY_OPTIONS] [-- COMPILER_FLAGS]",
    "  memspace tidy -p build src/solver.cu\n"
    "  memspace tidy src/solver.cu --checks='bugprone-*,memspace-*' --fix\n",
    runTidy};

} // namespace memspace
