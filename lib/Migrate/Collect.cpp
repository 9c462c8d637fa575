#include "Migrate/Collect.h"
#include "Migrate/Spellings.h"
#include "Migrate/UnseenCode.h"
#include "Migrate/Walker.h"
#include "clang/AST/ASTConsumer.h"
#include "clang/AST/RecursiveASTVisitor.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendAction.h"
#include "clang/Lex/MacroArgs.h"

using namespace clang;

namespace memspace::migrate {
namespace {

/// Visits the user's code, as written and as instantiated.
template <class Derived>
class UserCodeVisitor : public RecursiveASTVisitor<Derived> {
public:
  explicit UserCodeVisitor(UnitText &Text) : Text(Text) {}
  bool shouldVisitTemplateInstantiations() const { return true; }
  bool TraverseDecl(Decl *D) {
    return (D && !Text.isUsers(D->getLocation())) || RecursiveASTVisitor<Derived>::TraverseDecl(D);
  }
  void traverse(ASTContext &Context) {
    for (Decl *D : llvm::to_vector(Context.getTranslationUnitDecl()->noload_decls()))
      TraverseDecl(D);
  }

protected:
  UnitText &Text;
};

class Survey : public UserCodeVisitor<Survey> {
public:
  Survey(UnitText &Text, Walker &Code, SpellingReader &Spellings, UnseenCode &Unseen)
      : UserCodeVisitor(Text), Code(Code), Spellings(Spellings), Unseen(Unseen) {}

  bool VisitDeclaratorDecl(DeclaratorDecl *D) {
    Spellings.addDeclaration(D);
    const auto *Variable = dyn_cast<VarDecl>(D);
    if (!D->isTemplated() && !D->isInvalidDecl() && !(Variable && Variable->isLocalVarDeclOrParm()))
      Code.walk(D);
    return true;
  }
  bool VisitFunctionDecl(FunctionDecl *F) { return Unseen.addFunction(F), true; }
  bool VisitPointerTypeLoc(PointerTypeLoc Pointer) { return Spellings.addType(Pointer), true; }
  bool VisitForStmt(ForStmt *S) { return Spellings.forbidSplitting(S->getInit()), true; }
  bool VisitIfStmt(IfStmt *S) { return Spellings.forbidSplitting(S->getInit()), true; }
  bool VisitSwitchStmt(SwitchStmt *S) { return Spellings.forbidSplitting(S->getInit()), true; }
  bool VisitExpr(Expr *E) { return Unseen.addMention(E), true; }

private:
  Walker &Code;
  SpellingReader &Spellings;
  UnseenCode &Unseen;
};

// Code generation fails where it meets a call of a function with the `error` attribute. Overload
// resolution has already picked the host's or the device's form, so the AST shows both sides.
class RefusedCalls : public UserCodeVisitor<RefusedCalls> {
public:
  RefusedCalls(UnitText &Text, std::vector<std::string> &Errors)
      : UserCodeVisitor(Text), Errors(Errors) {}

  bool TraverseUnaryExprOrTypeTraitExpr(UnaryExprOrTypeTraitExpr *) { return true; }
  bool shouldWalkTypesOfTypeLocs() const { return false; }
  bool VisitCallExpr(CallExpr *Call) {
    const FunctionDecl *Callee = Call->getDirectCallee();
    const auto *Refusal = Callee ? Callee->getAttr<ErrorAttr>() : nullptr;
    if (Refusal && Refusal->isError() && Callee->isUsed())
      Errors.push_back(Refusal->getUserDiagnostic().str());
    return true;
  }

private:
  std::vector<std::string> &Errors;
};

/// What the preprocessor does that leaves no trace in the AST.
struct Preprocessed {
  std::vector<SourceRange> Skipped;
  std::vector<SourceLocation> Pragmas;
  std::vector<SourceRange> Quoted; ///< The arguments that macros turn into strings.
};

class PreprocessorWatcher : public PPCallbacks {
public:
  PreprocessorWatcher(const SourceManager &SM, Preprocessed &Result) : SM(SM), Result(Result) {}

  void SourceRangeSkipped(SourceRange Range, SourceLocation /*Endif*/) override {
    Result.Skipped.push_back(Range);
  }

  void PragmaDirective(SourceLocation At, PragmaIntroducerKind Introducer) override {
    if (Introducer == PIK_HashPragma)
      Result.Pragmas.push_back(At);
  }

