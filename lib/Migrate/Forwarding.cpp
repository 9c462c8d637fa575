#include "Migrate/Forwarding.h"
#include "Migrate/Walker.h"
#include "clang/Basic/Builtins.h"

using namespace clang;

namespace memspace::migrate {

/// The parameter that E names, perhaps through std::forward.
static const ParmVarDecl *parameterIn(const Expr *E) {
  E = E->IgnoreParenImpCasts();
  if (const auto *Call = dyn_cast<CallExpr>(E);
      Call && Call->getBuiltinCallee() == Builtin::BIforward)
    return parameterIn(Call->getArg(0));
  const auto *Name = dyn_cast<DeclRefExpr>(E);
  return Name ? dyn_cast<ParmVarDecl>(Name->getDecl()) : nullptr;
}

bool isWhollyDeduced(const ParmVarDecl *Parameter) {
  QualType Type = Parameter->getType();
  if (const auto *Reference = dyn_cast<ReferenceType>(Type))
    Type = Reference->getPointeeTypeAsWritten();
  return isa<SubstTemplateTypeParmType>(Type);
}

namespace {

class Finder {
public:
  Finder(const FunctionDecl *Wrapper, unsigned Function, const FunctionDecl *Target)
      : Wrapper(Wrapper), Target(Target), Result{Function, {}} {}

  std::optional<Forwarding> run() {
    visit(Wrapper->getBody());
    const auto IsUsedElsewhere = [&](unsigned Index) {
      return Elsewhere.contains(Wrapper->getParamDecl(Index));
    };
    if (!IsSound || Result.Pointers.empty() || IsUsedElsewhere(Result.Function) ||
        llvm::any_of(llvm::make_first_range(Result.Pointers), IsUsedElsewhere))
      return std::nullopt;
    return Result;
  }

private:
  void visit(const Stmt *S) {
    if (const auto *Name = dyn_cast<DeclRefExpr>(S))
      Elsewhere.insert(Name->getDecl());
    if (const auto *Call = dyn_cast<CallExpr>(S);
        Call && !isa<CUDAKernelCallExpr>(Call) &&
        parameterIn(Call->getCallee()) == Wrapper->getParamDecl(Result.Function))
      return call(Call);
    for (const Stmt *Child : S->children())
      if (Child)
        visit(Child);
  }

  void call(const CallExpr *Inner) {
    for (const auto [Index, Parameter] : llvm::enumerate(Target->parameters())) {
      const Expr *Given = Inner->getArg(Index);
      const QualType Written = Given->IgnoreParenImpCasts()->getType();
      if (!Parameter->getType().getNonReferenceType()->isPointerType() ||
          Written->isNullPtrType()) {
        IsSound &= !isContainer(Written) && !Written->isArrayType();
        visit(Given);
        continue;
      }
      const ParmVarDecl *From = parameterIn(Given);
      IsSound &=
          From && From->getDeclContext() == Wrapper && isWhollyDeduced(From) &&
          Written->isPointerType() && Parameter->getType()->isPointerType() &&
          Result.Pointers.try_emplace(From->getFunctionScopeIndex(), Index).first->second == Index;
    }
  }

  const FunctionDecl *Wrapper;
  const FunctionDecl *Target;
  Forwarding Result;
  llvm::DenseSet<const Decl *> Elsewhere; ///< What the wrapper names other than in those calls.
  bool IsSound = true;
};

} // namespace

std::optional<Forwarding> findForwarding(const CallExpr *Call) {
  const FunctionDecl *Wrapper = Call->getDirectCallee()->getDefinition();
  if (!Wrapper || !Wrapper->getBody() || !Wrapper->getPrimaryTemplate() ||
      isa<CXXOperatorCallExpr>(Call) || Wrapper->getNumParams() != Call->getNumArgs())
    return std::nullopt;
  for (unsigned Index = 0; Index < Call->getNumArgs(); ++Index) {
    const auto *Name = dyn_cast<DeclRefExpr>(Call->getArg(Index)->IgnoreParenImpCasts());
    const auto *Target = Name ? dyn_cast<FunctionDecl>(Name->getDecl()) : nullptr;
    if (Target && !Target->isVariadic() && sideOf(Target) == Side::Host &&
        isWhollyDeduced(Wrapper->getParamDecl(Index)) && deducesFrom(Call, Index))
      return Finder(Wrapper, Index, Target).run();
  }
  return std::nullopt;
}

} // namespace memspace::migrate
