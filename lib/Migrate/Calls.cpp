// Calls: of the user's functions, of libraries, of the runtime's typed overloads, and launches.

#include "Migrate/Walker.h"
#include "Model/ApiTable.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclTemplate.h"
#include "llvm/ADT/Sequence.h"

using namespace clang;

namespace memspace::migrate {

static constexpr unsigned HostAllocMapped = 2;
enum CopyKind : uint8_t { HostToHost, HostToDevice, DeviceToHost, DeviceToDevice, InferredKind };

static bool isNamed(const FunctionDecl *Function, std::initializer_list<StringRef> Names) {
  return Function->getIdentifier() && llvm::is_contained(Names, Function->getName());
}

static std::optional<int64_t> constantOf(const Expr *E, const ASTContext &Context) {
  Expr::EvalResult Result;
  if (E->isValueDependent() || !E->EvaluateAsInt(Result, Context))
    return std::nullopt;
  return Result.Val.getInt().getExtValue();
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
        !isPointerValue(Cast->getSubExpr()))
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
    for (unsigned Index = 0; Index < Call->getNumArgs(); ++Index)
      launchArgument(Call->getArg(Index), deducesFrom(Call, Index));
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

/// The space of one of the library's pointers that migration can write, or zero.
static Spaces spaceOfType(QualType Type) {
  const auto *Pointer = dyn_cast_or_null<ClassTemplateSpecializationDecl>(Type->getAsTagDecl());
  if (!Pointer || Pointer->getQualifiedNameAsString() != "memspace::basic_ptr")
    return 0;
  const TagDecl *Tag = Pointer->getTemplateArgs()[1].getAsType()->getAsTagDecl();
  for (const Spaces One : {Device, Pinned, Mapped, Managed})
    if (Tag && Tag->getName() == spaceName(One))
      return One;
  return 0;
}

// An earlier run wrote `f(p.get())` if f was outside its paths. Now the parameter may follow.
bool Walker::undoUnwrapping(ShapeRef Parameter, const Expr *Argument) {
  const auto *Get = dyn_cast<CXXMemberCallExpr>(Argument->IgnoreParenImpCasts());
  if (!Get || !Get->getMethodDecl() || !isNamed(Get->getMethodDecl(), {"get"}) ||
      Parameter.size() != 1 || !isPointerValue(Argument))
    return false;
  const Expr *Typed = Get->getImplicitObjectArgument();
  const Spaces Space = spaceOfType(Typed->getType());
  if (!Space)
    return false;
  object(Get);
  Allocation &Passed = addAllocation(Get);
  Passed.Slot = Parameter[0];
  Passed.Space = Space;
  Passed.IsNewMemory = false;
  Passed.DropCast = Text.replaceAround(Get->getSourceRange(), Typed->getSourceRange(), "", "");
  return true;
}

// For a parameter without slots.
void Walker::libraryArgument(const FunctionDecl *Callee, unsigned Index, const Expr *E) {
  const QualType Type = Callee->getParamDecl(Index)->getType();
  const QualType Spelled = dependentType(Callee, Index);
  const bool IsSystems = !Text.isUsers(Callee->getLocation());
  const Expr *Bound = E->IgnoreParenImpCasts();

  // A copy serves as well as the variable where a reference is only read or forwarded.
  const bool IsForwarded = IsSystems && !Spelled.isNull() && Spelled->isRValueReferenceType() &&
                           !isNamed(Callee, {"move", "forward", "forward_as_tuple"});
  if (E->isLValue() && E->getType()->isPointerType() && Bound->isLValue() &&
      (IsForwarded || Type.getNonReferenceType().isConstQualified()))
    return store({}, load(Bound), Bound);

  if (IsSystems && Type->isVoidPointerType() && isPointerValue(E) &&
      (Type->getPointeeType().isConstQualified() || isNamed(Callee, {"free", "memset"}))) {
    Rewrite Unused;
    const Value Bytes = pointer(withoutCasts(E, Unused));
    Slots.requireOneWord(Bytes.Target);
    return void(consume(Bytes, E));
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

Allocation &Walker::addAllocation(const CallExpr *Call) {
  Allocation &Added = Found.Allocations.emplace_back();
  const SourceLocation At = Call->getBeginLoc();
  Added.At = Text.position(At);
  const SourceManager &SM = Context.getSourceManager();
  Added.Identity = slotId(Added.At, SM.getFileOffset(SM.getSpellingLoc(At)));
  return Added;
}

void Walker::allocation(const CallExpr *Call, const TypedParameter &Role) {
  Rewrite DropCast;
  const Expr *Out = withoutCasts(Call->getArg(0), DropCast);
  const Value Address = pointer(Out);
  consume(Address, Out);

  Allocation &Added = addAllocation(Call);
  Added.Slot = outermost(Address.Target);
  Added.Space = Role.Space;
  Added.IsNewMemory = Role.Role == TypedParameter::Allocate;
  Added.DropCast = std::move(DropCast);
  Added.WhyNoSlot = "it is not stored in a host variable that is declared with a `*`";
  if (Role.Space == Pinned && Call->getNumArgs() > 2 &&
      constantOf(Call->getArg(2), Context).value_or(0) & HostAllocMapped)
    Added.Space = Mapped;
}

/// Narrows the spaces of one side of a copy to those for which the typed overload does the same.
static void applyCopyKind(Use &Side, bool IsDestination, const CallExpr *Call,
                          const ASTContext &Context) {
  for (const Expr *Argument : Call->arguments()) {
    const TagDecl *Enumeration = Argument->getType()->getAsTagDecl();
    if (!Enumeration || Enumeration->getName() != "cudaMemcpyKind")
      continue;
    const std::optional<int64_t> Kind = constantOf(Argument, Context);
    if (!Kind) {
      Side.Accepts &= HostReachable & DeviceReachable;
    } else if (Kind == DeviceToDevice || Kind == (IsDestination ? HostToDevice : DeviceToHost)) {
      Side.Accepts &= DeviceReachable;
    } else if (Kind != InferredKind) {
      Side.Refuses = Device;
      Side.Fault = "it is device memory that a copy's kind calls host memory";
    }
  }
}

bool Walker::runtimeCall(const CallExpr *Call, const FunctionDecl *Callee) {
  if (!Callee->getIdentifier() || Text.isUsers(Callee->getLocation()) ||
      llvm::none_of(llvm::seq(Call->getNumArgs()),
                    [&](unsigned Index) { return findTypedParameter(Callee->getName(), Index); }))
    return false;
  // Only argument-dependent lookup finds the overloads, and there are none in device code.
  const auto *Name = dyn_cast<DeclRefExpr>(Call->getCallee()->IgnoreImpCasts());
  if (!Name || Name->hasQualifier() || sideOf(Current) != Side::Host)
    return false;

  // The overloads deduce their operands' types, so nothing else converts to a pointer for them.
  const bool TakesTyped = llvm::all_of(llvm::seq(Call->getNumArgs()), [&](unsigned Index) {
    const QualType Written = Call->getArg(Index)->IgnoreUnlessSpelledInSource()->getType();
    const bool IsPointer = Written->isPointerType() || Written->isArrayType();
    return !findTypedParameter(Callee->getName(), Index) || spaceOfType(Written) ||
           (IsPointer && !Written->isVariablyModifiedType());
  });
  SlotId Destination = NoSlot;
  QualType DestinationElement;
  for (unsigned Index = 0; Index < Call->getNumArgs(); ++Index) {
    const Expr *Argument = Call->getArg(Index);
    const TypedParameter *Role = findTypedParameter(Callee->getName(), Index);
    if (!Role || !isPointerValue(Argument)) {
      argument(Callee, Index, Argument);
      continue;
    }
    if (Role->Role == TypedParameter::Allocate || Role->Role == TypedParameter::Locate) {
      allocation(Call, *Role);
      Found.Allocations.back().IsTyped =
          StringRef(Callee->getQualifiedNameAsString()).starts_with("memspace::");
      continue;
    }

    Rewrite DropCast;
    const Expr *Operand = withoutCasts(Argument, DropCast);
    const QualType Element = Operand->getType()->getPointeeType();
    const bool IsDestination = Role->Role == TypedParameter::Destination;
    Value V = pointer(Operand);
    V.KeepTyped += DropCast;
    if (IsDestination)
      Slots.block(V.Target, Argument->getExprLoc(), "it is overwritten by a copy");
    Slots.requireOneWord(V.Target);

    const bool WritesConst = Element.isConstQualified() && Role->Role != TypedParameter::Origin &&
                             Role->Role != TypedParameter::Release;
    Use &Passed = consume(V, Argument, WritesConst || !TakesTyped ? 0 : Role->Space);
    if (Role->Role == TypedParameter::Release) {
      Passed.Refuses = AnySpace & ~Role->Space;
      Passed.Fault = "it is released by a call that does not match its allocation";
    } else if (Role->Role != TypedParameter::Plain) {
      applyCopyKind(Passed, IsDestination, Call, Context);
    }
    if (IsDestination && !V.Sources.empty() && !Element->isVoidType()) {
      Destination = V.Sources[0].Slot;
      DestinationElement = Element;
    } else if (Destination != NoSlot && !Element->isVoidType() &&
               (Element->isPointerType() ||
                !Context.hasSameUnqualifiedType(Element, DestinationElement))) {
      Passed.Rival = Destination;
    }
  }
  return true;
}

// The API table knows the allocators that have no typed overload.
void Walker::countAllocation(const CallExpr *Call, const FunctionDecl *Callee) {
  if (!Callee->getIdentifier() || Text.isUsers(Callee->getLocation()) ||
      sideOf(Current) == Side::Device)
    return;
  SmallVector<model::ParameterShape> Parameters;
  for (const ParmVarDecl *Parameter : Callee->parameters()) {
    const bool IsPointer = Parameter->getType()->isPointerType();
    Parameters.push_back({Parameter->getName(), IsPointer,
                          IsPointer && Parameter->getType()->getPointeeType().isConstQualified()});
  }
  const std::string Name = Callee->getQualifiedNameAsString();
  const std::optional<model::CallModel> Model = model::lookUpCall({Name, Parameters});
  const auto AllocatesForGpu = [](const model::Effect &Effect) {
    using model::Space;
    return Effect.Action == model::Verb::Allocate &&
           llvm::is_contained({Space::Device, Space::Pinned, Space::Mapped, Space::Managed},
                              Effect.Space);
  };
  if (Model && llvm::any_of(Model->Effects, AllocatesForGpu))
    addAllocation(Call).WhyNoSlot = findTypedParameter(Name, 0)
                                        ? "this call of '" + Name + "' cannot find a typed overload"
                                        : "'" + Name + "' has no typed overload";
}

} // namespace memspace::migrate
