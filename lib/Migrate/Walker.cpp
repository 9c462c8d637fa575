// Statements, declarations and initialisation.

#include "Migrate/Walker.h"
#include "Migrate/Forwarding.h"
#include "Model/Names.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;

namespace memspace::migrate {

static constexpr StringRef SharesStorage = "its storage is shared with a pointer that stays raw";

void Walker::walk(const DeclaratorDecl *Declaration) {
  const Shape Levels = Slots.shapeOf(Declaration);
  if (const auto *Function = dyn_cast<FunctionDecl>(Declaration)) {
    noteName(Function, Function->getLocation(), /*OnlyRawValues=*/false);
    walkFunction(Function);
  } else if (const auto *Variable = dyn_cast<VarDecl>(Declaration)) {
    variable(Variable);
  } else if (const auto *Field = dyn_cast<FieldDecl>(Declaration)) {
    initialize(Levels, Field->getInClassInitializer());
  }
}

void Walker::walkFunction(const FunctionDecl *Function) {
  if (!Function->doesThisDeclarationHaveABody() || Function->isDefaulted() ||
      Function->isDependentContext() || !Walked.insert(Function).second)
    return;
  const llvm::SaveAndRestore Enter(Current, Function);
  if (const auto *Constructor = dyn_cast<CXXConstructorDecl>(Function))
    for (const CXXCtorInitializer *Initializer : Constructor->inits()) {
      const FieldDecl *Field = Initializer->getAnyMember();
      initialize(Field ? Slots.shapeOf(Field) : Shape(), Initializer->getInit());
    }
  statement(Function->getBody());
}

static const Expr *conditionOf(const Stmt *S) {
  if (const auto *If = dyn_cast<IfStmt>(S))
    return If->getCond();
  if (const auto *While = dyn_cast<WhileStmt>(S))
    return While->getCond();
  if (const auto *Do = dyn_cast<DoStmt>(S))
    return Do->getCond();
  if (const auto *For = dyn_cast<ForStmt>(S))
    return For->getCond();
  return nullptr;
}

void Walker::statement(const Stmt *S) {
  if (!S)
    return;
  if (const auto *E = dyn_cast<Expr>(S))
    return discard(E);
  if (const auto *Return = dyn_cast<ReturnStmt>(S))
    return initialize(Current ? Slots.shapeOf(Current) : Shape(), Return->getRetValue());
  if (const auto *Declarations = dyn_cast<DeclStmt>(S)) {
    for (const Decl *Declared : Declarations->decls())
      if (const auto *Variable = dyn_cast<VarDecl>(Declared))
        variable(Variable);
    return;
  }
  if (const auto *Loop = dyn_cast<CXXForRangeStmt>(S)) {
    statement(Loop->getInit());
    Slots.unify(Slots.shapeOf(Loop->getLoopVariable()), object(Loop->getRangeInit()),
                Loop->getColonLoc(), SharesStorage);
    return statement(Loop->getBody());
  }
  if (isa<AsmStmt, CoreturnStmt>(S))
    return escapeChildren(S);
  if (const auto *Region = dyn_cast<CapturedStmt>(S))
    return statement(Region->getCapturedStmt());
  for (const Stmt *Child : S->children()) {
    if (Child && Child == conditionOf(S))
      condition(cast<Expr>(Child));
    else
      statement(Child);
  }
}

// A typed pointer gives its struct a constructor. CUDA would not run it, and on the host it would
// undo what other initialisers have stored. With `{}` an aggregate is a constant of zeros, as such
// a variable is anyway. nvcc does not see that for an array of them, and __shared__ memory takes no
// initialiser.
void Walker::staticVariable(const VarDecl *Variable) {
  const Shape Fields = Slots.fieldSlots(Variable->getType());
  if (Fields.empty())
    return;
  const CXXRecordDecl *Record =
      Variable->getType()->getBaseElementTypeUnsafe()->getAsCXXRecordDecl();
  const bool TakesBraces = Record->isAggregate() && Record->hasTrivialDefaultConstructor();
  if (isDeviceVariable(Variable) &&
      (!TakesBraces || Variable->hasAttr<CUDASharedAttr>() || Variable->getType()->isArrayType()))
    return Slots.block(
        Fields, Variable->getLocation(),
        "its struct is kept in a variable on the device, where no constructor can run");
  const auto *Construction = dyn_cast_or_null<CXXConstructExpr>(Variable->getInit());
  if (!TakesBraces || !Construction || Construction->getNumArgs() != 0 ||
      isa<CXXTemporaryObjectExpr>(Construction))
    return;
  const SourceLocation Last = Variable->getEndLoc();
  const Rewrite Braces = Text.isWritten(Last) ? Text.wrap(Last, "", "{}") : Rewrite::impossible();
  for (const SlotId Id : Fields)
    Found.Requirements.push_back(
        {{Id, Text.position(Last), "a macro declares a global of its struct, which would need {}"},
         Braces});
}

void Walker::variable(const VarDecl *Variable) {
  if (isDeviceVariable(Variable) || (Variable->hasGlobalStorage() && !Variable->isStaticLocal()))
    staticVariable(Variable);
  if (!kernelArgumentArray(Variable))
    initialize(Slots.shapeOf(Variable), Variable->getInit());
  if (const auto *Bindings = dyn_cast<DecompositionDecl>(Variable))
    for (const BindingDecl *Binding : Bindings->bindings())
      if (Binding->getBinding())
        escape(Binding->getBinding(), "a structured binding");
}

/// Whether Array is only ever handed to the CUDA runtime, which reads through its elements.
static bool goesOnlyToRuntime(const VarDecl *Array, const Stmt *S, bool IsHandedOver = false) {
  if (const auto *Reference = dyn_cast<DeclRefExpr>(S))
    return IsHandedOver || Reference->getDecl() != Array;
  if (const auto *Call = dyn_cast<CallExpr>(S)) {
    const FunctionDecl *Callee = Call->getDirectCallee();
    IsHandedOver = Callee && rolesOf(Call).IsGpuCall;
  } else if (const auto *Assignment = dyn_cast<BinaryOperator>(S)) {
    const auto *Field = dyn_cast<MemberExpr>(Assignment->getLHS());
    IsHandedOver =
        Field && model::hasRole("launch-arguments", Field->getMemberDecl()->getNameAsString());
  } else if (!isa<CastExpr, ParenExpr>(S)) {
    IsHandedOver = false;
  }
  return llvm::all_of(S->children(), [&](const Stmt *Child) {
    return !Child || goesOnlyToRuntime(Array, Child, IsHandedOver);
  });
}

// In `void *args[] = {&d, &n}` a typed pointer has the bytes that the kernel expects.
bool Walker::kernelArgumentArray(const VarDecl *Variable) {
  const ArrayType *Array = Context.getAsArrayType(Variable->getType());
  if (!Array || !Array->getElementType()->isVoidPointerType() || !Current || !Variable->getInit())
    return false;
  const auto *List = dyn_cast<InitListExpr>(skipWrappers(Variable->getInit()));
  if (!List || !goesOnlyToRuntime(Variable, Current->getBody()))
    return false;
  Slots.block(Slots.shapeOf(Variable), Variable->getLocation(), "it lists a kernel's arguments");
  for (const Expr *Element : List->inits()) {
    Rewrite Unused;
    const Value Address = pointer(withoutCasts(Element, Unused));
    Slots.block(belowOutermost(Address.Target), Element->getExprLoc(),
                "it is reached through a kernel's raw parameter");
    consume(Address, Element, "a kernel's raw parameter is given it", OnDevice);
  }
  return true;
}

void Walker::lambda(const LambdaExpr *Lambda) {
  // A captured variable is still itself inside the body.
  for (const LambdaCapture &Capture : Lambda->explicit_captures()) {
    Seen.insert(Capture.getLocation());
    if (Lambda->isInitCapture(&Capture))
      variable(cast<VarDecl>(Capture.getCapturedVar()));
  }
  walkFunction(Lambda->getCallOperator());
  if (const FunctionTemplateDecl *Generic = Lambda->getDependentCallOperator())
    for (const FunctionDecl *Instance : Generic->specializations())
      walkFunction(Instance);
}

void Walker::initialize(ShapeRef Target, const Expr *E) {
  if (!E)
    return;
  E = skipWrappers(E);
  if (const auto *List = dyn_cast<InitListExpr>(E))
    return initializeFromList(Target, List);
  if (const auto *Temporary = dyn_cast<MaterializeTemporaryExpr>(E))
    return initialize(Target, Temporary->getSubExpr());
  if (isa<ImplicitValueInitExpr, CXXDefaultInitExpr>(E))
    return;
  if (isPointerValue(E))
    return void(store(Target, pointer(E), E));
  Slots.unify(Target, object(E), E->getExprLoc(), SharesStorage);
}

void Walker::initializeFromList(ShapeRef Target, const InitListExpr *List) {
  const RecordDecl *Record = List->getType()->getAsRecordDecl();
  if (!Record || isContainer(List->getType()) || List->isTransparent()) {
    for (const Expr *Element : List->inits())
      initialize(Target, Element);
    return;
  }
  const auto *Class = dyn_cast<CXXRecordDecl>(Record);
  SmallVector<const FieldDecl *> Fields(Class ? Class->getNumBases() : 0, nullptr);
  for (const FieldDecl *Field : Record->fields())
    if (!Field->isUnnamedBitField() && !Record->isUnion())
      Fields.push_back(Field);
  Fields.resize(List->getNumInits());
  for (const auto [Field, Element] : llvm::zip(Fields, List->inits()))
    initialize(Field ? Slots.shapeOf(Field) : Shape(), Element);
}

static bool namesGenericParameter(const Stmt *E) {
  if (const auto *Name = dyn_cast<DeclRefExpr>(E))
    return isa<ParmVarDecl>(Name->getDecl()) && Name->getType()->isPointerType() &&
           isWhollyDeduced(cast<ParmVarDecl>(Name->getDecl()));
  return llvm::any_of(E->children(), [](const Stmt *S) { return S && namesGenericParameter(S); });
}

Use &Walker::store(ShapeRef Target, const Value &V, const Expr *E) {
  Slots.unify(belowOutermost(Target), V.Target, E->getExprLoc(), SharesStorage);
  const SlotId Sink = outermost(Target);
  const bool IsOnDevice = sideOf(Current) == Side::Device;
  if (Sink == NoSlot || (V.Sources.empty() && V.KeepTyped.isEmpty() && !V.Other))
    return consume(V, E,
                   IsOnDevice ? "device code keeps its raw pointers"
                              : "it is stored in a pointer whose type cannot be rewritten",
                   IsOnDevice ? OnDevice : Opaque);
  Use &Added = Found.Uses.emplace_back();
  Added.Sources = V.Sources;
  Added.At = Text.position(E->getBeginLoc());
  Added.Sink = Sink;
  Added.KeepTyped = V.KeepTyped;
  Added.Other = V.Other;
  if (sideOf(Current) == Side::Host && !namesGenericParameter(E))
    Added.Whole = Text.span(E->getSourceRange());
  return Added;
}

} // namespace memspace::migrate