  void MacroExpands(const Token &, const MacroDefinition &Macro, SourceRange Use,
                    const MacroArgs *Arguments) override {
    if (!Arguments || SM.isInSystemHeader(Use.getBegin()))
      return;
    const ArrayRef<Token> Body = Macro.getMacroInfo()->tokens();
    for (size_t Index = 0; Index + 1 < Body.size(); ++Index) {
      const int Parameter =
          Body[Index].is(tok::hash)
              ? Macro.getMacroInfo()->getParameterNum(Body[Index + 1].getIdentifierInfo())
              : -1;
      if (Parameter < 0)
        continue;
      const Token *First = Arguments->getUnexpArgument(Parameter);
      if (const unsigned Length = MacroArgs::getArgLength(First))
        Result.Quoted.emplace_back(First->getLocation(), First[Length - 1].getLocation());
    }
  }

private:
  const SourceManager &SM;
  Preprocessed &Result;
};

class Reader : public ASTConsumer {
public:
  Reader(UnitFacts &Result, bool OnlyErrors) : Result(Result), OnlyErrors(OnlyErrors) {}

  void HandleTranslationUnit(ASTContext &Context) override {
    const SourceManager &SM = Context.getSourceManager();
    UnitText Text(SM, Context.getLangOpts(), Result.Found);
    RefusedCalls(Text, Result.Errors).traverse(Context);
    if (OnlyErrors)
      return;
    // Notes the main file even if it declares nothing.
    Text.isUsers(SM.getLocForStartOfFile(SM.getMainFileID()));
    SlotTable Slots(Text, Result.Found);
    Walker Code(Context, Text, Slots, Result.Found);
    SpellingReader Spellings(SM, Text);
    UnseenCode Unseen(Text, Slots, Result.Found);
    Survey(Text, Code, Spellings, Unseen).traverse(Context);
    Unseen.raiseDoubts(Code, Watched.Skipped, Watched.Pragmas);
    for (const SourceRange Argument : Watched.Quoted)
      if (const std::optional<Span> Written = Text.span(Argument))
        Result.Found.Quoted.insert(*Written);
    Spellings.finish(Result.Found);
  }

  Preprocessed Watched;

private:
  UnitFacts &Result;
  bool OnlyErrors;
};

class ReadAction : public ASTFrontendAction {
public:
  ReadAction(UnitFacts &Result, bool OnlyErrors) : Result(Result), OnlyErrors(OnlyErrors) {}

protected:
  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &Compiler, StringRef) override {
    auto Consumer = std::make_unique<Reader>(Result, OnlyErrors);
    Compiler.getPreprocessor().addPPCallbacks(
        std::make_unique<PreprocessorWatcher>(Compiler.getSourceManager(), Consumer->Watched));
    return Consumer;
  }

private:
  UnitFacts &Result;
  bool OnlyErrors;
};

} // namespace

UnitReader::UnitReader(const project::Workspace &Space, unsigned Jobs, std::string CacheDirectory)
    : Tools(Space.Tools), Store(std::move(CacheDirectory)),
      Preludes(Space, Store, Freshness, Parsing) {
  // Each is parsed as it is, and again as it is rewritten.
  std::vector<const project::Unit *> Parses;
  for (const project::Unit &Source : Space.Units)
    if (!Source.IsFragment && Source.Unreadable.empty())
      Parses.insert(Parses.end(), 2, &Source);
  Preludes.prepare(Parses, {Jobs, {}});
}

UnitFacts UnitReader::read(const project::Unit &Source,
                           const llvm::StringMap<std::string> *Overlay) const {
  UnitFacts Result;
  project::ParseOptions Options = Parsing;
  Options.Overlay = Overlay;
  if (const project::SharedPreludes::Header *Prelude = Preludes.find(Source))
    Options.Precompiled = {Prelude->Parts, Prelude->Bytes};
  const project::ParseOutcome Outcome =
      project::parse(Tools, Source, std::make_unique<ReadAction>(Result, Overlay), Options);
  Result.Parsed = Outcome.Ran && Outcome.Errors.empty();
  std::vector<std::string> Errors;
  for (const project::ParseError &Error : Outcome.Errors)
    Errors.push_back(Error.Message);
  if (!Outcome.Ran)
    Errors.emplace_back("Clang could not read it");
  Result.Errors.insert(Result.Errors.begin(), Errors.begin(), Errors.end());
  return Result;
}

} // namespace memspace::migrate
