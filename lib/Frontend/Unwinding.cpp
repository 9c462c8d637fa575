// throw, try and catch. Exceptions.h says which exceptions are followed.

#include "Frontend/FunctionLowering.h"
#include "Frontend/Walk.h"
#include "llvm/ADT/SetVector.h"

using namespace clang;

namespace memspace::frontend {

void FunctionLowering::noteWhetherCallerCatches() {
  if (!Builder.Throwing.unwinds(Current))
    return;
  CallerCatches = Code.local(0, WordSize);
  Operand Channel = Builder.Throwing.channel();
  fullExpression([&] {
    Operand IsMine =
        Code.binary(ir::Operator::Equal, Code.loadWord(Channel), Builder.function(Current));
    Code.storeWord(*CallerCatches, 0, intrinsic(ir::Intrinsic::Certain, IsMine));
    Code.storeWord(Channel, 0, constant(0));
  });
}

void FunctionLowering::lowerThrow(const CXXThrowExpr *Throw) {
  const bool IsFollowed = !Handlers.empty() || CallerCatches;
  // Where no handler is in sight, only what this function's own variables lose is looked at.
  const bool MayLosePointer = !IsFollowed && !InLibrary && Current &&
                              !Current->getType()->castAs<FunctionProtoType>()->isNothrow() &&
                              llvm::any_of(Cleanups, [](const Cleanup &Each) {
                                return Each.Variable && holdsPointers(Each.Type);
                              });
  // No handler's parameter is followed, so what the exception carries escapes.
  if (const Expr *Thrown = Throw->getSubExpr(); Thrown && (IsFollowed || MayLosePointer)) {
    fullExpression([&] { intrinsic(ir::Intrinsic::Scramble, evaluate(Thrown)); });
    if (IsFollowed)
      Code.storeWord(Builder.Throwing.thrownKind(), 0, constant(Builder.Throwing.kindOf(Throw)));
  }
  if (MayLosePointer)
    Code.ifThen(intrinsic(ir::Intrinsic::MayBeCaught), [&] {
      at(Throw->getBeginLoc());
      runCleanups(Cleanups, /*EndLocals=*/true);
      intrinsic(ir::Intrinsic::Unwound);
    });
  unwind();
}

void FunctionLowering::unwind() {
  if (!Handlers.empty()) {
    runCleanups(Temporaries, /*EndLocals=*/true);
    return leave(Handlers.back());
  }
  if (CallerCatches)
    Code.ifThen(Code.loadWord(*CallerCatches), [&] {
      runCleanups(Temporaries, /*EndLocals=*/true);
      runCleanups(Cleanups, /*EndLocals=*/false);
      if (const auto *Constructor = dyn_cast<CXXConstructorDecl>(Current))
        Constructor->isDelegatingConstructor()
            ? destroy(parameter(0), Constructor->getFunctionObjectParameterType())
            : destroyMembers(Constructor->getParent());
      Code.storeWord(Builder.Throwing.channel(), 0, constant(1));
      Code.ret();
    });
  Code.unreachable();
}

Operand FunctionLowering::catching(const FunctionDecl *Callee, llvm::function_ref<Operand()> Call) {
  if (!Builder.Throwing.unwinds(Callee) || (Handlers.empty() && !CallerCatches))
    return Call();
  Operand Channel = Builder.Throwing.channel();
  auto Announce = [&] { Code.storeWord(Channel, 0, Builder.function(Callee)); };
  Handlers.empty() ? Code.ifThen(Code.loadWord(*CallerCatches), Announce) : Announce();
  Operand Result = Call();
  Operand Thrown = Code.binary(ir::Operator::Equal, Code.loadWord(Channel), constant(1));
  Code.storeWord(Channel, 0, constant(0));
  Code.ifThen(Thrown, [&] { unwind(); });
  return Result;
}

/// Any part of the block may have run. A local pointer that it only reads still has its space.
void FunctionLowering::forgetEffectsOf(const CXXTryStmt *Try) {
  llvm::SmallSetVector<const VarDecl *, 4> Pointers;
  for (unsigned I = 0; I < Try->getNumHandlers(); ++I)
    walk(Try->getHandler(I), [&](const Stmt *S) {
      if (const VarDecl *Named = variableOf(S); Named && Named->getType()->isPointerType())
        Pointers.insert(Named);
    });
  SmallVector<std::pair<Operand, Operand>> Kept;
  for (const VarDecl *Variable : Pointers)
    if (Operand Address = Locals.lookup(Variable);
        Address.Kind == Operand::LocalAddress && onlyReads(Try->getTryBlock(), Variable))
      Kept.emplace_back(Address, weakened(Code.loadWord(Address)));
  havocMentioned(Try->getTryBlock());
  for (auto [Address, Pointer] : Kept)
    Code.storeWord(Address, 0, Pointer);
}

/// Each handler is entered by the exceptions of its type that are followed, and from the start of
/// the block for all those that are not.
void FunctionLowering::lowerTry(const CXXTryStmt *Try) {
  Exceptions &Throwing = Builder.Throwing;
  Label Body = Code.label(), Unseen = Code.label(), Thrown = Code.label(), Done = Code.label();
  fullExpression([&] { Code.branch(intrinsic(ir::Intrinsic::MayThrow), Unseen, Body); });
  Code.bind(Body);
  bool IsFollowed = Throwing.isFollowed(Try);
  if (IsFollowed)
    Handlers.push_back({Thrown, Cleanups.size()});
  statement(Try->getTryBlock());
  if (IsFollowed)
    Handlers.pop_back();
  Code.jump(Done);

  auto EnterIf = [&](const CXXCatchStmt *Handler, llvm::function_ref<Operand()> Condition) {
    Label Next = Code.label();
    fullExpression([&] { Code.branch(Condition(), labelOf(Handler), Next); });
    Code.bind(Next);
  };
  SmallVector<const CXXCatchStmt *, 2> Catches;
  for (unsigned I = 0; I < Try->getNumHandlers(); ++I)
    Catches.push_back(Try->getHandler(I));

  Code.bind(Unseen);
  fullExpression([&] { forgetEffectsOf(Try); });
  if (IsFollowed)
    Code.storeWord(Throwing.thrownKind(), 0, constant(Exceptions::UnseenKind));
  for (const CXXCatchStmt *Handler : Catches)
    EnterIf(Handler, [&] {
      return Handler == Catches.back() ? constant(1) : intrinsic(ir::Intrinsic::Doubt);
    });

  Code.bind(Thrown);
  if (IsFollowed) {
    for (const CXXCatchStmt *Handler : Catches) {
      if (!Handler->getExceptionDecl()) {
        Code.jump(labelOf(Handler));
        continue;
      }
      for (int64_t Kind : Throwing.kindsCaughtBy(Handler))
        EnterIf(Handler, [&] {
          return Code.binary(ir::Operator::Equal, Code.loadWord(Throwing.thrownKind()),
                             constant(Kind));
        });
    }
    fullExpression([&] { unwind(); });
  }
  Code.unreachable();

  for (const CXXCatchStmt *Handler : Catches) {
    Code.bind(labelOf(Handler));
    noteLastStatement(Handler->getHandlerBlock(), /*EndsBranch=*/true);
    statement(Handler->getHandlerBlock());
    Code.jump(Done);
  }
  Code.bind(Done);
}

} // namespace memspace::frontend
