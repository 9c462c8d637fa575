#include "Parse/Parser.h"
#include "Parse/Actions.h"
#include "Parse/ErrorCollector.h"
#include "Support/Paths.h"
#include "Workspace/Arguments.h"
#include "Workspace/Driver.h"
#include "Workspace/Guess/Includes.h"
#include "clang/Frontend/CompilerInvocation.h"
#include "clang/Frontend/FrontendAction.h"
#include "clang/Lex/PreprocessorOptions.h"
#include "clang/Tooling/Tooling.h"

using namespace clang;

namespace memspace::project {
namespace {

constexpr llvm::StringLiteral EmptyPath = "/memspace-builtin/empty";
constexpr llvm::StringLiteral MacrosPath = "/memspace-builtin/command-line.h";

/// Lets Adjust change the invocation that the driver made, and then runs the action.
class Runner : public tooling::FrontendActionFactory {
public:
  using Adjuster = llvm::function_ref<void(CompilerInvocation &)>;
  Runner(std::unique_ptr<FrontendAction> Action, Adjuster Adjust)
      : Action(std::move(Action)), Adjust(Adjust) {}

  std::unique_ptr<FrontendAction> create() override { return std::move(Action); }

  bool runInvocation(std::shared_ptr<CompilerInvocation> Invocation, FileManager *Files,
                     std::shared_ptr<PCHContainerOperations> Containers,
                     DiagnosticConsumer *Errors) override {
    Adjust(*Invocation);
    return FrontendActionFactory::runInvocation(std::move(Invocation), Files, std::move(Containers),
                                                Errors);
  }

private:
  std::unique_ptr<FrontendAction> Action;
  Adjuster Adjust;
};

void runClang(const Toolchain &Tools, ArrayRef<std::string> Arguments, StringRef Path,
              const IntrusiveRefCntPtr<SourceFileSystem> &Disk, ErrorCollector &Errors,
              Runner &Run) {
  const auto Files = llvm::makeIntrusiveRefCnt<FileManager>(FileSystemOptions(), Disk);
  tooling::ToolInvocation Invocation(driverCommand(Tools, Arguments, Path), &Run, Files.get(),
                                     std::make_shared<PCHContainerOperations>());
  Invocation.setDiagnosticConsumer(&Errors);
  Invocation.run();
}

std::string includeLine(StringRef Header) {
  return (Header.starts_with("<") ? "#include " + Header + "\n" : "#include \"" + Header + "\"\n")
      .str();
}

/// Puts the files of the unit's prelude in memory, and returns those that are not in Skipped.
std::vector<std::string> addPrelude(const Toolchain &Tools, const Unit &Source, PartSet Skipped,
                                    SourceFileSystem &Disk) {
  std::vector<std::string> Paths;
  for (const auto &[Index, Part] : llvm::enumerate(preludeParts())) {
    const PartSet Bit = PartSet(1) << Index;
    if ((Source.Prelude & Bit) == 0)
      continue;
    std::string Text = "#pragma GCC system_header\n";
    if ((Bit & EssentialParts) != 0)
      Text += includeLine(compatibilityHeader(Tools, Source));
    else
      for (const StringRef Header : llvm::split(Part.Headers, ' '))
        Text += includeLine(("<" + Header + ">").str());
    const std::string Path = (BuiltinRoot + "/prelude/" + Part.Name + ".h").str();
    Disk.addFile(Path, Text);
    if ((Skipped & Bit) == 0)
      Paths.push_back(Path);
  }
  return Paths;
}

/// The project's macros come after the prelude, as they would after a precompiled one.
std::string macroDirectives(const Unit &Source) {
  std::string Text;
  for (const StringRef Option : Source.Flags.Macros) {
    if (isDialectMacro(Option))
      continue;
    const auto [Name, Value] = Option.drop_front(2).split('=');
    if (Option.starts_with("-U"))
      Text += ("#undef " + Name + "\n").str();
    else // The empty line ends a value whose last character is a backslash.
      Text += ("#define " + Name + " " + (Option.contains('=') ? Value : "1") + "\n\n").str();
  }
  return Text;
}

} // namespace

ParseOutcome parse(const Toolchain &Tools, const Unit &Source,
                   std::unique_ptr<FrontendAction> Action, const ParseOptions &Options) {
  ParseOutcome Outcome;
  ErrorCollector Errors(Outcome, Options.Diagnostics);
  const auto Disk = llvm::makeIntrusiveRefCnt<SourceFileSystem>(Options.Overlay);
  Disk->addFile(EmptyPath, "");
  if (Source.Lang == Language::Cuda)
    Disk->readAsCuda();
  const PrecompiledPrelude &Precompiled = Options.Precompiled;
  std::vector<std::string> Includes = addPrelude(Tools, Source, Precompiled.Parts, *Disk);
  if (const std::string Macros = macroDirectives(Source); !Macros.empty()) {
    Disk->addFile(MacrosPath, Macros);
    Includes.push_back(MacrosPath.str());
  }
  llvm::append_range(Includes, Source.Flags.ForcedIncludes);
  for (const auto &[LookedAt, Meant] : Source.Forwards) {
    if (Meant.empty())
      Disk->hideFolder(LookedAt);
    else
      Disk->addFile(LookedAt, includeLine(Meant));
  }

  std::vector<std::string> Arguments = searchArguments(Source);
  if (!Source.Forwards.empty()) {
    Disk->addFile(joinPath(ForwardDirectory, ".keep"), "");
    Arguments.push_back(("-I" + ForwardDirectory).str());
  }
  for (const std::string &Directory : Source.GuessedDirectories)
    Arguments.push_back("-I" + Directory);
  llvm::append_range(Arguments, dialectArguments(Tools, Source));
  llvm::append_range(Arguments, Options.ExtraArguments);

  const auto Adjust = [&](CompilerInvocation &Invocation) {
    PreprocessorOptions &Preprocessing = Invocation.getPreprocessorOpts();
    Preprocessing.Includes.insert(Preprocessing.Includes.begin(), Includes.begin(), Includes.end());
    if (Precompiled.Parts != 0) {
      Disk->lendFile(PrecompiledPath, Precompiled.Bytes);
      Preprocessing.ImplicitPCHInclude = PrecompiledPath.str();
      // The caller has checked the contents of its inputs, where Clang would compare times.
      Preprocessing.DisablePCHOrModuleValidation = DisableValidationForModuleKind::PCH;
    }
    Invocation.getFrontendOpts().SkipFunctionBodies = Options.SkipSystemBodies;
    Invocation.getFrontendOpts().DisableFree = !Options.FreeMemory;
    // Otherwise `#pragma once` is ignored in a header that is audited alone.
    Invocation.getLangOpts().IsHeaderFile = isHeaderName(Source.Path);
    // It is a hash of the file's path, and it enters the names of static kernels.
    Invocation.getLangOpts().CUID = "0";
    Disk->startRecording(Outcome.Read);
  };
  Runner Run(makeTolerant(std::move(Action), Errors, Outcome, Source.Prelude, Options), Adjust);
  runClang(Tools, Arguments, Source.Path, Disk, Errors, Run);
  return Outcome;
}

ParseOutcome precompilePrelude(const Toolchain &Tools, const Unit &Source,
                               const ParseOptions &Options, std::string &Bytes) {
  Unit Empty;
  Empty.Path = EmptyPath.str();
  Empty.Lang = Source.Lang;
  Empty.Standard = Source.Standard;
  Empty.Prelude = Source.Prelude;
  Empty.Compatibility = Source.Compatibility;
  Empty.Flags.Dialect = Source.Flags.Dialect;
  Empty.Flags.OpenMP = Source.Flags.OpenMP;
  llvm::copy_if(Source.Flags.Macros, std::back_inserter(Empty.Flags.Macros), isDialectMacro);

  ParseOptions Building = Options;
  // Otherwise each user of the header would instantiate the same templates again.
  Building.ExtraArguments = {"-Xclang", "-fpch-instantiate-templates"};
  ParseOutcome Outcome = parse(Tools, Empty, makePrecompileAction(Bytes), Building);
  // To Clang, a missing header that was passed over is no error.
  if (Outcome.ErrorCount > 0)
    Bytes.clear();
  return Outcome;
}

} // namespace memspace::project
