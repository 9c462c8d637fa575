// Calls of the user's functions and of libraries.

#include "Migrate/Forwarding.h"
#include "Migrate/Walker.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/Basic/Builtins.h"

using namespace clang;

namespace memspace::migrate {

bool isNamed(const FunctionDecl *Function, std::initializer_list<StringRef> Names) {
  return Function->getIdentifier() && llvm::is_contained(Names, Function->getName());
}

QualType dependentType(const FunctionDecl *Callee, unsigned Index) {
  const FunctionTemplateDecl *Template = Callee->getPrimaryTemplate();
  if (!Template || Template->getTemplatedDecl()->param_empty())
    return {};
  const auto Parameters = Template->getTemplatedDecl()->parameters();
  const QualType Type = Parameters[std::min<size_t>(Index, Parameters.size() - 1)]->getType();
  return Type->isDependentType() ? Type.getNonPackExpansionType() : QualType();
}

bool deducesFrom(const CallExpr *Call, unsigned Index) {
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
  if (const std::optional<Shape> Result = ownerCall(Call))
    return *Result;
  if (const auto *Method = dyn_cast<MemberExpr>(Target); Method && Callee)
    member(Method, Access);
  else if (const auto *Name = dyn_cast<DeclRefExpr>(Target); Name && Callee)
    name(Callee, Name->getLocation());
  else
    escape(Call->getCallee());

  if (const auto *Launch = dyn_cast<CUDAKernelCallExpr>(Call))
    return launch(Launch), Shape();
  if (!Callee) {
    for (const Expr *Argument : Call->arguments())
      escape(Argument, "a function that is called through a pointer");
    return {};
  }
  const CallRoles Roles = rolesOf(Call);
  const bool OnlyRawValues = !Roles.hasTypedOverload() && Slots.slotsOf(Callee).empty() &&
                             llvm::all_of(Call->arguments(), std::mem_fn(&Expr::isPRValue));
  noteName(Callee, Target->getExprLoc(), OnlyRawValues);
  if (runtimeCall(Call, Roles) || undoAdoption(Call))
    return {};
  countRawCall(Call, Roles);
  if (Callee->isInStdNamespace() && isNamed(Callee, {"swap"}) && Call->getNumArgs() == 2) {
    const Shape First = object(Call->getArg(0));
    Slots.unify(First, object(Call->getArg(1)), Call->getExprLoc(),
                "it is swapped with a pointer that stays raw");
    return {};
  }

  const bool HasObject = isa<CXXOperatorCallExpr>(Call) && isa<CXXMethodDecl>(Callee);
  if (HasObject)
    escape(Call->getArg(0), quotedName(Callee));
  const bool IsForwarded = forwardedCall(Call);
  for (unsigned Index = 0; Index + HasObject < Call->getNumArgs() && !IsForwarded; ++Index) {
    const Expr *Argument = Call->getArg(Index + HasObject);
    if (deducesFrom(Call, Index) && Text.isUsers(Callee->getLocation()))
      deducedArgument(Callee, Index, Argument);
    else
      argument(Callee, Index, Argument, Roles[Index].Needs);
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
  const Shape Owned = ownedSlot(Construction->getType());
  for (unsigned Index = 0; Index < Construction->getNumArgs(); ++Index) {
    if (const Expr *Given = Construction->getArg(Index); !Owned.empty() && isPointerValue(Given))
      initialize(Owned, Given);
    else
      argument(Constructor, Index, Given);
  }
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

void Walker::argument(const FunctionDecl *Callee, unsigned Index, const Expr *Argument,
                      Demands Needs) {
  if (Index >= Callee->getNumParams())
    return escape(Argument, quotedName(Callee), Needs);
  const Shape Parameter = Slots.shapeOf(Callee->getParamDecl(Index));
  if (fillInPlace(Argument))
    return Slots.block(Parameter, Argument->getExprLoc(),
                       "it is given the address of a pointer to another type");
  if (Parameter.empty())
    return libraryArgument(Callee, Index, Argument, Needs);
  if (!undoUnwrapping(Parameter, Argument))
    initialize(Parameter, Argument);
}

// `const T *` can be deduced from `float *`, but `device_ptr<const T>` not from its typed form.
void Walker::deducedArgument(const FunctionDecl *Callee, unsigned Index, const Expr *E) {
  const Expr *Written = E->IgnoreParenImpCasts();
  if (!isPointerValue(E) || !Written->getType()->isPointerType() ||
      Index >= Callee->getNumParams() ||
      Context.hasSameUnqualifiedType(Written->getType(), E->getType()))
    return argument(Callee, Index, E);
  const Shape Parameter = Slots.shapeOf(Callee->getParamDecl(Index));
  if (Parameter.size() == 1 && Context.hasSameType(Written->getType()->getPointeeType().withConst(),
                                                   E->getType()->getPointeeType())) {
    store(Parameter, pointer(E), E).AddsConst = true;
    return;
  }
  argument(Callee, Index, E);
  Slots.block(Parameter, E->getExprLoc(),
              "its template could not deduce the element type from a typed argument");
}

// In `timed(scale, d, n)`, where timed only calls its first argument with the rest, d goes to
// scale.
bool Walker::forwardedCall(const CallExpr *Call) {
  const std::optional<Forwarding> Through = findForwarding(Call);
  if (!Through)
    return false;
  const auto *Name = cast<DeclRefExpr>(Call->getArg(Through->Function)->IgnoreParenImpCasts());
  const auto *Target = cast<FunctionDecl>(Name->getDecl());
  name(Target, Name->getLocation());
  Slots.noteCall(Target);
  Slots.block(Slots.shapeOf(Target), Name->getLocation(), "a template calls its function");
  for (unsigned Index = 0; Index < Call->getNumArgs(); ++Index) {
    const Expr *Given = Call->getArg(Index);
    const auto Parameter = Through->Pointers.find(Index);
    if (Parameter == Through->Pointers.end()) {
      if (Index != Through->Function)
        argument(Call->getDirectCallee(), Index, Given);
      continue;
    }
    const Shape Levels = Slots.shapeOf(Target->getParamDecl(Parameter->second));
    if (const Expr *Bound = Given->IgnoreParenImpCasts();
        Given->isLValue() && Bound->isLValue() && !isa<MaterializeTemporaryExpr>(Given))
      store(Levels, load(Bound), Bound);
    else
      initialize(Levels, Given);
  }
  return true;
}

void Walker::noteName(const FunctionDecl *Function, SourceLocation At, bool OnlyRawValues) {
  if (!At.isMacroID())
    return;
  const auto MacroAt = [&](SourceLocation Loc) {
    const Position Place = Text.position(Loc);
    if (!Loc.isMacroID() || !Place.File)
      return StringRef();
    const Tokens &All = Text.tokens(Place.File);
    return All[All.indexAt(Place.Offset)].Text;
  };
  const bool IsDeclaredSo = llvm::all_of(Function->redecls(), [&](const FunctionDecl *Each) {
    return MacroAt(Each->getLocation()) == MacroAt(At);
  });
  (IsDeclaredSo || OnlyRawValues ? Renamable : Fixed).insert(Text.position(At));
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
void Walker::libraryArgument(const FunctionDecl *Callee, unsigned Index, const Expr *E,
                             Demands Needs) {
  const std::string Name = quotedName(Callee);
  const QualType Type = Callee->getParamDecl(Index)->getType();
  const QualType Spelled = dependentType(Callee, Index);
  const bool IsSystems = !Text.isUsers(Callee->getLocation());
  const Expr *Bound = E->IgnoreParenImpCasts();

  // A copy serves as well as the variable where a reference is only read or forwarded.
  const bool IsForwarded = !Spelled.isNull() && Spelled->isRValueReferenceType() &&
                           (IsSystems ? !isNamed(Callee, {"move", "forward", "forward_as_tuple"})
                                      : isOnlyRead(Callee, Index));
  if (E->isLValue() && E->getType()->isPointerType() && Bound->isLValue() &&
      (IsForwarded || Type.getNonReferenceType().isConstQualified())) {
    const Value V = load(Bound);
    Slots.block(V.Target, Bound->getExprLoc(), "its address is passed to " + Name);
    consume(V, Bound, "it is passed to " + Name, Needs);
    return;
  }

  if (IsSystems && Type->isVoidPointerType() && isPointerValue(E) &&
      (Type->getPointeeType().isConstQualified() || rolesOf(Callee).storesNoPointer(Index))) {
    Rewrite Unused;
    return void(consume(pointer(withoutCasts(E, Unused)), E, "it is passed to " + Name, Needs));
  }
  if (isa<InitListExpr, MaterializeTemporaryExpr>(skipWrappers(E)))
    return initialize({}, E);
  escape(E, Name, Needs);
}

} // namespace memspace::migrate
