// Calls that allocate, copy and release GPU memory.

#include "Migrate/Identity.h"
#include "Migrate/Inferred.h"
#include "Migrate/Walker.h"
#include "clang/AST/ASTContext.h"
#include "llvm/ADT/Sequence.h"

using namespace clang;

namespace memspace::migrate {

// An earlier run wrote `f(p.get())` if f was outside its paths. Now the parameter may follow.
bool Walker::undoUnwrapping(ShapeRef Parameter, const Expr *Argument) {
  const Expr *Typed = unwrappedBy(Argument);
  if (!Typed || Parameter.size() != 1 || !isPointerValue(Argument))
    return false;
  const auto *Get = cast<CallExpr>(Argument->IgnoreParenImpCasts());
  object(Get);
  Allocation &Passed = addAllocation(Get);
  Passed.Slot = Parameter[0];
  Passed.Space = spaceOfType(Typed->getType());
  Passed.IsNewMemory = false;
  Found.Requirements.push_back(
      {{Passed.Slot, Passed.At, "it is given the result of a get() in a macro's body"},
       Text.replaceAround(Get->getSourceRange(), Typed->getSourceRange(), "", "")});
  return true;
}

// An earlier run adopted a raw pointer. Once that is typed, the adoption goes.
bool Walker::undoAdoption(const CallExpr *Call) {
  const Spaces Space = spaceOfType(Call->getType());
  if (!Space || Call->getNumArgs() != 1 || !isPointerValue(Call->getArg(0)) ||
      Call->getDirectCallee()->getQualifiedNameAsString() != adopterOf(Space))
    return false;
  const Expr *Raw = Call->getArg(0);
  Value V = pointer(Raw);
  Slots.block(V.Target, Raw->getExprLoc(), "its address is adopted as a typed pointer");
  V.KeepTyped += Text.replaceAround(Call->getSourceRange(), Raw->getSourceRange(), "", "");
  consume(V, Raw, "it is adopted again", Opaque, Space);
  return true;
}

// A typed pointer has the bytes of a raw one, so `reserve((void **)&p, n)` fills it as it is.
bool Walker::fillInPlace(const Expr *Argument) {
  const QualType Cell = Argument->getType()->getPointeeType();
  const auto *Address = dyn_cast<UnaryOperator>(Argument->IgnoreParenCasts());
  if (!isPointerValue(Argument) || !Cell->isVoidPointerType() || !Address ||
      Address->getOpcode() != UO_AddrOf || !Address->getSubExpr()->getType()->isPointerType() ||
      Address->getSubExpr()->getType()->isVoidPointerType() || sideOf(Current) != Side::Host)
    return false;
  const Shape Filled = object(Address->getSubExpr(), AddressOnly);
  Slots.block(belowOutermost(Filled), Address->getExprLoc(), "its address is cast to another type");
  if (outermost(Filled) == NoSlot)
    return true;
  Use &Written =
      store(outermost(Filled), Value::foreign(UnknownSpace, {}, keyOf(Address->getSubExpr(), Text)),
            Address);
  Written.IsInPlace = true;
  Written.Needs = Opaque;
  return true;
}

uint64_t Walker::identityOf(const CallExpr *Call) {
  const SourceLocation At = Call->getBeginLoc();
  const SourceManager &SM = Context.getSourceManager();
  return slotId(Text.position(At), SM.getFileOffset(SM.getSpellingLoc(At)));
}

Allocation &Walker::addAllocation(const CallExpr *Call) {
  Allocation &Added = Found.Allocations.emplace_back();
  Added.At = Text.position(Call->getBeginLoc());
  Added.Identity = identityOf(Call);
  return Added;
}

Operand Walker::operand(const CallExpr *Call, unsigned Index, OperationKind Kind) {
  Operand Made;
  Made.Kind = Kind;
  Made.At = Text.position(Call->getBeginLoc());
  Made.Call = identityOf(Call);
  Made.Identity = Made.Call + Index + 1;
  Found.Calls.insert(Made.At);
  return Made;
}

void Walker::count(Operand Counted) {
  if (Counted.IsTypedAlready || Counted.HasRawPart || !Counted.Slots.empty())
    Found.Operands.push_back(std::move(Counted));
}

void Walker::allocation(const CallExpr *Call, unsigned Index, const Role &Filled) {
  Rewrite DropCast;
  const Expr *Out = withoutCasts(Call->getArg(Index), DropCast);
  const Value Address = pointer(Out);
  consume(Address, Out, "an allocation is stored through it", OnHost);

  Allocation &Added = addAllocation(Call);
  Added.Slot = outermost(Address.Target);
  Added.Space = Filled.Typed;
  Added.IsNewMemory = Filled.Kind == Role::Allocate;
  Added.IsTyped = spaceOfType(Out->getType()->getPointeeType()) != 0;
  Added.WhyNoSlot = "it is not stored in a host variable that is declared with a `*`";
  // A cast that cannot go, as in a macro's body, still fills a pointer of one word.
  if (DropCast.Possible || Added.Space == Mapped)
    Found.Requirements.push_back(
        {{Added.Slot, Added.At,
          "its allocation is cast in a macro's body, or by a cast with a comment"},
         std::move(DropCast)});
}

static std::optional<OperationKind> countsAs(Role Given) {
  if (Given.Kind == Role::Release)
    return OperationKind::Release;
  if (Given.Kind == Role::Destination || Given.Kind == Role::Origin || Given.Kind == Role::Fill)
    return OperationKind::Copy;
  return std::nullopt;
}

bool Walker::runtimeCall(const CallExpr *Call, const CallRoles &Roles) {
  // Only argument-dependent lookup finds the overloads, and there are none in device code.
  const auto *Name = dyn_cast<DeclRefExpr>(Call->getCallee()->IgnoreImpCasts());
  if (!Roles.hasTypedOverload() || !Name || Name->hasQualifier() || sideOf(Current) != Side::Host)
    return false;

  // The overloads deduce their operands' types, so nothing else converts to a pointer for them.
  const bool TakesTyped = llvm::all_of(llvm::seq(Call->getNumArgs()), [&](unsigned Index) {
    const QualType Written = Call->getArg(Index)->IgnoreUnlessSpelledInSource()->getType();
    const bool IsPointer = Written->isPointerType() || Written->isArrayType();
    return !Roles[Index].Typed || spaceOfType(Written) ||
           (IsPointer && !Written->isVariablyModifiedType());
  });
  SlotId Destination = NoSlot;
  QualType DestinationElement;
  for (unsigned Index = 0; Index < Call->getNumArgs(); ++Index) {
    const Expr *Argument = Call->getArg(Index);
    const Role Given = Roles[Index];
    std::optional<Operand> Counted;
    if (const std::optional<OperationKind> Kind = countsAs(Given)) {
      Counted = operand(Call, Index, *Kind);
      Counted->IsHostSide = *Kind == OperationKind::Copy && Given.Needs == OnHost;
      Counted->IsTypedAlready = spaceOfType(Argument->getType());
    }
    if (!Given.Typed || !isPointerValue(Argument)) {
      argument(Call->getDirectCallee(), Index, Argument, Given.Needs);
      if (Counted)
        count(*Counted);
      continue;
    }
    if (Given.receivesPointer()) {
      allocation(Call, Index, Given);
      continue;
    }

    Rewrite DropCast;
    const Expr *Operand = withoutCasts(Argument, DropCast);
    const QualType Element = Operand->getType()->getPointeeType();
    const bool IsDestination = Given.Kind == Role::Destination;
    Value V = pointer(Operand);
    V.KeepTyped += DropCast;
    if (IsDestination)
      Slots.block(V.Target, Argument->getExprLoc(), "it is overwritten by a copy");

    const bool WritesConst =
        Element.isConstQualified() && Given.Kind != Role::Origin && Given.Kind != Role::Release;
    Use &Passed = consume(
        V, Argument, "no typed '" + Name->getDecl()->getNameAsString() + "' takes these arguments",
        Given.Needs, WritesConst || !TakesTyped ? 0 : Given.Typed & Given.Fitting);
    if (Given.Kind == Role::Release) {
      Passed.Refuses = AnySpace & ~Given.Typed;
      Passed.Fault = "it is released by a call that does not match its allocation";
    } else if (Given.Fitting == HostReachable) {
      Passed.Refuses = Device;
      Passed.Fault = "it is device memory that a copy's kind calls host memory";
    }
    if (Counted) {
      for (const Source &From : V.Sources)
        Counted->Slots.push_back(From.Slot);
      Counted->HasRawPart = V.Other && V.Other.Holds != Pageable;
      Passed.Operand = Counted->Identity;
      count(*Counted);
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

// For a call that no typed overload will take.
void Walker::countRawCall(const CallExpr *Call, const CallRoles &Roles) {
  if (!Roles.IsGpuCall || sideOf(Current) == Side::Device)
    return;
  const std::string Name = quotedName(Call->getDirectCallee());
  for (const auto [Index, Given] : llvm::enumerate(Roles.Arguments)) {
    if (Given.Kind == Role::Allocate)
      addAllocation(Call).WhyNoSlot = Given.Typed
                                          ? "this call of " + Name + " cannot find a typed overload"
                                          : Name + " has no typed overload";
    const std::optional<OperationKind> Kind = countsAs(Given);
    const QualType Type = Call->getDirectCallee()->getParamDecl(Index)->getType();
    // A pointer to a struct is a handle, such as that of an array.
    if (Kind && !(Type->isPointerType() && Type->getPointeeType()->isRecordType())) {
      Operand Counted = operand(Call, Index, *Kind);
      Counted.IsHostSide = *Kind == OperationKind::Copy && Given.Needs == OnHost;
      Counted.IsTypedAlready = isInLibrary(Call->getDirectCallee());
      Counted.HasRawPart = !Counted.IsTypedAlready;
      count(std::move(Counted));
    }
  }
  if (Roles.Operation == OperationKind::Launch) {
    Operand Counted = operand(Call, 0, OperationKind::Launch);
    Counted.HasRawPart = true;
    count(std::move(Counted));
  }
}

} // namespace memspace::migrate
