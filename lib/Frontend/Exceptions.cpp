#include "Frontend/Exceptions.h"
#include "Frontend/FunctionLowering.h"
#include "llvm/ADT/SetVector.h"

using namespace clang;

namespace memspace::frontend {
namespace {

using FunctionSet = llvm::SetVector<const FunctionDecl *>;

struct BodyFacts {
  bool Throws = false;
  SmallVector<const FunctionDecl *> Callees; ///< The user's own, by their definitions.
  SmallVector<const CXXTryStmt *, 1> Tries;
};

BodyFacts scanBody(ModuleBuilder &Builder, const Stmt *Body) {
  BodyFacts Facts;
  for (SmallVector<const Stmt *> Work{Body}; !Work.empty();) {
    const Stmt *S = Work.pop_back_val();
    if (!S || isa<LambdaExpr>(S))
      continue;
    const FunctionDecl *Callee = nullptr;
    if (const auto *Call = dyn_cast<CallExpr>(S))
      Callee = Call->getDirectCallee();
    else if (const auto *Construct = dyn_cast<CXXConstructExpr>(S))
      Callee = Construct->getConstructor();
    else if (const auto *Try = dyn_cast<CXXTryStmt>(S))
      Facts.Tries.push_back(Try);
    Facts.Throws |= isa<CXXThrowExpr>(S);
    if (Callee && !Builder.isSystem(Callee) && Callee->getDefinition())
      Facts.Callees.push_back(Callee->getDefinition());
    llvm::append_range(Work, S->children());
  }
  return Facts;
}

/// A handler that only reports a failure of the whole program, after which nothing matters.
bool endsProgram(const CXXCatchStmt *Handler, const FunctionDecl *Owner) {
  const auto *Block = dyn_cast<CompoundStmt>(Handler->getHandlerBlock());
  const Stmt *Last = Block && !Block->body_empty() ? Block->body_back() : nullptr;
  if (const auto *Call = dyn_cast_or_null<CallExpr>(Last))
    return Call->getDirectCallee() && Call->getDirectCallee()->isNoReturn();
  return Owner->isMain() && isa_and_nonnull<ReturnStmt>(Last);
}

} // namespace

void Exceptions::survey(ArrayRef<const FunctionDecl *> Roots) {
  if (!Builder.Context.getLangOpts().CXXExceptions)
    return;
  FunctionSet All(Roots.begin(), Roots.end()), Guarded, Throwers;
  llvm::DenseMap<const FunctionDecl *, SmallVector<const FunctionDecl *>> Callees, Callers;
  for (size_t I = 0; I < All.size(); ++I) {
    const FunctionDecl *Function = All[I];
    BodyFacts Facts = scanBody(Builder, Function->getBody());
    if (Facts.Throws)
      Throwers.insert(Function);
    for (const FunctionDecl *Callee : Facts.Callees) {
      All.insert(Callee);
      Callers[Callee].push_back(Function);
    }
    Callees[Function] = std::move(Facts.Callees);
    for (const CXXTryStmt *Try : Facts.Tries)
      for (unsigned H = 0; H < Try->getNumHandlers(); ++H)
        if (!endsProgram(Try->getHandler(H), Function) && Tries.insert(Try).second)
          for (const FunctionDecl *Callee : scanBody(Builder, Try->getTryBlock()).Callees)
            Guarded.insert(Callee);
  }
  auto Close = [](FunctionSet &Set, auto &Edges) {
    for (size_t I = 0; I < Set.size(); ++I)
      for (const FunctionDecl *Next : Edges[Set[I]])
        Set.insert(Next);
  };
  Close(Guarded, Callees);
  Close(Throwers, Callers);
  for (const FunctionDecl *Function : Guarded)
    if (Throwers.contains(Function) && !isa<CXXDestructorDecl>(Function))
      Unwinding.insert(Function);
}

bool Exceptions::unwinds(const FunctionDecl *Function) const {
  return Function && !Unwinding.empty() && Unwinding.contains(Function->getDefinition());
}

Operand Exceptions::channel() {
  if (!Channel) {
    ir::Global Variable;
    Variable.Flags = ir::Global::Defined;
    Variable.Size = WordSize;
    Channel = Builder.addGlobal(Variable);
  }
  return *Channel;
}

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

void FunctionLowering::lowerThrow() {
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
  Code.ifThen(Thrown, [&] { lowerThrow(); });
  return Result;
}

/// For exceptions that are not followed, a handler is also entered from the start of the block,
/// with whatever the block touches unknown.
void FunctionLowering::lowerTry(const CXXTryStmt *Try) {
  Label Body = Code.label(), Unseen = Code.label(), Thrown = Code.label(), Done = Code.label();
  fullExpression([&] { Code.branch(intrinsic(ir::Intrinsic::MayThrow), Unseen, Body); });
  Code.bind(Body);
  bool IsFollowed = Builder.Throwing.isFollowed(Try);
  if (IsFollowed)
    Handlers.push_back({Thrown, Cleanups.size()});
  statement(Try->getTryBlock());
  if (IsFollowed)
    Handlers.pop_back();
  Code.jump(Done);
  Code.bind(Unseen);
  havocMentioned(Try->getTryBlock());
  Code.bind(Thrown);
  for (unsigned I = 0; I < Try->getNumHandlers(); ++I) {
    Label Handler = Code.label(), Next = Code.label();
    fullExpression([&] {
      bool IsLast = I + 1 == Try->getNumHandlers();
      Code.branch(IsLast ? constant(1) : intrinsic(ir::Intrinsic::Doubt), Handler, Next);
    });
    Code.bind(Handler);
    statement(Try->getHandler(I)->getHandlerBlock());
    Code.jump(Done);
    Code.bind(Next);
  }
  Code.bind(Done);
}

} // namespace memspace::frontend
