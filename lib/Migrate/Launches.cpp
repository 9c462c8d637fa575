// Launches with <<<>>>.

#include "Migrate/Identity.h"
#include "Migrate/Walker.h"

using namespace clang;

namespace memspace::migrate {

static bool callsKernelArg(const Stmt *S) {
  const auto *Call = dyn_cast<CallExpr>(S);
  const FunctionDecl *Callee = Call ? Call->getDirectCallee() : nullptr;
  return (Callee && isNamed(Callee, {"kernel_arg"}) && isInLibrary(Callee)) ||
         llvm::any_of(S->children(),
                      [](const Stmt *Inner) { return Inner && callsKernelArg(Inner); });
}

void Walker::launch(const CUDAKernelCallExpr *Call) {
  escape(Call->getConfig());
  const auto *Name = dyn_cast<DeclRefExpr>(Call->getCallee()->IgnoreParenImpCasts());
  const bool IsOverloaded = Name && Name->hadMultipleCandidates();
  for (unsigned Index = 0; Index < Call->getNumArgs(); ++Index)
    launchArgument(Call, Index, IsOverloaded || deducesFrom(Call, Index));
}

// A struct that a kernel is given is checked once its pointers are typed.
void Walker::addFields(const CXXRecordDecl *Record, Operand &Counted) {
  if (!Record || !Record->hasDefinition() || !Text.isUsers(Record->getLocation()))
    return;
  for (const CXXBaseSpecifier &Base : Record->bases())
    addFields(Base.getType()->getAsCXXRecordDecl(), Counted);
  for (const FieldDecl *Field : Record->getDefinition()->fields()) {
    const QualType Type(Field->getType()->getBaseElementTypeUnsafe(), 0);
    if (spaceOfType(Type))
      Counted.IsTypedAlready = true;
    else if (!Type->isObjectPointerType())
      addFields(Type->getAsCXXRecordDecl(), Counted);
    else if (const SlotId Id = outermost(Slots.shapeOf(Field)))
      Counted.Slots.push_back(Id);
    else
      Counted.HasRawPart = true;
  }
}

void Walker::launchArgument(const CallExpr *Call, unsigned Index, bool NeedsExactType) {
  const Expr *Argument = Call->getArg(Index);
  Operand Counted = operand(Call, Index, OperationKind::Launch);
  Counted.IsTypedAlready = callsKernelArg(Argument) || spaceOfType(Argument->getType());
  if (!isPointerValue(Argument) || sideOf(Current) != Side::Host || Counted.IsTypedAlready) {
    addFields(Argument->getType()->getAsCXXRecordDecl(), Counted);
    Counted.HasRawPart |= isPointerValue(Argument) && !Counted.IsTypedAlready;
    count(std::move(Counted));
    return escape(Argument, "a kernel", OnDevice);
  }
  Value V = pointer(Argument);
  Slots.block(V.Target, Argument->getExprLoc(), "it is reached through a kernel's raw parameter");
  // Where the whole argument cannot stay typed, each pointer in it is still checked.
  for (Source &From : V.Sources) {
    From.RawAlready = 0;
    if (From.Written)
      From.Unwrap = wrapping(*From.Written, "memspace::kernel_arg(", ").get()");
    Counted.Slots.push_back(From.Slot);
  }
  Counted.HasRawPart = V.Other && Argument->getType()->isObjectPointerType();
  count(std::move(Counted));
  V.KeepTyped += Text.wrap(Argument->getSourceRange(), "memspace::kernel_arg(",
                           NeedsExactType ? ").get()" : ")");
  Use &Launch =
      consume(V, Argument,
              NeedsExactType && !V.IsRecast
                  ? "kernel_arg checks it, but the kernel is overloaded or deduces its type"
                  : "kernel_arg checks it, but it is then cast or mixed with another",
              OnDevice, V.IsRecast ? 0 : DeviceReachable);
  Launch.EndsInGet = NeedsExactType;
  Launch.Refuses = Pinned;
  Launch.Fault = "it is pinned memory that is given to a kernel without being mapped";
}

} // namespace memspace::migrate
