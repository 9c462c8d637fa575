// A coroutine's body runs when someone resumes it, not where it is called. So its callers see an
// unknown function, and its body is an entry of its own, in which unknown code runs at each pause.

#include "Frontend/FunctionLowering.h"

using namespace clang;

namespace memspace::frontend {

Operand FunctionLowering::suspend(const CoroutineSuspendExpr *Pause) {
  Operand Awaited = evaluate(Pause->getOperand());
  at(Pause->getBeginLoc());
  Code.havoc(Awaited);
  callNamed("(callback)", Builder.function(Current));
  return intrinsic(ir::Intrinsic::Doubt);
}

void FunctionLowering::lowerCoreturn(const CoreturnStmt *Return) {
  if (const Expr *Result = Return->getOperand())
    fullExpression([&] { intrinsic(ir::Intrinsic::Scramble, evaluate(Result)); });
  lowerReturn(nullptr);
}

} // namespace memspace::frontend
