// Atomic integers as counts of references, and atomic pointers. A plain load of an integer stays
// unknown, since that is how one thread watches for what another does.

#include "Frontend/Stdlib/ModelBody.h"

using namespace clang;

namespace memspace::frontend {

static bool lowerCount(ModelBody &Body, QualType Type) {
  bool Adds = Body.is("fetch_add") || Body.is(OO_PlusEqual) || Body.is(OO_PlusPlus);
  bool Steps = Body.is(OO_PlusPlus) || Body.is(OO_MinusMinus);
  if (!Adds && !Steps && !Body.is("fetch_sub") && !Body.is(OO_MinusEqual))
    return false;
  Operand Before = Body.Lowering.loadScalar(Body.self(), Type);
  Operand After = Body.Code.binary(Adds ? ir::Operator::Add : ir::Operator::Subtract, Before,
                                   Steps ? constant(1) : Body.scalar(0));
  Body.Lowering.storeScalar(Body.self(), After, Type);
  bool GivesOld = Steps ? Body.count() != 0 : !Body.Function->isOverloadedOperator();
  return Body.returnWord(GivesOld ? Before : After);
}

bool lowerAtomic(ModelBody &Body) {
  QualType Type = typeArgument(Body.Class, 0);
  if (Type.isNull() || Type->isBooleanType() || (!Type->isIntegerType() && !Type->isPointerType()))
    return false;
  FunctionLowering &Lowering = Body.Lowering;
  if (Body.count() != 0 && !isAggregate(Body.type(0)) &&
      (Body.isConstructor() || Body.is(OO_Equal) || Body.is("store"))) {
    Lowering.storeScalar(Body.self(), Body.scalar(0), Type);
    return Body.returnWord(Body.scalar(0));
  }
  if (Type->isIntegerType())
    return lowerCount(Body, Type);
  Operand Held = Lowering.loadScalar(Body.self(), Type);
  if (Body.is("exchange"))
    Lowering.storeScalar(Body.self(), Body.scalar(0), Type);
  else if (!Body.is("load") && !isa<CXXConversionDecl>(Body.Function))
    return false;
  return Body.returnWord(Held);
}

} // namespace memspace::frontend
