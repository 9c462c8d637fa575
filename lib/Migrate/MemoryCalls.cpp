// Calls that allocate, copy and release GPU memory.

#include "Migrate/Walker.h"
#include "Model/ApiTable.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclTemplate.h"
#include "llvm/ADT/Sequence.h"

using namespace clang;

namespace memspace::migrate {

static constexpr unsigned HostAllocMapped = 2;
enum CopyKind : uint8_t { HostToHost, HostToDevice, DeviceToHost, DeviceToDevice, InferredKind };

static std::optional<int64_t> constantOf(const Expr *E, const ASTContext &Context) {
  Expr::EvalResult Result;
  if (E->isValueDependent() || !E->EvaluateAsInt(Result, Context))
    return std::nullopt;
  return Result.Val.getInt().getExtValue();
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
  Found.Requirements.push_back(
      {{Passed.Slot, Passed.At, "it is given the result of a get() in a macro's body"},
       Text.replaceAround(Get->getSourceRange(), Typed->getSourceRange(), "", "")});
  return true;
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
  Found.Requirements.push_back(
      {{Added.Slot, Added.At,
        "its allocation is cast in a macro's body, or by a cast with a comment"},
       std::move(DropCast)});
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
    if (Role->receivesPointer()) {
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
  if (!Model || llvm::none_of(Model->Effects, AllocatesForGpu))
    return;
  // The driver's header adds the version with a macro.
  const std::string Written = "'" + StringRef(Name).rsplit("_v2").first.str() + "'";
  addAllocation(Call).WhyNoSlot = findTypedParameter(Name, 0)
                                      ? "this call of " + Written + " cannot find a typed overload"
                                      : Written + " has no typed overload";
}

} // namespace memspace::migrate
