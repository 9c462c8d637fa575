#include "Frontend/Exceptions.h"
#include "Frontend/ModuleBuilder.h"
#include "Frontend/Walk.h"
#include "clang/AST/StmtCXX.h"

using namespace clang;

namespace memspace::frontend {
namespace {

using FunctionSet = llvm::SetVector<const FunctionDecl *>;

struct BodyFacts {
  SmallVector<const CXXThrowExpr *> Throws;
  SmallVector<const FunctionDecl *> Callees; ///< The user's own, by their definitions.
  SmallVector<const CXXTryStmt *, 1> Tries;
};

BodyFacts scanBody(ModuleBuilder &Builder, const Stmt *Body) {
  BodyFacts Facts;
  auto Visit = [&](const Stmt *S) {
    if (const auto *Try = dyn_cast<CXXTryStmt>(S))
      Facts.Tries.push_back(Try);
    else if (const auto *Throw = dyn_cast<CXXThrowExpr>(S))
      Facts.Throws.push_back(Throw);
    else if (const FunctionDecl *Callee = calleeOf(S);
             Callee && !Builder.isSystem(Callee) && Callee->getDefinition())
      Facts.Callees.push_back(Callee->getDefinition());
  };
  walk(Body, Visit, Lambdas::Skip);
  return Facts;
}

const Type *typeOf(const CXXThrowExpr *Throw) {
  return Throw->getSubExpr()->getType().getCanonicalType().getTypePtr();
}

bool catches(const Type *Caught, const Type *Thrown) {
  if (Caught->isPointerType() && Thrown->isPointerType()) {
    Caught = Caught->getPointeeType().getTypePtr();
    Thrown = Thrown->getPointeeType().getTypePtr();
  }
  const CXXRecordDecl *Base = Caught->getAsCXXRecordDecl(), *Class = Thrown->getAsCXXRecordDecl();
  return Caught == Thrown || (Base && hasLayout(Class) && Class->isDerivedFrom(Base));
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
    for (const CXXThrowExpr *Throw : Facts.Throws) {
      Throwers.insert(Function);
      if (Throw->getSubExpr())
        ThrownTypes.insert(typeOf(Throw));
    }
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

int64_t Exceptions::kindOf(const CXXThrowExpr *Throw) const {
  const auto *Found = llvm::find(ThrownTypes, typeOf(Throw));
  return Found == ThrownTypes.end() ? UnseenKind : Found - ThrownTypes.begin();
}

SmallVector<int64_t> Exceptions::kindsCaughtBy(const CXXCatchStmt *Handler) const {
  QualType Caught = Handler->getCaughtType().getNonReferenceType().getCanonicalType();
  SmallVector<int64_t> Kinds;
  for (auto [Kind, Thrown] : llvm::enumerate(ThrownTypes))
    if (catches(Caught.getTypePtr(), Thrown))
      Kinds.push_back(static_cast<int64_t>(Kind));
  return Kinds;
}

Operand Exceptions::channel() {
  if (!Channel)
    Channel = Builder.addWords(1);
  return *Channel;
}

Operand Exceptions::thrownKind() {
  if (!ThrownKind)
    ThrownKind = Builder.addWords(1);
  return *ThrownKind;
}

} // namespace memspace::frontend
