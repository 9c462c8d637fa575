// std::function.

#include "Frontend/Stdlib/ModelBody.h"

using namespace clang;

namespace memspace::frontend {

constexpr int64_t Invoker = 0, Target = WordSize;

const FunctionProtoType *wrappedSignature(const ModelBody &Body) {
  QualType Type = typeArgument(Body.Class, 0);
  return Type.isNull() ? nullptr : Type->getAs<FunctionProtoType>();
}

void wrapCallable(ModelBody &Body, Operand Wrapper) {
  const FunctionProtoType *Signature = wrappedSignature(Body);
  Stored Callable = Body.keepArgument(0);
  Operand Call = Body.makeFunction(Signature->getNumParams() + 1, [&](ModelBody &Inner) {
    SmallVector<Stored> Arguments;
    for (auto [Index, Type] : llvm::enumerate(Signature->param_types()))
      Arguments.push_back({Inner.Lowering.parameter(Index + 1), Type.getNonReferenceType()});
    Inner.Code.ret(Inner.invoke({Inner.Lowering.parameter(0), Callable.Type}, Arguments,
                                resultFor(Signature->getReturnType())));
  });
  Body.Code.storeWord(Wrapper, Invoker, Call);
  Body.Code.storeWord(Wrapper, Target, Callable.Address);
}

Operand callWrapped(ModelBody &Body, Operand Wrapper, Operand Result) {
  SmallVector<Operand> Arguments{Body.Code.loadWord(Wrapper, Target)};
  for (unsigned I = 0; I < Body.count(); ++I)
    Arguments.push_back(Body.argument(I).Address);
  return Body.Code.call(ir::Opcode::Call, Body.Code.loadWord(Wrapper, Invoker), Result, Arguments,
                        {});
}

bool lowerFunctionWrapper(ModelBody &Body) {
  if (!wrappedSignature(Body))
    return false;
  Emitter &Code = Body.Code;
  Operand Self = Body.self();
  if (isa<CXXConversionDecl>(Body.Function))
    return Body.returnWord(
        Code.binary(ir::Operator::NotEqual, Code.loadWord(Self, Invoker), constant(0)));
  if (Body.is(OO_Call)) {
    Code.ret(callWrapped(Body, Self, resultFor(Body.Function->getReturnType())));
    return true;
  }
  if (Body.is("swap")) {
    Body.swapBytes(Self, Body.argument(0).Address, WrapperSize);
    return true;
  }
  if (!Body.isConstructor() && !Body.is(OO_Equal))
    return Body.isDestructor();
  if (Body.count() == 0 || Body.type(0)->isNullPtrType()) {
    Code.fill(Self, constant(0), WrapperSize);
  } else if (Body.takesOwnClass()) {
    Code.copy(Self, Body.argument(0).Address, WrapperSize);
    // A guard that runs its function unless it is empty relies on this.
    if (Body.isMoved(0))
      Code.fill(Body.argument(0).Address, constant(0), WrapperSize);
  } else {
    wrapCallable(Body, Self);
  }
  Code.ret(Self);
  return true;
}

} // namespace memspace::frontend
