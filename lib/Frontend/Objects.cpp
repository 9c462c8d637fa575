// The beginning and end of objects: initialisers, constructors and destructors.

#include "Frontend/FunctionLowering.h"
#include "Frontend/Recovery/StandIns.h"
#include "Frontend/Walk.h"
#include "IR/Limits.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;

namespace memspace::frontend {

static int64_t scalarSize(const ASTContext &Context, QualType Type) {
  // A pointer to a method is kept as the method's address.
  if (Type->isReferenceType() || Type->isMemberPointerType())
    return WordSize;
  return std::max<int64_t>(sizeOf(Context, Type), 1);
}

Operand FunctionLowering::loadScalar(Operand Address, QualType Type, ir::StringId Text) {
  return Code.load(Address, scalarSize(Context, Type), accessFlags(Context, Type), Text);
}

void FunctionLowering::storeScalar(Operand Address, Operand Value, QualType Type,
                                   ir::StringId Text) {
  Code.store(Address, Value, scalarSize(Context, Type), accessFlags(Context, Type), Text);
}

/// That is what the engine makes of a load at an unknown index.
Operand FunctionLowering::weakened(Operand Pointer) {
  Operand Cell = Code.local(0, WordSize);
  Code.storeWord(Cell, 0, Pointer);
  return Code.loadWord(Code.index(Cell, intrinsic(ir::Intrinsic::Doubt), WordSize));
}

void FunctionLowering::initialize(Operand Address, QualType Type, const Expr *Initializer) {
  if (Type.isNull() || Initializer->getType().isNull()) {
    havocMentioned(Initializer, Initializer->containsErrors());
    return Code.fill(Address, unknown(), size(Type));
  }
  if (!isAggregate(Type)) {
    const llvm::SaveAndRestore Binding(BindsReference, BindsReference || Type->isReferenceType());
    Operand Value = Type->isReferenceType() ? address(Initializer) : value(Initializer);
    return storeScalar(Address, Value, Type);
  }
  if (Initializer->containsErrors()) {
    lowerBroken(Initializer);
    return Code.fill(Address, unknown(), size(Type));
  }
  initializeAggregate(Address, Initializer);
}

void FunctionLowering::initializeField(Operand Object, const FieldDecl *Field,
                                       const Expr *Initializer) {
  Operand Address = addressOfField(Object, Field);
  if (Field->isBitField())
    Code.store(Address, value(Initializer), 1,
               sharesItsByte(Field) ? ir::Instruction::Untracked : 0);
  else
    initialize(Address, Field->getType(), Initializer);
}

/// The expression that gives E its value, if E only wraps it.
static const Expr *wrapped(const Expr *E) {
  if (const auto *Bind = dyn_cast<CXXBindTemporaryExpr>(E))
    return Bind->getSubExpr();
  if (const auto *Literal = dyn_cast<CompoundLiteralExpr>(E))
    return Literal->getInitializer();
  if (const auto *Cast = dyn_cast<CastExpr>(E); Cast && Cast->path_empty())
    return Cast->getSubExpr();
  if (const auto *List = dyn_cast<InitListExpr>(E); List && List->isTransparent())
    return List->getInit(0);
  if (const auto *Construct = dyn_cast<CXXConstructExpr>(E); Construct && Construct->isElidable())
    if (const auto *Temporary =
            dyn_cast<MaterializeTemporaryExpr>(Construct->getArg(0)->IgnoreParenImpCasts()))
      return Temporary->getSubExpr();
  return standsFor(E);
}

void FunctionLowering::initializeAggregate(Operand Address, const Expr *E) {
  Nesting Level(*this);
  E = E->IgnoreParens();
  QualType Type = E->getType();
  if (Level.tooDeep()) {
    havocMentioned(E);
    return Code.fill(Address, unknown(), size(Type));
  }
  if (const Expr *Inner = wrapped(E)) {
    initializeAggregate(Address, Inner);
    if (isa<BuiltinBitCastExpr>(E))
      noteAdoption(Address, Type, Inner);
  } else if (isa<StringLiteral>(E)) {
    Code.fill(Address, unknown(), size(Type));
  } else if (E->isGLValue() || isa<MemberExpr>(E)) {
    Operand Source = address(E);
    Code.copy(Address, Source, size(Type), pointerText(E, Source));
  } else if (const auto *Construct = dyn_cast<CXXConstructExpr>(E)) {
    construct(Address, Construct);
  } else if (const auto *Call = dyn_cast<CallExpr>(E)) {
    // The callee may turn out not to be followed.
    Code.fill(Address, unknown(), size(Type));
    lowerCall(Call, Address);
  } else if (const auto *List = dyn_cast<InitListExpr>(E)) {
    initializeFromList(Address, Type, List->inits(), List->getArrayFiller(),
                       List->getInitializedFieldInUnion());
  } else if (const auto *List = dyn_cast<CXXParenListInitExpr>(E)) {
    initializeFromList(Address, Type, List->getInitExprs(), List->getArrayFiller(),
                       List->getInitializedFieldInUnion());
  } else if (const auto *Lambda = dyn_cast<LambdaExpr>(E)) {
    for (auto [Field, Init] :
         llvm::zip(Lambda->getLambdaClass()->fields(), Lambda->capture_inits()))
      if (Init)
        initializeField(Address, Field, Init);
  } else if (const auto *List = dyn_cast<CXXStdInitializerListExpr>(E)) {
    const auto *Array = Context.getAsConstantArrayType(List->getSubExpr()->getType());
    Code.storeWord(Address, 0, address(List->getSubExpr()));
    Code.storeWord(Address, WordSize,
                   Array ? constant(Array->getSize().getSExtValue()) : unknown());
  } else if (const auto *Choice = dyn_cast<AbstractConditionalOperator>(E)) {
    choose(Choice, [&](const Expr *Arm) { initializeAggregate(Address, Arm); });
  } else if (const auto *Binary = dyn_cast<BinaryOperator>(E); Binary && Binary->isCommaOp()) {
    evaluate(Binary->getLHS());
    initializeAggregate(Address, Binary->getRHS());
  } else if (Binary && Binary->isAssignmentOp()) {
    Code.copy(Address, assign(Binary).first, size(Type));
  } else if (const auto *Statements = dyn_cast<StmtExpr>(E)) {
    statementValue(Statements, Address);
  } else if (const auto *Loop = dyn_cast<ArrayInitLoopExpr>(E)) {
    Operand Source = address(Loop->getCommonExpr()->getSourceExpr());
    QualType Element = Loop->getSubExpr()->getType();
    if (Element.isTriviallyCopyableType(Context) || size(Element) == 0)
      return Code.copy(Address, Source, size(Type));
    OpaqueValues[Loop->getCommonExpr()] = Source;
    Code.forEach(Address, Code.field(Address, size(Type)), size(Element), [&](Operand Slot) {
      Operand Offset = Code.binary(ir::Operator::Subtract, Slot, Address);
      llvm::SaveAndRestore Index(
          ArrayInitIndex, Code.binary(ir::Operator::Divide, Offset, constant(size(Element))));
      fullExpression([&] { initialize(Slot, Element, Loop->getSubExpr()); });
    });
  } else if (const auto *Inherited = dyn_cast<CXXInheritedCtorInitExpr>(E); Inherited && Current) {
    SmallVector<Operand> Arguments{Address};
    for (unsigned I = 0; I < Current->getNumParams(); ++I)
      Arguments.push_back(parameter(I + 1));
    callDirect(Inherited->getConstructor(), Arguments);
  } else if (const auto *Throw = dyn_cast<CXXThrowExpr>(E)) {
    lowerThrow(Throw);
  } else if (const auto *Pause = dyn_cast<CoroutineSuspendExpr>(E)) {
    suspend(Pause);
    Code.fill(Address, unknown(), size(Type));
  } else {
    bool Zero = isa<ImplicitValueInitExpr, CXXScalarValueInitExpr>(E);
    Code.fill(Address, Zero ? constant(0) : unknown(), size(Type));
  }
}

void FunctionLowering::initializeArray(Operand Address, const ConstantArrayType *Array,
                                       ArrayRef<Expr *> Elements, const Expr *Filler) {
  QualType Element = Array->getElementType();
  int64_t Stride = size(Element), Total = Stride * Array->getSize().getSExtValue();
  bool IsData = Elements.size() > limits::TrackedTable * (holdsPointers(Element) ? 16 : 1);
  if (IsData || (Elements.size() == 1 && isa<StringLiteral>(Elements[0]->IgnoreParens())))
    return Code.fill(Address, unknown(), Total);
  int64_t Offset = 0;
  for (const Expr *Init : Elements) {
    uint32_t Mark = Code.registerMark();
    initialize(Code.field(Address, Offset), Element, Init);
    Code.releaseRegisters(Mark);
    Offset += Stride;
  }
  if (Offset >= Total)
    return;
  Operand Rest = Code.field(Address, Offset);
  Code.fill(Rest, constant(0), Total - Offset);
  if (Filler && !isa<ImplicitValueInitExpr>(Filler))
    Code.forEach(Rest, Code.field(Address, Total), Stride,
                 [&](Operand Slot) { fullExpression([&] { initialize(Slot, Element, Filler); }); });
}

void FunctionLowering::initializeFromList(Operand Address, QualType Type, ArrayRef<Expr *> Elements,
                                          const Expr *Filler, const FieldDecl *UnionMember) {
  if (const ConstantArrayType *Array = Context.getAsConstantArrayType(Type))
    return initializeArray(Address, Array, Elements, Filler);
  const RecordDecl *Record = Type->getAsRecordDecl();
  if (!hasLayout(Record))
    return;
  if (Record->isUnion())
    Code.fill(Address, constant(0), size(Type));
  if (const auto *Class = dyn_cast<CXXRecordDecl>(Record))
    for (const CXXBaseSpecifier &Base : Class->bases())
      if (auto Offset = offsetOfBase(Class, Base.getType()->getAsCXXRecordDecl());
          Offset && !Elements.empty()) {
        initialize(Code.field(Address, *Offset), Base.getType(), Elements.front());
        Elements = Elements.drop_front();
      }
  for (const FieldDecl *Field : Record->fields()) {
    if (Elements.empty() || (Record->isUnion() && Field != UnionMember) ||
        (Field->isBitField() && !Field->getIdentifier()))
      continue;
    const Expr *Init = Elements.front();
    Elements = Elements.drop_front();
    llvm::SaveAndRestore This(ObjectBeingInitialized,
                              isa<CXXDefaultInitExpr>(Init) ? Address : ObjectBeingInitialized);
    initializeField(Address, Field, Init);
  }
}

void FunctionLowering::construct(Operand Address, const CXXConstructExpr *Construct) {
  QualType Type = Construct->getType();
  const CXXConstructorDecl *Constructor = Construct->getConstructor();
  // An empty class may share its address with a member.
  if (Constructor->getParent()->isEmpty() && Constructor->isTrivial()) {
    for (const Expr *Argument : Construct->arguments())
      evaluate(Argument);
    return;
  }
  if (Construct->requiresZeroInitialization() && !Constructor->getParent()->isEmpty())
    Code.fill(Address, constant(0), size(Type));
  if (Constructor->isTrivial() && Construct->getNumArgs() == 0)
    return;
  if (!Type->isArrayType())
    return constructOne(Address, Construct);
  if (int64_t Stride = size(Context.getBaseElementType(Type)); Stride != 0 && size(Type) != 0)
    Code.forEach(Address, Code.field(Address, size(Type)), Stride,
                 [&](Operand Slot) { fullExpression([&] { constructOne(Slot, Construct); }); });
}

void FunctionLowering::constructOne(Operand Address, const CXXConstructExpr *Construct) {
  const CXXConstructorDecl *Constructor = Construct->getConstructor();
  QualType Type = Context.getBaseElementType(Construct->getType());
  if (Constructor->isCopyOrMoveConstructor() &&
      (Constructor->isTrivial() ||
       (Constructor->isDefaulted() && Constructor->getParent()->isUnion()))) {
    Operand Source = address(Construct->getArg(0));
    if (!Constructor->getParent()->hasTrivialDestructor())
      at(Construct->getLocation());
    spellImplicitCopy(Address, Source, Constructor);
    return Code.copy(Address, Source, size(Type), pointerText(Construct->getArg(0), Source));
  }
  if (Builder.HasStandIns && isStandInSupport(Constructor))
    return constructStandIn(Address, Construct);
  CallSite Site;
  Site.Arguments.push_back(Address);
  ir::Argument &Object = Site.Details.Arguments.emplace_back();
  Object.Flags = ir::Argument::Address | ir::Argument::Reference | ir::Argument::PointsToRecord;
  Object.PointeeSize = size(Type);
  addArguments(Site, {Construct->getArgs(), Construct->getNumArgs()}, Constructor);
  at(Construct->getLocation());
  if (Constructor->isCopyOrMoveConstructor())
    spellImplicitCopy(Address, Site.Arguments[1], Constructor);
  catching(Constructor, [&] {
    return Code.call(ir::Opcode::Call, Builder.function(Constructor, InLibrary), unknown(),
                     Site.Arguments, std::move(Site.Details));
  });
}

void FunctionLowering::destroy(Operand Address, QualType Type) {
  if (Type.isNull() || Type->isDependentType() || size(Type) == 0)
    return;
  const CXXRecordDecl *Class = Type->getBaseElementTypeUnsafe()->getAsCXXRecordDecl();
  if (!hasLayout(Class) || Class->hasTrivialDestructor() || !Class->getDestructor())
    return;
  auto DestroyOne = [&](Operand Object) { callDirect(Class->getDestructor(), Object); };
  if (Type->isArrayType())
    Code.forEach(Address, Code.field(Address, size(Type)), size(Context.getBaseElementType(Type)),
                 DestroyOne);
  else
    DestroyOne(Address);
}

} // namespace memspace::frontend
