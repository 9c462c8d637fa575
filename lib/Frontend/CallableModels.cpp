// std::function, std::thread and std::async.

#include "Frontend/ModelBody.h"

using namespace clang;

namespace memspace::frontend {

using ir::Intrinsic;

/// A std::function is a function to call, and a copy of its target that is never destroyed.
constexpr int64_t Invoker = 0, Target = WordSize, WrapperSize = 2 * WordSize;

static void storeTarget(ModelBody &Body, const FunctionProtoType *Signature) {
  Stored Callable = Body.argument(0);
  Operand Copy = Callable.Address;
  if (!Callable.Type->isFunctionType()) {
    Copy = Body.Lowering.intrinsic(Intrinsic::Keep);
    Body.constructCopy({Copy, Callable.Type}, Callable.Address, Body.isMoved(0));
  }
  Operand Call = Body.makeFunction(Signature->getNumParams() + 1, [&](ModelBody &Inner) {
    SmallVector<Stored> Arguments;
    for (auto [Index, Type] : llvm::enumerate(Signature->param_types()))
      Arguments.push_back({Inner.Lowering.parameter(Index + 1), Type.getNonReferenceType()});
    bool Aggregate = isAggregate(Signature->getReturnType());
    Inner.Code.ret(Inner.invoke({Inner.Lowering.parameter(0), Callable.Type}, Arguments,
                                Aggregate ? Operand{Operand::ResultAddress} : unknown()));
  });
  Body.Code.storeWord(Body.self(), Invoker, Call);
  Body.Code.storeWord(Body.self(), Target, Copy);
}

bool lowerFunctionWrapper(ModelBody &Body) {
  QualType Type = typeArgument(Body.Class, 0);
  const auto *Signature = Type.isNull() ? nullptr : Type->getAs<FunctionProtoType>();
  if (!Signature || cast<CXXMethodDecl>(Body.Function)->isStatic())
    return false;
  Emitter &Code = Body.Code;
  Operand Self = Body.self();
  if (isa<CXXConversionDecl>(Body.Function))
    return Body.returnWord(
        Code.binary(ir::Operator::NotEqual, Code.loadWord(Self, Invoker), constant(0)));
  if (Body.is(OO_Call)) {
    SmallVector<Operand> Arguments{Code.loadWord(Self, Target)};
    for (unsigned I = 0; I < Body.count(); ++I)
      Arguments.push_back(Body.argument(I).Address);
    bool Aggregate = isAggregate(Signature->getReturnType());
    Code.ret(Code.call(ir::Opcode::Call, Code.loadWord(Self, Invoker),
                       Aggregate ? Operand{Operand::ResultAddress} : unknown(), Arguments, {}));
    return true;
  }
  if (!Body.isConstructor() && !Body.is(OO_Equal))
    return Body.isDestructor();
  if (Body.count() == 0 || Body.type(0)->isNullPtrType())
    Code.fill(Self, constant(0), WrapperSize);
  else if (declaresSameEntity(Body.type(0)->getAsCXXRecordDecl(), Body.Class))
    Code.copy(Self, Body.argument(0).Address, WrapperSize);
  else
    storeTarget(Body, Signature);
  Code.ret(Self);
  return true;
}

/// The thread runs at once, on the caller's own arguments, which outlive it that way.
bool lowerThread(ModelBody &Body) {
  if (Body.Class && !Body.isConstructor())
    return Body.isDestructor() || Body.is("join") || Body.is("detach") || Body.is(OO_Equal);
  if (Body.count() == 0 || declaresSameEntity(Body.type(0)->getAsCXXRecordDecl(), Body.Class))
    return Body.Class != nullptr;
  unsigned Start = Body.type(0)->isEnumeralType() ? 1 : 0; // The policy of std::async.
  if (Start == Body.count())
    return false;
  Operand Addresses = Body.Code.local(0, WordSize * Body.count());
  for (unsigned I = Start; I < Body.count(); ++I)
    Body.Code.storeWord(Addresses, WordSize * I, Body.argument(I).Address);
  Operand Run = Body.makeFunction(1, [&](ModelBody &Inner) {
    SmallVector<Stored> All;
    for (unsigned I = Start; I < Body.count(); ++I)
      All.push_back({Inner.Code.loadWord(Inner.Lowering.parameter(0), WordSize * I), Body.type(I)});
    Inner.Code.ret(Inner.invoke(All.front(), ArrayRef(All).drop_front()));
  });
  constexpr int64_t Deferred = 2; // It runs on the thread that asks for the result.
  Body.Code.ifThen(
      Start == 0 ? constant(0)
                 : Body.Code.binary(ir::Operator::Equal, Body.scalar(0), constant(Deferred)),
      [&] { Body.Code.call(ir::Opcode::Call, Run, unknown(), Addresses, {}); },
      [&] { Body.Lowering.intrinsic(Intrinsic::Spawn, {Run, Addresses}); });
  return true;
}

} // namespace memspace::frontend
