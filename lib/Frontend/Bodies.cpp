// A function's parameters, variables, and what constructors and destructors do unwritten.

#include "Frontend/FunctionLowering.h"
#include "Frontend/Walk.h"
#include "clang/AST/Attr.h"

using namespace clang;

namespace memspace::frontend {

bool FunctionLowering::lowerBody(const FunctionDecl *Function) {
  Current = Function;
  const auto *Method = dyn_cast<CXXMethodDecl>(Function);
  if (Method && Method->isLambdaStaticInvoker())
    return forwardToLambda(Method);
  const Stmt *Body = Function->getBody();
  if (const auto *Coroutine = dyn_cast_or_null<CoroutineBodyStmt>(Body))
    Body = Coroutine->getBody();
  if (!Body)
    return false;
  if (Method && Method->getParent()->isLambda() && Method->getOverloadedOperator() == OO_Call)
    Method->getParent()->getCaptureFields(Captures, CapturedThis);
  bindParameters(Function);

  if (const auto *Constructor = dyn_cast<CXXConstructorDecl>(Function))
    lowerInitializers(Constructor);
  if (isa<CXXDestructorDecl>(Function))
    setDynamicType(Method->getParent());
  noteWhetherCallerCatches();
  applyContract(Function);
  if (const auto *Block = dyn_cast<CompoundStmt>(Body))
    statements(Block);
  else
    statement(Body);

  at(Body->getEndLoc());
  lowerReturn(nullptr);
  if (!InLibrary && !Function->hasAttr<CUDAGlobalAttr>() && !Function->hasAttr<CUDADeviceAttr>())
    queueLocalFunctions(Body);
  return true;
}

/// Code that is not lowered may be all that calls a lambda, or a method of a local class.
void FunctionLowering::queueLocalFunctions(const Stmt *Body) {
  auto Queue = [&](const CXXMethodDecl *Method) {
    bool ForDevice = llvm::any_of(Method->specific_attrs<CUDADeviceAttr>(),
                                  [](const Attr *Each) { return !Each->isImplicit(); });
    if (Method->hasBody() && !Method->isImplicit() && !Method->isDependentContext() && !ForDevice)
      Builder.function(Method);
  };
  walk(Body, [&](const Stmt *S) {
    if (const auto *Lambda = dyn_cast<LambdaExpr>(S)) {
      if (const FunctionTemplateDecl *Generic = Lambda->getDependentCallOperator())
        for (const FunctionDecl *Instance : Generic->specializations())
          Queue(cast<CXXMethodDecl>(Instance));
      Queue(Lambda->getCallOperator());
    } else if (const auto *Declarations = dyn_cast<DeclStmt>(S)) {
      for (const Decl *Declaration : Declarations->decls())
        if (const auto *Class = dyn_cast<CXXRecordDecl>(Declaration))
          llvm::for_each(Class->methods(), Queue);
    }
  });
}

void FunctionLowering::bindParameters(const FunctionDecl *Function) {
  const auto *Method = dyn_cast<CXXMethodDecl>(Function);
  int64_t Index = Method && Method->isImplicitObjectMemberFunction() ? 1 : 0;
  for (const ParmVarDecl *Parameter : Function->parameters()) {
    Locals[Parameter] = {Operand::LocalAddress, Index++};
    if (Builder.HasErrors || Builder.HasStandIns)
      LocalsByName[Parameter->getName()] = Parameter;
  }
}

/// The function that a lambda converts to has no body until code is generated.
bool FunctionLowering::forwardToLambda(const CXXMethodDecl *Invoker) {
  if (Invoker->getParent()->isGenericLambda())
    return false;
  forward(Invoker->getParent()->getLambdaCallOperator(), unknown(), 0);
  return true;
}

void FunctionLowering::lowerInitializers(const CXXConstructorDecl *Constructor) {
  const CXXRecordDecl *Class = Constructor->getParent();
  bool TypeIsSet = Constructor->isDelegatingConstructor();
  for (const CXXCtorInitializer *Init : Constructor->inits()) {
    if (Init->isAnyMemberInitializer() && !std::exchange(TypeIsSet, true))
      setDynamicType(Class);
    fullExpression([&] {
      at(Init->getSourceLocation());
      Operand Target = parameter(0);
      if (const FieldDecl *Field = Init->getAnyMember()) {
        if (const IndirectFieldDecl *Indirect = Init->getIndirectMember())
          for (const NamedDecl *Link : Indirect->chain().drop_back())
            Target = addressOfField(Target, cast<FieldDecl>(Link));
        return initializeField(Target, Field, Init->getInit());
      }
      if (Init->isBaseInitializer()) {
        auto Offset = offsetOfBase(Class, Init->getBaseClass()->getAsCXXRecordDecl());
        Target = Offset ? Code.field(Target, *Offset) : unknown();
      }
      initialize(Target, Init->getInit()->getType(), Init->getInit());
    });
  }
  havocLostInitializers(Constructor);
  if (!TypeIsSet)
    setDynamicType(Class);
}

void FunctionLowering::destroyMembers(const CXXRecordDecl *Class) {
  if (Class->isUnion())
    return;
  SmallVector<const FieldDecl *> Fields(Class->fields());
  for (const FieldDecl *Field : llvm::reverse(Fields))
    if (Field->getType().isDestructedType() && !Field->isAnonymousStructOrUnion()) {
      at(Field->getLocation());
      destroy(addressOfField(parameter(0), Field), Field->getType());
    }
  for (const CXXBaseSpecifier &Base : llvm::reverse(Class->bases()))
    if (auto Offset = offsetOfBase(Class, Base.getType()->getAsCXXRecordDecl());
        Offset && Base.getType().isDestructedType())
      destroy(Code.field(parameter(0), *Offset), Base.getType());
}

void FunctionLowering::initializeGlobal(const VarDecl *Variable) {
  if (lostInitializer(Variable))
    Code.fill(Builder.global(Variable), unknown(), size(Variable->getType()));
  if (!Variable->getInit() || Variable->isInvalidDecl())
    return;
  fullExpression([&] {
    at(Variable->getLocation());
    initialize(Builder.global(Variable), Variable->getType(), Variable->getInit());
  });
}

void FunctionLowering::declareStatic(const VarDecl *Variable) {
  const Expr *Init = Variable->getInit();
  if (!Init || Variable->hasAttr<CUDASharedAttr>())
    return;
  if (const auto *Construct = dyn_cast<CXXConstructExpr>(Init);
      Construct && Construct->getNumArgs() == 0 && Construct->getConstructor()->isTrivial() &&
      !Variable->getType().isDestructedType())
    return;
  if (!Init->containsErrors() && !isAggregate(Variable->getType()) &&
      Init->IgnoreParenImpCasts()->isNullPointerConstant(Context, Expr::NPC_NeverValueDependent))
    return;
  Operand Storage = Builder.global(Variable);
  ir::Global Guard = Builder.module().Globals[Storage.Number];
  if (Guard.Symbol != 0)
    Guard.Symbol = Builder.intern(Builder.module().Strings[Guard.Symbol] + "#guard");
  Guard.Size = WordSize;
  Guard.Flags = ir::Global::Defined;
  Operand Done = Builder.addGlobal(Guard);
  Code.ifThen(Code.binary(ir::Operator::Equal, Code.loadWord(Done), constant(0)), [&] {
    Code.storeWord(Done, 0, constant(1));
    size_t Outer = Cleanups.size();
    initializeGlobal(Variable);
    Cleanups.resize(Outer);
    destroyAtExit(Variable);
  });
}

void FunctionLowering::declare(const VarDecl *Variable) {
  if (Builder.HasErrors || Builder.HasStandIns)
    LocalsByName[Variable->getName()] = Variable;
  at(Variable->getLocation());
  if (Variable->isStaticLocal())
    return declareStatic(Variable);
  if (!Variable->hasLocalStorage())
    return;
  QualType Type = Variable->getType();
  // Compilers build such a variable in the caller's storage, and programs rely on that.
  bool InPlace = Variable->isNRVOVariable() && isAggregate(Type);
  Operand Storage = InPlace ? Operand{Operand::ResultAddress}
                            : Code.local(Builder.intern(Variable->getName()),
                                         Type->isReferenceType() ? WordSize : size(Type));
  Locals[Variable] = Storage;
  if (Variable->isInvalidDecl())
    return havocText(Variable->getBeginLoc(), Variable->getEndLoc());

  const Expr *Init = Variable->getInit();
  if (holdsPointers(Type) && !Type->isReferenceType()) {
    if (isAggregate(Type) && (!Init || isa<CXXConstructExpr>(Init)))
      Code.fill(Storage, {Operand::Undefined}, size(Type));
    else if (!Init)
      storeScalar(Storage, {Operand::Undefined}, Type);
  }
  if (Init)
    fullExpression([&] { initialize(Storage, Type, Init); });
  Cleanups.push_back({Storage, Type, Variable, {Variable->getLocation(), ScopeEnd}});
  if (const auto *Decomposition = dyn_cast<DecompositionDecl>(Variable))
    for (const BindingDecl *Binding : Decomposition->bindings())
      if (const VarDecl *Holder = Binding->getHoldingVar())
        declare(Holder);
}

} // namespace memspace::frontend
