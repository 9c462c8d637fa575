// Threads, futures and what feeds them, and call_once.

#include "Frontend/Stdlib/ModelBody.h"

using namespace clang;

namespace memspace::frontend {

using ir::Intrinsic;

namespace {

/// A future, a promise and a packaged task each point to a state that is never released. It holds
/// deferred work with the addresses of its arguments, a task's function, and the result.
constexpr int64_t DeferredWork = 0, DeferredArguments = WordSize, Task = 2 * WordSize,
                  Outcome = Task + WrapperSize;

/// Of a once_flag and a pthread_once_t.
constexpr int64_t FlagSize = 4;

void storeOutcome(ModelBody &Body, Operand State, QualType Type,
                  llvm::function_ref<Operand(Operand)> Compute) {
  Operand Place = Body.Code.field(State, Outcome);
  Operand Value = Compute(isAggregate(Type) ? Place : unknown());
  if (!isAggregate(Type) && !Type->isVoidType())
    Body.Lowering.storeScalar(Place, Value, Type);
}

/// A thread is given a table: the address of each argument, and then of the state.
int64_t stateInTable(const ModelBody &Body) { return WordSize * Body.count(); }

SmallVector<Stored> argumentsIn(ModelBody &Inner, Operand Table, unsigned Start) {
  SmallVector<Stored> All;
  for (unsigned I = Start; I < Inner.count(); ++I)
    All.push_back({Inner.Code.loadWord(Table, WordSize * I), Inner.type(I)});
  return All;
}

/// The thread runs at once, on the caller's own arguments, which outlive it that way.
void spawnAtOnce(ModelBody &Body, Operand Run, unsigned Start, Operand State = {}) {
  Operand Table = Body.Code.local(0, stateInTable(Body) + WordSize);
  Body.Code.storeWord(Table, stateInTable(Body), State);
  for (unsigned I = Start; I < Body.count(); ++I)
    Body.Code.storeWord(Table, WordSize * I, Body.argument(I).Address);
  Body.Lowering.intrinsic(Intrinsic::Spawn, {Run, Table});
}

void awaitOutcome(ModelBody &Body, Operand State) {
  Emitter &Code = Body.Code;
  Operand Run = Code.loadWord(State, DeferredWork);
  Body.ifCertain(
      Run,
      [&] {
        Code.storeWord(State, DeferredWork, constant(0));
        Code.call(ir::Opcode::Call, Run, unknown(), Code.loadWord(State, DeferredArguments), {});
      },
      [&] { Body.Lowering.callNamed("std::future::wait", constant(0)); });
}

void returnScalar(ModelBody &Body, Operand Value, QualType Type) {
  // The thread ran early, so it may have read a pointer that its creator set afterwards.
  if (Type->isPointerType())
    Body.ifCertain(Body.Code.binary(ir::Operator::Equal, Value, constant(0)), [&] {
      Body.Code.havoc({});
      Body.Code.ret(Body.Lowering.intrinsic(Intrinsic::Doubt));
    });
  Body.Code.ret(Value);
}

} // namespace

bool lowerThread(ModelBody &Body) {
  if (!Body.isConstructor())
    return Body.isDestructor() || Body.is("join") || Body.is("detach") || Body.is(OO_Equal);
  if (Body.count() == 0 || Body.takesOwnClass())
    return true;
  Operand Run = Body.makeFunction(1, [&](ModelBody &Inner) {
    SmallVector<Stored> All = argumentsIn(Inner, Inner.Lowering.parameter(0), 0);
    Inner.Code.ret(Inner.invoke(All.front(), ArrayRef(All).drop_front()));
  });
  spawnAtOnce(Body, Run, 0);
  return true;
}

bool lowerAsync(ModelBody &Body) {
  unsigned Start = Body.count() != 0 && Body.type(0)->isEnumeralType() ? 1 : 0; // The policy.
  QualType Type = typeArgument(Body.Function->getReturnType()->getAsCXXRecordDecl(), 0);
  if (Start == Body.count() || Type.isNull())
    return false;
  Emitter &Code = Body.Code;
  Operand Run = Body.makeFunction(1, [&](ModelBody &Inner) {
    Operand Table = Inner.Lowering.parameter(0);
    SmallVector<Stored> All = argumentsIn(Inner, Table, Start);
    storeOutcome(Inner, Inner.Code.loadWord(Table, stateInTable(Body)), Type, [&](Operand Result) {
      return Inner.invoke(All.front(), ArrayRef(All).drop_front(), Result);
    });
  });
  Operand State = Body.Lowering.intrinsic(Intrinsic::Keep);
  constexpr int64_t LaunchDeferred = 2;
  Code.ifThen(
      Start == 0 ? constant(0)
                 : Code.binary(ir::Operator::Equal, Body.scalar(0), constant(LaunchDeferred)),
      [&] {
        Operand Table = Body.Lowering.intrinsic(Intrinsic::Keep);
        for (unsigned I = Start; I < Body.count(); ++I)
          Code.storeWord(Table, WordSize * I, Body.keepArgument(I).Address);
        Code.storeWord(Table, stateInTable(Body), State);
        Code.storeWord(State, DeferredWork, Run);
        Code.storeWord(State, DeferredArguments, Table);
      },
      [&] { spawnAtOnce(Body, Run, Start, State); });
  return Body.returnWord(State);
}

bool lowerFuture(ModelBody &Body) {
  const FunctionProtoType *Signature = wrappedSignature(Body);
  QualType Type = Signature ? Signature->getReturnType() : typeArgument(Body.Class, 0);
  if (Type.isNull() || Type->isReferenceType())
    return false;
  Emitter &Code = Body.Code;
  Operand Self = Body.self();
  if ((Body.isConstructor() || Body.is(OO_Equal)) && Body.takesOwnClass()) {
    Code.storeWord(Self, 0, Code.loadWord(Body.argument(0).Address));
    return Body.returnWord(Self);
  }
  if (Body.isConstructor()) {
    if (Body.count() > (Signature ? 1 : 0))
      return false;
    Operand State = Body.Lowering.intrinsic(Intrinsic::Keep);
    Code.storeWord(Self, 0, State);
    if (Body.count() == 1)
      wrapCallable(Body, Code.field(State, Task));
    return true;
  }
  Operand State = Code.loadWord(Self);
  if (Body.is("get_future"))
    return Body.returnWord(State);
  if (Body.is(OO_Call)) {
    storeOutcome(Body, State, Type, [&](Operand Result) {
      return callWrapped(Body, Code.field(State, Task), Result);
    });
  } else if (Body.is("set_value") && Body.count() == 1) {
    Body.constructCopy({Code.field(State, Outcome), Type}, Body.argument(0).Address,
                       Body.isMoved(0));
  } else if (Body.is("get") || Body.is("wait")) {
    awaitOutcome(Body, State);
    if (Body.is("get") && isAggregate(Type))
      Body.constructCopy({resultFor(Type), Type}, Code.field(State, Outcome), /*Move=*/true);
    else if (Body.is("get") && !Type->isVoidType())
      returnScalar(Body, Body.Lowering.loadScalar(Code.field(State, Outcome), Type), Type);
  } else {
    return Body.isDestructor();
  }
  return true;
}

void runOnce(Emitter &Code, Operand Flag, llvm::function_ref<void()> Action) {
  Code.ifThen(Code.binary(ir::Operator::Equal, Code.load(Flag, FlagSize, 0), constant(0)), [&] {
    Code.store(Flag, constant(1), FlagSize, 0);
    Action();
  });
}

bool lowerOnce(ModelBody &Body) {
  if (Body.isConstructor()) {
    Body.Code.fill(Body.self(), constant(0), FlagSize);
    return true;
  }
  if (Body.Class || Body.count() < 2)
    return false;
  runOnce(Body.Code, Body.argument(0).Address, [&] {
    SmallVector<Stored> Arguments;
    for (unsigned I = 2; I < Body.count(); ++I)
      Arguments.push_back(Body.argument(I));
    Body.invoke(Body.argument(1), Arguments);
  });
  return true;
}

} // namespace memspace::frontend
