// Expressions that branch: conditions, `&&`, `||` and `?:`.

#include "Frontend/FunctionLowering.h"
#include "clang/Basic/Builtins.h"

using namespace clang;

namespace memspace::frontend {

/// `a && b` in `__builtin_expect(static_cast<bool>(a && b), 0)`, a step at a time.
static const Expr *withSameTruth(const Expr *E) {
  if (const auto *Full = dyn_cast<ExprWithCleanups>(E))
    return Full->getSubExpr();
  if (const auto *Call = dyn_cast<CallExpr>(E))
    return Call->getBuiltinCallee() == Builtin::BI__builtin_expect ? Call->getArg(0) : nullptr;
  const auto *Cast = dyn_cast<CastExpr>(E);
  if (!Cast || Cast->getSubExpr()->isGLValue())
    return nullptr;
  const CastKind Kind = Cast->getCastKind();
  const bool KeepsBool = Cast->getSubExpr()->getType()->isBooleanType() &&
                         (Kind == CK_NoOp || Kind == CK_IntegralCast);
  return KeepsBool || Kind == CK_IntegralToBoolean || Kind == CK_PointerToBoolean
             ? Cast->getSubExpr()
             : nullptr;
}

void FunctionLowering::condition(const Expr *E, Label IfTrue, Label IfFalse, uint8_t Flags) {
  Nesting Level(*this);
  E = E->IgnoreParens();
  if (!Level.tooDeep() && !E->containsErrors()) {
    if (const auto *Binary = dyn_cast<BinaryOperator>(E); Binary && Binary->isLogicalOp()) {
      Label Second = Code.label();
      bool Both = Binary->getOpcode() == BO_LAnd;
      condition(Binary->getLHS(), Both ? Second : IfTrue, Both ? IfFalse : Second, Flags);
      Code.bind(Second);
      return condition(Binary->getRHS(), IfTrue, IfFalse, Flags);
    }
    if (const auto *Unary = dyn_cast<UnaryOperator>(E); Unary && Unary->getOpcode() == UO_LNot)
      return condition(Unary->getSubExpr(), IfFalse, IfTrue, Flags);
    if (const Expr *Inner = withSameTruth(E))
      return condition(Inner, IfTrue, IfFalse, Flags);
  }
  Operand Truth;
  fullExpression([&] { Truth = value(E); });
  at(E->getBeginLoc());
  Code.branch(Truth, IfTrue, IfFalse, Flags);
}

void FunctionLowering::choose(const AbstractConditionalOperator *Choice,
                              llvm::function_ref<void(const Expr *)> Arm) {
  if (const auto *Short = dyn_cast<BinaryConditionalOperator>(Choice)) {
    Operand Common = evaluate(Short->getCommon());
    OpaqueValues[Short->getOpaqueValue()] = Common;
  }
  Label Yes = Code.label(), No = Code.label(), Done = Code.label();
  condition(Choice->getCond(), Yes, No);
  // The result may be one of an arm's temporaries or point into one, so they outlive the arm.
  const auto LowerArm = [&](Label Start, const Expr *Taken) {
    std::vector<Cleanup> Made;
    Code.bind(Start);
    fullExpression([&] {
      const size_t Outer = Temporaries.size();
      Arm(Taken);
      if (Choice->isGLValue() || holdsPointers(Choice->getType())) {
        llvm::append_range(Made, ArrayRef(Temporaries).drop_front(Outer));
        Temporaries.resize(Outer);
      }
    });
    return Made;
  };
  std::vector<Cleanup> OfYes = LowerArm(Yes, Choice->getTrueExpr());
  Code.jump(Done);
  std::vector<Cleanup> OfNo = LowerArm(No, Choice->getFalseExpr());
  const auto NeedsGuard = [](const Cleanup &Each) { return Each.Type.isDestructedType() != 0; };
  if (llvm::any_of(OfYes, NeedsGuard) || llvm::any_of(OfNo, NeedsGuard)) {
    const Operand TookYes = Code.local(0, WordSize), TookNo = Code.local(0, WordSize);
    const Label AfterYes = std::exchange(Done, Code.label());
    const auto NoteArm = [&](bool IsYes) {
      Code.storeWord(TookYes, 0, constant(IsYes));
      Code.storeWord(TookNo, 0, constant(!IsYes));
    };
    NoteArm(false);
    Code.jump(Done);
    Code.bind(AfterYes);
    NoteArm(true);
    for (Cleanup &Each : llvm::make_filter_range(OfYes, NeedsGuard))
      Each.Guards.push_back(TookYes);
    for (Cleanup &Each : llvm::make_filter_range(OfNo, NeedsGuard))
      Each.Guards.push_back(TookNo);
  }
  Code.bind(Done);
  llvm::append_range(Temporaries, OfYes);
  llvm::append_range(Temporaries, OfNo);
}

Operand FunctionLowering::chosen(const AbstractConditionalOperator *Choice) {
  Operand Result = Code.temporary();
  choose(Choice, [&](const Expr *Arm) { Code.move(Result, evaluate(Arm)); });
  return Result;
}

} // namespace memspace::frontend
