// The iterators of the containers that are really made of nodes. Here their elements lie side by
// side, and an iterator's first word points to its element.

#include "Frontend/Stdlib/ModelBody.h"

using namespace clang;

namespace memspace::frontend {

using ir::Operator;

/// The first element fills the gap, so that a loop over the rest goes on undisturbed.
void unlinkElement(ModelBody &Body, Operand Start, Operand Element, int64_t Stride) {
  Emitter &Code = Body.Code;
  Operand First = Code.loadWord(Start);
  Body.ifUncertain(Code.binary(Operator::Equal, Element, First), [&] {
    Code.copy(Element, First, Stride);
    // A release through an older reference to the first is no longer seen.
    Body.Lowering.intrinsic(ir::Intrinsic::Scramble, First);
  });
  Code.fill(First, unknown(), Stride);
  Code.storeWord(Start, 0, Code.field(First, Stride));
}

Operand unlinkingKeepsOrder(ModelBody &Body, Operand Start, Operand Element, int64_t Stride) {
  Operand Second = Body.Code.field(Body.Code.loadWord(Start), Stride);
  return Body.Code.binary(Operator::LessEqual, Element, Second);
}

bool lowerIterator(ModelBody &Body) {
  Emitter &Code = Body.Code;
  if (Body.is(OO_EqualEqual) || Body.is(OO_ExclaimEqual))
    return Body.returnWord(
        Code.binary(Body.is(OO_EqualEqual) ? Operator::Equal : Operator::NotEqual,
                    Code.loadWord(Body.Class ? Body.self() : Body.argument(0).Address),
                    Code.loadWord(Body.argument(Body.count() - 1).Address)));
  int64_t Stride = Body.Lowering.size(typeArgument(Body.Class, 0));
  if (Stride == 0)
    return false;
  Operand Self = Body.self();
  if ((Body.isConstructor() || Body.is(OO_Equal)) && Body.count() == 1 &&
      isAggregate(Body.type(0))) {
    Code.storeWord(Self, 0, Code.loadWord(Body.argument(0).Address));
    Code.ret(Self);
    return true;
  }
  Operand Element = Code.loadWord(Self);
  if (Body.is(OO_Star) || Body.is(OO_Arrow))
    return Body.returnWord(Element);
  if (!Body.is(OO_PlusPlus) && !Body.is(OO_MinusMinus))
    return false;
  Code.storeWord(Self, 0, Code.field(Element, Body.is(OO_PlusPlus) ? Stride : -Stride));
  return Body.returnWord(Body.count() == 0 ? Self : Element);
}

} // namespace memspace::frontend
