// Thrust's pointers, and the calls that allocate and release through them.

#include "Frontend/Stdlib/ModelBody.h"

using namespace clang;

namespace memspace::frontend {

void waitForDefaultStream(ModelBody &Body) {
  Body.Lowering.callNamed("cudaStreamSynchronize", constant(0));
}

bool lowerThrustMemory(ModelBody &Body) {
  if (Body.count() != 1)
    return false;
  if (Body.is("device_free")) {
    Body.Lowering.callNamed("cudaFree", Body.Code.loadWord(Body.argument(0).Address));
    return true;
  }
  int64_t Stride =
      std::max<int64_t>(Body.Lowering.size(thrustPointee(Body.Function->getReturnType())), 1);
  Operand Bytes =
      Body.Code.binary(ir::Operator::Multiply, Body.scalar(0), {Operand::ByteCount, Stride});
  Body.Code.call(ir::Opcode::Call, Body.Lowering.Builder.namedFunction("cudaMalloc", 2), unknown(),
                 {{Operand::ResultAddress}, Bytes}, {});
  return true;
}

/// Thrust's pointers, iterators and references each hold one raw pointer.
bool lowerThrustPointer(ModelBody &Body) {
  const auto *Method = dyn_cast<CXXMethodDecl>(Body.Function);
  if (!Method && Body.count() == 0)
    return false;
  QualType Element =
      thrustPointee(Method ? Method->getFunctionObjectParameterType() : Body.type(0));
  if (Element.isNull())
    return false;
  Emitter &Code = Body.Code;
  Operand Object = Method ? Body.self() : Body.argument(0).Address;
  bool IsReference = Method && Body.Class->getName().ends_with("reference");
  if (Body.isConstructor() || (Body.is(OO_Equal) && !IsReference)) {
    bool FromPointer = Body.count() == 1 && !thrustPointee(Body.type(0)).isNull();
    Code.storeWord(Object, 0, FromPointer ? Code.loadWord(Body.argument(0).Address) : unknown());
    Code.ret(Object);
    return true;
  }
  Operand Raw = Code.loadWord(Object);
  QualType Result = Body.Function->getReturnType();
  // Whatever else a reference does is a copy to or from the device.
  if (IsReference && !Body.is(OO_Amp)) {
    waitForDefaultStream(Body);
    Code.ret(Result->isReferenceType() ? Object : unknown());
    return !holdsPointers(Element);
  }
  if (Body.is("base") && Result->isReferenceType())
    return Body.returnWord(Object);
  if (isAggregate(Result) && thrustPointee(Result).isNull())
    return false;
  unsigned Operands = Body.count() + (Method ? 1 : 0);
  if (Operands == 1 && (Body.is("get") || Body.is("raw_pointer_cast") || Body.is(OO_Star) ||
                        Body.is("device_pointer_cast") || Body.is(OO_Amp)))
    return Body.returnWord(Raw);
  if (Operands != 2 || !Body.type(Body.count() - 1)->isIntegerType() ||
      !(Body.is(OO_Plus) || Body.is(OO_Subscript)))
    return false;
  return Body.returnWord(Code.index(Raw, Body.scalar(Body.count() - 1),
                                    std::max<int64_t>(Body.Lowering.size(Element), 1)));
}

} // namespace memspace::frontend
