#include "Tidy/Check.h"
#include "Checks/GapText.h"
#include "Config/Suppressions.h"
#include "Finding/Grouping.h"
#include "Frontend/Lowering.h"
#include "Rewrite/FixSafety.h"
#include "Tidy/Outcome.h"
#include "Workspace/ProjectFiles.h"
#include "clang/Lex/HeaderSearch.h"
#include "clang/Lex/Preprocessor.h"

using namespace clang;
using clang::ast_matchers::MatchFinder;
using clang::tidy::ClangTidyContext;

namespace memspace::tidy {

Check::Check(StringRef Name, ClangTidyContext *Context)
    : ClangTidyCheck(Name, Context), Tidy(*Context) {
  // --verify-config learns in this way which options exist.
  if (llvm::StringSet<> *Keys = Tidy.getOptionsCollector())
    for (const OptionInfo &Option : AllOptions)
      Keys->insert(Option.Key);

  const clang::tidy::ClangTidyOptions &All = Tidy.getOptions();
  for (const CheckInfo &Known : AllChecks)
    if (Tidy.isCheckEnabled(Known.Name) &&
        (Known.OnByDefault || isNamedIn(All.Checks.value_or(""), Known.Name)))
      Enabled.push_back(Known.Name);
  if (Enabled.empty() || Enabled.front() != Name)
    return;

  llvm::StringMap<std::string> Values;
  for (const auto &[Key, Value] : All.CheckOptions)
    Values[Key] = Value.Value;
  llvm::handleAllErrors(readSettings(Values, Tidy.getCurrentFile()).moveInto(Configured),
                        [&](const llvm::ErrorInfoBase &Problem) {
                          Tidy.configurationDiag("%0", DiagnosticIDs::Error) << Problem.message();
                        });
}

void Check::storeOptions(clang::tidy::ClangTidyOptions::OptionMap &Stored) {
  const auto &Given = Tidy.getOptions().CheckOptions;
  for (const OptionInfo &Option : AllOptions) {
    const auto Found = Given.find(Option.Key);
    Stored[Option.Key] = Found == Given.end() ? StringRef(Option.Default) : Found->second.Value;
  }
}

/// From CUDA 13 on, Thrust and CUB lie in a folder that nvcc searches and Clang does not.
static void addCcclFolder(HeaderSearch &Headers) {
  FileManager &Files = Headers.getFileMgr();
  for (const DirectoryLookup &Searched : Headers.search_dir_range())
    if (Searched.isNormalDir() &&
        Files.getOptionalFileRef((Searched.getName() + "/cuda_runtime_api.h").str())) {
      if (auto Folder = Files.getOptionalDirectoryRef((Searched.getName() + "/cccl").str()))
        Headers.AddSystemSearchPath({*Folder, SrcMgr::C_System, /*isFramework=*/false});
      return;
    }
}

void Check::registerPPCallbacks(const SourceManager &, Preprocessor *PP, Preprocessor *) {
  if (!Configured)
    return;
  // After a fatal error Clang instantiates no template, and then even cudaMalloc(&p, n) is lost.
  PP->getDiagnostics().setFatalsAsError(true);
  PP->getDiagnostics().setErrorLimit(0);
  StandIns = standins::supplyStandIns(*PP);
  PP->setTokenWatcher(StandIns.OnToken);
  addCcclFolder(PP->getHeaderSearchInfo());
}

void Check::registerMatchers(MatchFinder *Finder) {
  if (Configured)
    Finder->addMatcher(ast_matchers::translationUnitDecl(), this);
}

/// The project's other files are not analysed here, so any of them may be another user.
static void decideFixesIn(const ir::Module &Module, std::vector<Finding> &Faults) {
  project::SourceTree Tree;
  project::ProjectFiles Files(Tree, Module.Files);
  rewrite::FixScope Scope;
  Scope.FilesAround = [&](StringRef File) { return Files.around(File); };
  Scope.WasAnalysed = [&](const Finding &, StringRef File) {
    return llvm::is_contained(Module.Files, File);
  };
  rewrite::decideFixes(Faults, Scope);
}

void Check::check(const MatchFinder::MatchResult &Match) { Parsed = Match.Context; }

/// By now the other checks have seen the AST, and do not meet the instantiations that this adds.
void Check::onEndOfTranslationUnit() {
  if (!Parsed)
    return;
  StandIns.InstantiateUnused();
  const ir::Module Module = lowerTranslationUnit(*Parsed);
  AnalysisOptions Request;
  Request.Functions = &Configured->Functions;
  Request.Option = [&](StringRef, StringRef Key) -> std::optional<std::string> {
    const auto Found = Configured->Values.find(Key);
    return Found == Configured->Values.end() ? std::nullopt : std::optional(Found->second);
  };
  AnalysisResult Result = analyzeProgram({&Module}, Request);
  decideFixesIn(Module, Result.Findings);
  // clang-tidy would apply the comments to whole groups, and knows no macro behind these places.
  SourceFiles Text;
  config::CommentFilter Comments(Text);
  std::vector<Finding> Open;
  for (Finding &Fault : Result.Findings)
    if (llvm::is_contained(Enabled, Fault.Check) && !Comments.suppresses(Fault))
      Open.push_back(std::move(Fault));
  for (const Finding &Found : groupFindings(std::move(Open)))
    report(Found, Parsed->getSourceManager());
  // A diagnostic would need the name of a check, and could be filtered away with it.
  printGaps(llvm::errs(), Result);
  if (!Result.Gaps.empty())
    recordGap();
}

static SourceLocation locate(const Location &Where, const SourceManager &Sources) {
  const OptionalFileEntryRef File = Sources.getFileManager().getOptionalFileRef(Where.File);
  if (!File || Where.Line == 0 || Where.Column == 0)
    return {};
  return Sources.translateFileLineCol(&File->getFileEntry(), Where.Line, Where.Column);
}

/// Every finding is a warning: clang-tidy takes an error for the compiler's, and applies no fix.
void Check::report(const Finding &Found, const SourceManager &Sources) {
  if (Found.Severity == Level::Warning)
    recordWarning(Found);
  {
    const DiagnosticBuilder Warning = Tidy.diag(Found.Check, locate(Found.Where, Sources), "%0");
    Warning << Found.Message;
    for (const Edit &Fix : Found.Fixes)
      if (const SourceLocation Begin = locate(Fix.Where, Sources); Begin.isValid()) {
        const SourceLocation End = Begin.getLocWithOffset(static_cast<int>(Fix.Original.size()));
        Warning << FixItHint::CreateReplacement(CharSourceRange::getCharRange(Begin, End),
                                                Fix.Replacement);
      }
  }
  for (const Note &Step : Found.Notes)
    if (const SourceLocation Where = locate(Step.Where, Sources); Where.isValid())
      Tidy.diag(Found.Check, Where, "%0", DiagnosticIDs::Note) << Step.Message;
  // clang-tidy's header filter lets through whatever has a note in the main file.
  if (SourceLocation At = locate(Found.Where, Sources);
      At.isValid() && !Sources.isWrittenInMainFile(At) && showsAllHeaders(Tidy.getCurrentFile())) {
    while (At.isValid() && !Sources.isWrittenInMainFile(At))
      At = Sources.getIncludeLoc(Sources.getFileID(At));
    if (At.isValid())
      Tidy.diag(Found.Check, At, "the header is included from here", DiagnosticIDs::Note);
  }
  // As text alone, since --fix-notes would apply a note's edit.
  for (const Edit &Suggested : Found.Suggestions)
    if (const SourceLocation Where = locate(Suggested.Where, Sources); Where.isValid())
      Tidy.diag(Found.Check, Where, "'%0' may be right here, but --fix leaves it: %1",
                DiagnosticIDs::Note)
          << Suggested.Replacement << Found.WhyNotFixed;
}

} // namespace memspace::tidy
