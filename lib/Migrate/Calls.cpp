// Calls of the user's functions and of libraries, and launches.

#include "Migrate/Walker.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/Basic/Builtins.h"

using namespace clang;

namespace memspace::migrate {

bool isNamed(const FunctionDecl *Function, std::initializer_list<StringRef> Names) {
  return Function->getIdentifier() && llvm::is_contained(Names, Function->getName());
}

/// The type of a parameter as its template spells it, or null if it depends on nothing.
static QualType dependentType(const FunctionDecl *Callee, unsigned Index) {
  const FunctionTemplateDecl *Template = Callee->getPrimaryTemplate();
  if (!Template || Template->getTemplatedDecl()->param_empty())
    return {};
  const auto Parameters = Template->getTemplatedDecl()->parameters();
  const QualType Type = Parameters[std::min<size_t>(Index, Parameters.size() - 1)]->getType();
  return Type->isDependentType() ? Type.getNonPackExpansionType() : QualType();
}

static bool deducesFrom(const CallExpr *Call, unsigned Index) {
  const FunctionDecl *Callee = Call->getDirectCallee();
  const auto *Name = dyn_cast<DeclRefExpr>(Call->getCallee()->IgnoreParenImpCasts());
  if (!Callee || dependentType(Callee, Index).isNull())
    return false;
  const TemplateParameterList *Parameters = Callee->getPrimaryTemplate()->getTemplateParameters();
  return !Name || Name->getNumTemplateArgs() < Parameters->size() || Parameters->hasParameterPack();
}

const Expr *Walker::withoutCasts(const Expr *E, Rewrite &Drop) {
  while (const auto *Cast = dyn_cast<CastExpr>(skipWrappers(E))) {
    if ((Cast->getCastKind() != CK_BitCast && Cast->getCastKind() != CK_NoOp) ||
        !isPointerValue(Cast->getSubExpr()) || castsToBase(Cast))
      break;
    E = Cast->getSubExpr();
    if (isa<ExplicitCastExpr>(Cast))
      Drop += Text.replaceAround(Cast->getSourceRange(), E->getSourceRange(), "", "");
  }
  return E;
}

Shape Walker::call(const CallExpr *Call) {
  const FunctionDecl *Callee = Call->getDirectCallee();
  const Expr *Target = Call->getCallee()->IgnoreParenImpCasts();
  if (const std::optional<Shape> Result = containerCall(Call))
    return *Result;
  if (const auto *Method = dyn_cast<MemberExpr>(Target); Method && Callee)
    member(Method, Access);
  else if (const auto *Name = dyn_cast<DeclRefExpr>(Target); Name && Callee)
    name(Callee, Name->getLocation());
  else
    escape(Call->getCallee());

  if (const auto *Launch = dyn_cast<CUDAKernelCallExpr>(Call)) {
    escape(Launch->getConfig());
    const auto *Name = dyn_cast<DeclRefExpr>(Target);
    const bool IsOverloaded = Name && Name->hadMultipleCandidates();
    for (unsigned Index = 0; Index < Call->getNumArgs(); ++Index)
      launchArgument(Call->getArg(Index), IsOverloaded || deducesFrom(Call, Index));
    return {};
  }
  if (!Callee) {
    for (const Expr *Argument : Call->arguments())
      escape(Argument, "a function that is called through a pointer");
    return {};
  }
  if (runtimeCall(Call, Callee))
    return {};
  countAllocation(Call, Callee);
  if (Callee->isInStdNamespace() && isNamed(Callee, {"swap"}) && Call->getNumArgs() == 2) {
    const Shape First = object(Call->getArg(0));
    Slots.unify(First, object(Call->getArg(1)), Call->getExprLoc(),
                "it is swapped with a pointer that stays raw");
    return {};
  }

  const bool HasObject = isa<CXXOperatorCallExpr>(Call) && isa<CXXMethodDecl>(Callee);
  if (HasObject)
    escape(Call->getArg(0), "'" + Callee->getNameAsString() + "'");
  for (unsigned Index = 0; Index + HasObject < Call->getNumArgs(); ++Index) {
    const Expr *Argument = Call->getArg(Index + HasObject);
    argument(Callee, Index, Argument);
    // `const T *` can be deduced from `float *`, but not so with their typed forms.
    Rewrite Unused;
    const Expr *Written = withoutCasts(Argument, Unused);
    if (isa<ImplicitCastExpr>(Argument) &&
        !isa<ExplicitCastExpr>(Argument->IgnoreParenImpCasts()) && deducesFrom(Call, Index) &&
        Index < Callee->getNumParams() &&
        !Context.hasSameUnqualifiedType(Written->getType(), Argument->getType()))
      Slots.block(Slots.shapeOf(Callee->getParamDecl(Index)), Argument->getExprLoc(),
                  "its template could not deduce the element type from a typed argument");
  }
  Slots.noteCall(Callee);
  return Slots.shapeOf(Callee);
}

Shape Walker::construct(const CXXConstructExpr *Construction) {
  const CXXConstructorDecl *Constructor = Construction->getConstructor();
  if (isContainer(Construction->getType()) && !isa<CXXTemporaryObjectExpr>(Construction)) {
    if (Constructor->isCopyOrMoveConstructor())
      return object(Construction->getArg(0));
    const bool HoldsOnlyNulls = llvm::all_of(Construction->arguments(), [&](const Expr *E) {
      const Expr *Written = E->IgnoreImplicit();
      return isa<CXXDefaultArgExpr>(E) || Written->getType()->isIntegralOrEnumerationType() ||
             Written->getType()->isNullPtrType();
    });
    if (HoldsOnlyNulls) {
      escapeChildren(Construction);
      return {AnySlot};
    }
  }
  for (unsigned Index = 0; Index < Construction->getNumArgs(); ++Index)
    argument(Constructor, Index, Construction->getArg(Index));
  Slots.noteCall(Constructor);
  return {};
}

std::optional<Shape> Walker::containerCall(const CallExpr *Call) {
  const auto *Method = dyn_cast_or_null<CXXMethodDecl>(Call->getDirectCallee());
  if (!Method || !Method->isInstance() || !isContainer(Method->getFunctionObjectParameterType()))
    return std::nullopt;
  if (Method->getOverloadedOperator() == OO_Subscript && isa<CXXOperatorCallExpr>(Call)) {
    escape(Call->getArg(1));
    return object(Call->getArg(0));
  }
  const auto *Member = dyn_cast<MemberExpr>(Call->getCallee()->IgnoreParens());
  const bool GivesElement = isNamed(Method, {"at", "front", "back"});
  const bool TakesElement = isNamed(Method, {"push_back", "emplace_back", "resize", "fill"});
  if (!Member || (!GivesElement && !TakesElement &&
                  !isNamed(Method, {"data", "size", "empty", "clear", "reserve", "pop_back"})))
    return std::nullopt;

  Seen.insert(Member->getMemberLoc());
  Shape Elements =
      Member->isArrow() ? dereference(Member->getBase(), Access) : object(Member->getBase());
  for (const Expr *Argument : Call->arguments()) {
    const Expr *Bound = Argument->IgnoreImpCasts();
    if (Argument->isGLValue() && Bound->isLValue() && Bound->getType()->isPointerType())
      store(Elements, load(Bound), Bound);
    else
      initialize(TakesElement && Argument->isGLValue() ? Elements : Shape(), Argument);
  }
  if (isNamed(Method, {"data"}))
    Elements.insert(Elements.begin(), NoSlot);
  return Call->isGLValue() || isPointerValue(Call) ? Elements : Shape();
}

void Walker::argument(const FunctionDecl *Callee, unsigned Index, const Expr *Argument) {
  if (Index >= Callee->getNumParams())
    return escape(Argument, "'" + Callee->getNameAsString() + "'");
  const Shape Parameter = Slots.shapeOf(Callee->getParamDecl(Index));
  if (Parameter.empty())
    return libraryArgument(Callee, Index, Argument);
  if (!undoUnwrapping(Parameter, Argument))
    initialize(Parameter, Argument);
}

/// Whether all that S does with Parameter is to read its value, perhaps through std::forward.
static bool isOnlyRead(const ParmVarDecl *Parameter, const Stmt *S, bool IsRead) {
  if (const auto *Reference = dyn_cast<DeclRefExpr>(S))
    return IsRead || Reference->getDecl() != Parameter;
  const auto *Call = dyn_cast<CallExpr>(S);
  if (const auto *Cast = dyn_cast<ImplicitCastExpr>(S))
    IsRead |= Cast->getCastKind() == CK_LValueToRValue;
  else if (!isa<ParenExpr>(S) && !(Call && Call->getBuiltinCallee() == Builtin::BIforward))
    IsRead = false;
  return llvm::all_of(S->children(), [&](const Stmt *Child) {
    return !Child || isOnlyRead(Parameter, Child, IsRead);
  });
}

static bool isOnlyRead(const FunctionDecl *Function, unsigned Index) {
  const FunctionDecl *Definition = Function->getDefinition();
  return Definition && Definition->getBody() && !isa<CXXConstructorDecl>(Definition) &&
         isOnlyRead(Definition->getParamDecl(Index), Definition->getBody(), false);
}

// For a parameter without slots.
void Walker::libraryArgument(const FunctionDecl *Callee, unsigned Index, const Expr *E) {
  const QualType Type = Callee->getParamDecl(Index)->getType();
  const QualType Spelled = dependentType(Callee, Index);
  const bool IsSystems = !Text.isUsers(Callee->getLocation());
  const Expr *Bound = E->IgnoreParenImpCasts();

  // A copy serves as well as the variable where a reference is only read or forwarded.
  const bool IsForwarded = !Spelled.isNull() && Spelled->isRValueReferenceType() &&
                           (IsSystems ? !isNamed(Callee, {"move", "forward", "forward_as_tuple"})
                                      : isOnlyRead(Callee, Index));
  if (E->isLValue() && E->getType()->isPointerType() && Bound->isLValue() &&
      (IsForwarded || Type.getNonReferenceType().isConstQualified()))
    return store({}, load(Bound), Bound);

  if (IsSystems && Type->isVoidPointerType() && isPointerValue(E) &&
      (Type->getPointeeType().isConstQualified() || isNamed(Callee, {"free", "memset"}))) {
    Rewrite Unused;
    return void(consume(pointer(withoutCasts(E, Unused)), E));
  }
  if (isa<InitListExpr, MaterializeTemporaryExpr>(skipWrappers(E)))
    return initialize({}, E);
  escape(E, "'" + Callee->getNameAsString() + "'");
}

void Walker::launchArgument(const Expr *Argument, bool NeedsExactType) {
  if (!isPointerValue(Argument) || sideOf(Current) != Side::Host)
    return escape(Argument, "a kernel");
  Value V = pointer(Argument);
  Slots.block(V.Target, Argument->getExprLoc(), "it is reached through a kernel's raw parameter");
  // Where the whole argument cannot stay typed, each pointer in it is still checked.
  for (Source &From : V.Sources) {
    From.RawAlready = 0;
    if (From.Written)
      From.Unwrap = wrapping(*From.Written, "memspace::kernel_arg(", ").get()");
  }
  V.KeepTyped += Text.wrap(Argument->getSourceRange(), "memspace::kernel_arg(",
                           NeedsExactType ? ").get()" : ")");
  Use &Launch = consume(V, Argument, V.IsRecast ? 0 : DeviceReachable);
  Launch.Refuses = Pinned;
  Launch.Fault = "it is pinned memory that is given to a kernel without being mapped";
}

} // namespace memspace::migrate
