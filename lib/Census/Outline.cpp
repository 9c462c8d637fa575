#include "Census/Outline.h"
#include "Frontend/Walk.h"
#include "clang/AST/DeclFriend.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;

namespace memspace::census {

static Outline::Body extentOf(const SourceManager &Sources, const Decl *Declaration) {
  const CharSourceRange Range = Sources.getExpansionRange(Declaration->getSourceRange());
  const auto [File, Begin] = Sources.getDecomposedLoc(Range.getBegin());
  return {Declaration->getAsFunction(), File, Begin, Sources.getFileOffset(Range.getEnd())};
}

static const Outline::Body *innermost(const SourceManager &Sources, ArrayRef<Outline::Body> Bodies,
                                      SourceLocation Token) {
  const auto [File, Offset] = Sources.getDecomposedExpansionLoc(Token);
  const Outline::Body *Found = nullptr;
  for (const Outline::Body &Each : Bodies)
    if (Each.File == File && Each.Begin <= Offset && Offset <= Each.End &&
        (!Found || Each.End - Each.Begin < Found->End - Found->Begin))
      Found = &Each;
  return Found;
}

static SourceLocation tokenOf(const CallExpr *Call) {
  if (const auto *Launch = dyn_cast<CUDAKernelCallExpr>(Call); Launch && Launch->getConfig())
    return Launch->getConfig()->getBeginLoc();
  const Expr *Callee = Call->getCallee()->IgnoreParenImpCasts();
  if (const auto *Overloads = dyn_cast<OverloadExpr>(Callee))
    return Overloads->getNameLoc();
  const auto *Name = dyn_cast<DeclRefExpr>(Callee);
  return Name ? Name->getLocation() : Callee->getExprLoc();
}

Outline::Outline(frontend::ModuleBuilder &Builder)
    : Builder(Builder), Sources(Builder.Context.getSourceManager()) {
  for (const Decl *Declaration : Builder.Context.getTranslationUnitDecl()->noload_decls())
    visit(Declaration);
}

const Outline::Body *Outline::bodyAround(SourceLocation Token) const {
  return innermost(Sources, Bodies, Token);
}

bool Outline::isInLibrary(SourceLocation Token) const {
  return innermost(Sources, Libraries, Token) != nullptr;
}

void Outline::visit(const Decl *Declaration) {
  if (!Declaration || Declaration->isFromASTFile() || Declaration->isImplicit() ||
      Sources.isInSystemHeader(Sources.getExpansionLoc(Declaration->getLocation())))
    return;
  if (isa<NamespaceDecl, LinkageSpecDecl, ExportDecl>(Declaration)) {
    for (const Decl *Member : cast<DeclContext>(Declaration)->noload_decls())
      visit(Member);
  } else if (Builder.isSystem(Declaration)) {
    Libraries.push_back(extentOf(Sources, Declaration));
  } else if (const auto *Class = dyn_cast<RecordDecl>(Declaration)) {
    for (const Decl *Member : Class->noload_decls())
      visit(Member);
  } else if (const auto *Template = dyn_cast<TemplateDecl>(Declaration)) {
    visit(Template->getTemplatedDecl());
  } else if (const auto *Friend = dyn_cast<FriendDecl>(Declaration)) {
    visit(Friend->getFriendDecl());
  } else if (const auto *Function = dyn_cast<FunctionDecl>(Declaration)) {
    visitFunction(Function);
  } else if (const auto *Variable = dyn_cast<VarDecl>(Declaration)) {
    // Clang takes a call outside any function for a faulty declaration.
    if (!Variable->isInvalidDecl())
      NoCalls.insert(Variable->getLocation());
    visitCode(Variable->getInit());
  } else if (const auto *Field = dyn_cast<FieldDecl>(Declaration)) {
    visitCode(Field->getInClassInitializer());
  }
}

void Outline::visitFunction(const FunctionDecl *Function) {
  NoCalls.insert(Function->getLocation());
  if (!Function->doesThisDeclarationHaveABody())
    return;
  if (Function->getIdentifier() && !isa<CXXMethodDecl>(Function))
    Defined.insert(Function->getName());
  Body Added = extentOf(Sources, Function);
  Added.HasErrors = visitCode(Function->getBody()) || Function->isInvalidDecl();
  if (const auto *Constructor = dyn_cast<CXXConstructorDecl>(Function))
    for (const CXXCtorInitializer *Init : Constructor->inits()) {
      NoCalls.insert(Init->getMemberLocation());
      Added.HasErrors |= visitCode(Init->getInit());
    }
  Bodies.push_back(Added);
}

/// Returns whether it has errors.
bool Outline::visitCode(const Stmt *Root) {
  bool HasErrors = false;
  const auto Visit = [&](const Stmt *S) {
    if (const auto *E = dyn_cast<Expr>(S))
      HasErrors |= E->containsErrors();
    if (const auto *Call = dyn_cast<CallExpr>(S))
      Calls.try_emplace(tokenOf(Call), Call);
    // `cublas_rows < n` starts like the call of a template.
    if (const auto *Name = dyn_cast<Expr>(S);
        isa<DeclRefExpr, MemberExpr>(S) && Name->getType()->isArithmeticType())
      NoCalls.insert(Name->getExprLoc());
    if (const auto *Declarations = dyn_cast<DeclStmt>(S))
      for (const Decl *Local : Declarations->decls()) {
        if (isa<VarDecl>(Local))
          NoCalls.insert(Local->getLocation());
        else
          visit(Local);
      }
    // A lambda is a function of its own, which the walk leaves out.
    for (const Stmt *Child : S->children())
      if (const auto *Lambda = dyn_cast_or_null<LambdaExpr>(Child))
        visitFunction(Lambda->getCallOperator());
  };
  if (const auto *Lambda = dyn_cast_or_null<LambdaExpr>(Root))
    visitFunction(Lambda->getCallOperator());
  frontend::walk(Root, Visit, frontend::Lambdas::Skip);
  return HasErrors;
}

} // namespace memspace::census
