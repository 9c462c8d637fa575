#include "Parse/Actions.h"
#include "Parse/Nvcc/MemberTargets.h"
#include "Parse/SelfInclusion.h"
#include "Parse/Shortcuts.h"
#include "StandIns/StandIns.h"
#include "Workspace/SourceScan.h"
#include "clang/AST/ASTContext.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendAction.h"
#include "clang/Frontend/MultiplexConsumer.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Sema/Sema.h"
#include "clang/Serialization/ASTWriter.h"

using namespace clang;

namespace memspace::project {
namespace {

/// Carries on past a missing header, at which Clang would stop instantiating templates.
class MissingHeaders : public PPCallbacks {
public:
  explicit MissingHeaders(ErrorCollector &Errors) : Errors(Errors) {}

  bool FileNotFound(StringRef Name) override {
    Errors.addMissingHeader(Name);
    return true;
  }

private:
  ErrorCollector &Errors;
};

class GuardTests : public PPCallbacks {
public:
  GuardTests(const SourceManager &Sources, ParseOutcome &Outcome)
      : Sources(Sources), Outcome(Outcome) {}

  void Ifdef(SourceLocation, const Token &Name, const MacroDefinition &Macro) override {
    Defined(Name, Macro, {});
  }
  void Ifndef(SourceLocation, const Token &Name, const MacroDefinition &Macro) override {
    Defined(Name, Macro, {});
  }
  void Defined(const Token &Name, const MacroDefinition &Macro, SourceRange) override {
    const MacroInfo *Info = Macro.getMacroInfo();
    Outcome.TestsIncludeGuard |= Info && Info->isUsedForHeaderGuard() &&
                                 !Sources.isInSystemHeader(Name.getLocation()) &&
                                 Sources.isInSystemHeader(Info->getDefinitionLoc());
  }

private:
  const SourceManager &Sources;
  ParseOutcome &Outcome;
};

/// Notices a macro of the user's that would have configured the headers of the prelude.
class LateMacros : public PPCallbacks {
public:
  LateMacros(const SourceManager &Sources, ErrorCollector &Errors)
      : Sources(Sources), Errors(Errors) {}

  void MacroDefined(const Token &Name, const MacroDirective *) override { check(Name); }
  void MacroUndefined(const Token &Name, const MacroDefinition &, const MacroDirective *) override {
    check(Name);
  }

private:
  void check(const Token &Name) {
    const SourceLocation Place = Name.getLocation();
    const StringRef Macro = Name.getIdentifierInfo()->getName();
    if (!Sources.isInSystemHeader(Place) && configuresLibraries(Macro) &&
        Sources.getFileEntryRefForID(Sources.getFileID(Place)))
      Errors.addLateMacro(Macro);
  }

  const SourceManager &Sources;
  ErrorCollector &Errors;
};

/// Defines __NVCC__ within those of the user's files that know of no other CUDA compiler. Headers
/// that support Clang, the toolkit's among them, must go on seeing that this is not nvcc.
class NvccMacro : public PPCallbacks {
public:
  explicit NvccMacro(Preprocessor &PP) : PP(PP), Name(PP.getIdentifierInfo("__NVCC__")) {}

  void FileChanged(SourceLocation Place, FileChangeReason /*Reason*/,
                   SrcMgr::CharacteristicKind Kind, FileID /*Previous*/) override {
    const bool Wanted = !SrcMgr::isSystem(Kind) && knowsOnlyNvcc(Place);
    if (Wanted == IsDefined || (Wanted && PP.isMacroDefined("__NVCC__")))
      return;
    IsDefined = Wanted;
    if (!Wanted) {
      PP.appendMacroDirective(Name, new (PP.getPreprocessorAllocator()) UndefMacroDirective(Place));
      return;
    }
    Token One;
    One.startToken();
    One.setKind(tok::numeric_constant);
    PP.CreateString("1", One);
    MacroInfo *Macro = PP.AllocateMacroInfo(One.getLocation());
    Macro->setDefinitionEndLoc(One.getLocation());
    Macro->setTokens(One, PP.getPreprocessorAllocator());
    PP.appendDefMacroDirective(Name, Macro);
  }

private:
  bool knowsOnlyNvcc(SourceLocation Place) {
    const FileID File = PP.getSourceManager().getFileID(Place);
    const auto [Entry, IsNew] = Known.try_emplace(File);
    if (IsNew) {
      const StringRef Text = PP.getSourceManager().getBufferData(File);
      Entry->second =
          Text.contains("__NVCC__") && !Text.contains("__clang__") && !Text.contains("__CUDA__");
    }
    return Entry->second;
  }

