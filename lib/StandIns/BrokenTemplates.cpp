#include "StandIns/BrokenTemplates.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/AST/ExprCXX.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;

namespace memspace::standins {

static Expr *asCall(RecoveryExpr *Broken, FunctionDecl *Unknown) {
  ASTContext &Context = Unknown->getASTContext();
  SmallVector<Expr *> Operands;
  for (Expr *Each : Broken->subExpressions()) {
    // Of a method, only the object can be passed.
    if (auto *Member = dyn_cast<MemberExpr>(Each); Member && Each->hasPlaceholderType())
      Each = Member->getBase();
    else if (auto *Overloads = dyn_cast<UnresolvedMemberExpr>(Each);
             Overloads && !Overloads->isImplicitAccess())
      Each = Overloads->getBase();
    if (!isa<OverloadExpr>(Each) && !Each->hasPlaceholderType() && !Each->getType()->isVoidType())
      Operands.push_back(Each);
  }
  auto *Name = DeclRefExpr::Create(Context, {}, {}, Unknown, false, Broken->getBeginLoc(),
                                   Unknown->getType(), VK_LValue);
  return CallExpr::Create(Context, Name, Operands, Context.DependentTy, VK_PRValue,
                          Broken->getEndLoc(), {});
}

/// A variable whose type could not be deduced gets that of the call.
static void mendVariable(VarDecl *Variable, FunctionDecl *Unknown) {
  if (!Variable->isInvalidDecl() && !Variable->getType()->containsErrors())
    return;
  const QualType Type = Unknown->getReturnType().getNonReferenceType();
  Variable->setInvalidDecl(false);
  Variable->setType(Type);
  Variable->setTypeSourceInfo(
      Unknown->getASTContext().getTrivialTypeSourceInfo(Type, Variable->getLocation()));
}

static void mendBody(Stmt *Body, FunctionDecl *Unknown) {
  for (SmallVector<Stmt *> Work{Body}; !Work.empty();)
    for (Stmt *&Child : Work.pop_back_val()->children()) {
      if (auto *Declarations = dyn_cast_or_null<DeclStmt>(Child))
        for (Decl *Each : Declarations->decls())
          if (Each->getKind() == Decl::Var)
            mendVariable(cast<VarDecl>(Each), Unknown);
      if (auto *Broken = dyn_cast_or_null<RecoveryExpr>(Child))
        Child = asCall(Broken, Unknown);
      if (Child)
        Work.push_back(Child);
    }
}

void mendTemplates(DeclContext *Scope, FunctionDecl *Unknown) {
  const SourceManager &Sources = Unknown->getASTContext().getSourceManager();
  for (Decl *Each : Scope->noload_decls()) {
    if (Each->isFromASTFile() || Each->isImplicit() ||
        Sources.isInSystemHeader(Each->getLocation()))
      continue;
    if (auto *Class = dyn_cast<ClassTemplateDecl>(Each))
      Each = Class->getTemplatedDecl();
    if (FunctionDecl *Function = Each->getAsFunction()) {
      if (Function->isDependentContext() && Function->doesThisDeclarationHaveABody() &&
          Function->getBody())
        mendBody(Function->getBody(), Unknown);
    } else if (isa<NamespaceDecl, LinkageSpecDecl, CXXRecordDecl>(Each)) {
      mendTemplates(cast<DeclContext>(Each), Unknown);
    }
  }
}

} // namespace memspace::standins
