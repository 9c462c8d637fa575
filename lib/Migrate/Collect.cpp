#include "Migrate/Collect.h"
#include "Frontend/Lowering.h"
#include "Migrate/SemanticsReader.h"
#include "Migrate/Spellings.h"
#include "Migrate/UnseenCode.h"
#include "Migrate/Walker.h"
#include "Migrate/Warnings.h"
#include "Parse/ErrorCollector.h"
#include "Support/Paths.h"
#include "clang/AST/ASTConsumer.h"
#include "clang/AST/RecursiveASTVisitor.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendAction.h"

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
    Unseen.addHolder(D, D->getType());
    const auto *Variable = dyn_cast<VarDecl>(D);
    if (!D->isTemplated() && !D->isInvalidDecl() && !(Variable && Variable->isLocalVarDeclOrParm()))
      Code.walk(D);
    return true;
  }
  bool VisitTypeDecl(TypeDecl *Type) { return Unseen.addType(Type), true; }
  bool VisitFunctionDecl(FunctionDecl *Function) { return Unseen.addFunction(Function), true; }
  bool VisitVarDecl(VarDecl *Variable) { return Unseen.addVariable(Variable), true; }
  bool VisitPointerTypeLoc(PointerTypeLoc Pointer) { return Spellings.addType(Pointer), true; }
  bool VisitForStmt(ForStmt *S) { return Spellings.forbidSplitting(S->getInit()), true; }
  bool VisitIfStmt(IfStmt *S) { return Spellings.forbidSplitting(S->getInit()), true; }
  bool VisitSwitchStmt(SwitchStmt *S) {
    Spellings.forbidSplitting(S->getInit());
    Unseen.addSwitch(S);
    return true;
  }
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

/// What one parse is asked for, and what it gathers on the way.
struct Reading {
  ArrayRef<std::string> WarningFlags;
  const EditPlan *Plan; ///< Null for the text as it is, of which alone the facts are wanted.
  UnitFacts Result = {};
  Preprocessed Watched = {};
  std::vector<FatalWarning> Warnings = {};
  const project::ErrorCollector *Errors = nullptr;
  size_t Excused = 0; ///< Among those errors.
};

class Reader : public ASTConsumer {
public:
  explicit Reader(Reading &Job) : Job(Job), Result(Job.Result) {}

  void HandleTranslationUnit(ASTContext &Context) override {
    UnitText Text(Context.getSourceManager(), Context.getLangOpts(), Result.Found);
    RefusedCalls(Text, Result.Errors).traverse(Context);
    readMeaning(Context, Text);
    if (!Job.Plan)
      readFacts(Context, Text);
  }

private:
  void readMeaning(ASTContext &Context, UnitText &Text) {
    const EditPlan Unchanged;
    Identities Ids(Text, Job.Plan ? *Job.Plan : Unchanged);
    Result.Meaning = readSemantics(Context, Text, Ids, refusesClassMemoryAccess(Job.WarningFlags));
    for (const auto &[At, Option] : Job.Warnings)
      Result.Meaning.Warnings.push_back({Decision::Warning, Ids.originalPosition(At), 0, Option});
  }

  void readFacts(ASTContext &Context, UnitText &Text) {
    const SourceManager &SM = Context.getSourceManager();
    // Notes the main file even if it declares nothing.
    Text.isUsers(SM.getLocForStartOfFile(SM.getMainFileID()));
    SlotTable Slots(Text, Result.Found);
    Walker Code(Context, Text, Slots, Result.Found);
    SpellingReader Spellings(SM, Text);
    UnseenCode Unseen(SM, Text, Slots, Result.Found);
    Survey(Text, Code, Spellings, Unseen).traverse(Context);
    for (const project::ParseError &Error : Job.Errors->errors())
      Job.Excused += !Error.IsMissingHeader && Unseen.excuseError(Error);
    Unseen.raiseDoubts(Code, Job.Watched);
    for (const SourceRange Argument : Job.Watched.Quoted)
      if (const std::optional<Span> Written = Text.span(Argument))
        Result.Found.Quoted.insert(*Written);
    Spellings.finish(Result.Found);
    Result.Lowered = lowerTranslationUnit(Context);
    for (std::string &File : Result.Lowered.Files)
      if (!File.empty())
        File = resolvedPath(File);
  }

  Reading &Job;
  UnitFacts &Result;
};

class ReadAction : public ASTFrontendAction {
public:
  explicit ReadAction(Reading &Job) : Job(Job) {}

protected:
  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &Compiler, StringRef) override {
    Job.Errors = &static_cast<const project::ErrorCollector &>(Compiler.getDiagnosticClient());
    watchPreprocessor(Compiler.getPreprocessor(), Job.Watched);
    watchWarnings(Compiler, Job.WarningFlags, Job.Warnings);
    return std::make_unique<Reader>(Job);
  }

private:
  Reading &Job;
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

UnitFacts UnitReader::read(const project::Unit &Source, const llvm::StringMap<std::string> *Overlay,
                           const EditPlan *Plan) const {
  Reading Job{Source.Flags.Warnings, Plan};
  project::ParseOptions Options = Parsing;
  Options.Overlay = Overlay;
  if (const project::SharedPreludes::Header *Prelude = Preludes.find(Source))
    Options.Precompiled = {Prelude->Parts, Prelude->Bytes};
  const project::ParseOutcome Outcome =
      project::parse(Tools, Source, std::make_unique<ReadAction>(Job), Options);
  UnitFacts Result = std::move(Job.Result);
  Result.Parsed = Outcome.Ran && Outcome.ErrorCount == Job.Excused;
  Result.MayParseOtherwise =
      !Result.Parsed && llvm::none_of(Outcome.Errors, [](const project::ParseError &Error) {
        return Error.IsMissingHeader;
      });
  std::vector<std::string> Errors;
  for (const project::ParseError &Error : Outcome.Errors)
    Errors.push_back(Error.Message);
  if (!Outcome.Ran)
    Errors.emplace_back("Clang could not read it");
  Result.Errors.insert(Result.Errors.begin(), Errors.begin(), Errors.end());
  return Result;
}

} // namespace memspace::migrate