  Preprocessor &PP;
  IdentifierInfo *Name;
  llvm::DenseMap<FileID, bool> Known;
  bool IsDefined = false;
};

class AtEnd : public ASTConsumer {
public:
  explicit AtEnd(std::function<void()> Action) : Action(std::move(Action)) {}
  void HandleTranslationUnit(ASTContext & /*Context*/) override { Action(); }

private:
  std::function<void()> Action;
};

class TolerantAction : public WrapperFrontendAction {
public:
  TolerantAction(std::unique_ptr<FrontendAction> Inner, ErrorCollector &Errors,
                 ParseOutcome &Outcome, PartSet Prelude, const ParseOptions &Options)
      : WrapperFrontendAction(std::move(Inner)), Errors(Errors), Outcome(Outcome), Prelude(Prelude),
        OnToken(Options.OnToken), WantsStandIns(Options.StandIns),
        FromStart(Options.StandInsFromStart) {}

protected:
  bool BeginSourceFileAction(CompilerInstance &Compiler) override {
    Compiler.getDiagnostics().setFatalsAsError(true);
    Preprocessor &PP = Compiler.getPreprocessor();
    PP.addPPCallbacks(std::make_unique<MissingHeaders>(Errors));
    PP.addPPCallbacks(std::make_unique<GuardTests>(PP.getSourceManager(), Outcome));
    PP.addPPCallbacks(readMainFileOnce(PP));
    if ((Prelude & ~EssentialParts) != 0)
      PP.addPPCallbacks(std::make_unique<LateMacros>(PP.getSourceManager(), Errors));
    if (Compiler.getLangOpts().CUDA)
      PP.addPPCallbacks(std::make_unique<NvccMacro>(PP));
    if (WantsStandIns) {
      StandIns =
          standins::supplyStandIns(PP, FromStart, std::move(OnToken),
                                   [this](StringRef Name) { Outcome.Undeclared.insert(Name); });
      OnToken = StandIns.OnToken;
    }
    return WrapperFrontendAction::BeginSourceFileAction(Compiler);
  }

  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &Compiler,
                                                 StringRef File) override {
    std::unique_ptr<ASTConsumer> Inner = WrapperFrontendAction::CreateASTConsumer(Compiler, File);
    if (!Inner)
      return Inner;
    std::vector<std::unique_ptr<ASTConsumer>> All;
    if (WantsStandIns)
      All.push_back(std::make_unique<AtEnd>(StandIns.InstantiateUnused));
    All.push_back(std::move(Inner));
    if (Compiler.getFrontendOpts().SkipFunctionBodies)
      All.push_back(skipSystemBodies(Compiler.getPreprocessor()));
    if (Compiler.getLangOpts().CUDA)
      All.push_back(matchMemberTargets(Compiler.getPreprocessor(), OnToken));
    else if (OnToken)
      Compiler.getPreprocessor().setTokenWatcher(OnToken);
    return std::make_unique<MultiplexConsumer>(std::move(All));
  }

  void ExecuteAction() override {
    WrapperFrontendAction::ExecuteAction();
    Outcome.Ran = true;
    if (WantsStandIns && StandIns.RanOut())
      Errors.addStandInLimit();
  }

private:
  ErrorCollector &Errors;
  ParseOutcome &Outcome;
  PartSet Prelude;
  TokenWatcher OnToken;
  bool WantsStandIns, FromStart;
  standins::Hooks StandIns;
};

class PreludeWriter : public PCHGenerator {
public:
  PreludeWriter(CompilerInstance &Compiler, const std::shared_ptr<PCHBuffer> &Buffer,
                std::string &Bytes)
      : PCHGenerator(Compiler.getPreprocessor(), Compiler.getModuleCache(), PrecompiledPath, "",
                     Buffer,
#if LLVM_VERSION_MAJOR >= 22
                     Compiler.getCodeGenOpts(),
#endif
                     {}, /*AllowASTWithErrors=*/false, /*IncludeTimestamps=*/false),
        Compiler(Compiler), Buffer(*Buffer), Bytes(Bytes) {
  }

  void HandleTranslationUnit(ASTContext &Context) override {
    // Every user of the header would load all that is on these lists, only to look for warnings
    // in the system's code. That is a sixth of a small file's time.
    Sema &Semantics = Compiler.getSema();
#if LLVM_VERSION_MAJOR >= 22 // Private in 19.
    Semantics.DeclsToCheckForDeferredDiags.clear();
#endif
    Semantics.UnusedFileScopedDecls.erase(Semantics.UnusedFileScopedDecls.begin(nullptr, true),
                                          Semantics.UnusedFileScopedDecls.end());
    Semantics.UnusedLocalTypedefNameCandidates.clear();
    Semantics.UndefinedButUsed.clear();
    PCHGenerator::HandleTranslationUnit(Context);
    if (Buffer.IsComplete && !Compiler.getDiagnostics().hasErrorOccurred())
      Bytes.assign(Buffer.Data.data(), Buffer.Data.size());
  }

private:
  CompilerInstance &Compiler;
  const PCHBuffer &Buffer;
  std::string &Bytes;
};

class PrecompileAction : public ASTFrontendAction {
public:
  explicit PrecompileAction(std::string &Bytes) : Bytes(Bytes) {}
  TranslationUnitKind getTranslationUnitKind() override { return TU_Prefix; }

protected:
  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &Compiler,
                                                 StringRef /*File*/) override {
    return std::make_unique<PreludeWriter>(Compiler, std::make_shared<PCHBuffer>(), Bytes);
  }

private:
  std::string &Bytes;
};

} // namespace

std::unique_ptr<FrontendAction> makeTolerant(std::unique_ptr<FrontendAction> Inner,
                                             ErrorCollector &Errors, ParseOutcome &Outcome,
                                             PartSet Prelude, const ParseOptions &Options) {
  return std::make_unique<TolerantAction>(std::move(Inner), Errors, Outcome, Prelude, Options);
}

std::unique_ptr<FrontendAction> makePrecompileAction(std::string &Bytes) {
  return std::make_unique<PrecompileAction>(Bytes);
}

} // namespace memspace::project
