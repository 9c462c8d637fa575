// Calls of stand-ins, which keep their names so that models apply, and the operators on their
// types.

#include "Frontend/FunctionLowering.h"
#include "Frontend/Recovery/StandIns.h"
#include "Frontend/Spelling.h"
#include "Frontend/Walk.h"
#include "Model/Names.h"

using namespace clang;

namespace memspace::frontend {

using ir::Argument;
using ir::Function;

/// The conversion to the class in which a stand-in takes its argument, if E is one.
static const CXXConstructExpr *asWrapper(const Expr *E) {
  const auto *Construct = dyn_cast<CXXConstructExpr>(E->IgnoreImplicit());
  return Construct && isOneOf(className(Construct->getType()), {"__argument", "__element"}) &&
                 isStandInSupport(Construct->getConstructor())
             ? Construct
             : nullptr;
}

/// The argument as it was written, or the wrapper of a braced list.
static const Expr *asWritten(const Expr *E) {
  for (const CXXConstructExpr *Wrapper;
       (Wrapper = asWrapper(E)) && !Wrapper->isListInitialization() && Wrapper->getNumArgs() != 0;)
    E = Wrapper->getArg(0);
  const auto *Temporary = dyn_cast<MaterializeTemporaryExpr>(E);
  return Temporary ? Temporary->getSubExpr() : E;
}

static SmallVector<const Expr *> writtenArguments(ArrayRef<const Expr *> Arguments) {
  SmallVector<const Expr *> Written;
  for (const Expr *Each : Arguments)
    if (!isa<CXXDefaultArgExpr>(Each))
      Written.push_back(asWritten(Each));
  return Written;
}

/// Scalars and stand-ins are passed by value, and a braced list as an array of such values.
void FunctionLowering::addStandInArgument(StandInSite &Site, const Expr *Passed) {
  QualType Type = Passed->getType();
  Operand Value;
  Argument Description;
  if (const CXXConstructExpr *List = asWrapper(Passed)) {
    StandInSite Elements;
    for (const Expr *Each : writtenArguments({List->getArgs(), List->getNumArgs()}))
      addStandInArgument(Elements, Each);
    Value = Code.local(0, static_cast<int64_t>(Elements.Arguments.size()) * WordSize);
    for (auto [Index, Element] : llvm::enumerate(Elements.Arguments))
      Code.storeWord(Value, static_cast<int64_t>(Index) * WordSize, Element);
    Description.Flags = Argument::Address | Argument::ReadOnly | Argument::HoldsPointers;
  } else if (isStandIn(Type) || (Passed->isGLValue() && Type->isScalarType())) {
    Operand Address = evaluate(Passed);
    // A loop's counter is an index that the callee reads.
    if (Passed->isLValue() && !Type.isConstQualified() && !isa<CallExpr>(Passed) &&
        !llvm::is_contained(Counters, variableOf(Passed->IgnoreParens())))
      Site.Writable.emplace_back(Address, Type);
    if (isStandIn(Type)) {
      Value = Code.loadWord(Address);
      Description.Flags = Argument::StandIn;
      Description.Text = InLibrary ? 0 : Builder.intern(spell(Context, Passed));
    } else {
      Value = read(Passed, Address);
      Description = describe(converted(Passed, Type.getUnqualifiedType(), CK_LValueToRValue));
    }
  } else if (Site.TakesValues && Passed->isGLValue() && Type->isRecordType()) {
    Value = Code.local(0, size(Type));
    Code.copy(Value, address(Passed), size(Type), 0);
    Description = describe(converted(Passed, Type.getUnqualifiedType(), CK_LValueToRValue));
  } else {
    Value = evaluate(Passed);
    Description =
        describe(Type->isArrayType()
                     ? converted(Passed, Context.getArrayDecayedType(Type), CK_ArrayToPointerDecay)
                     : Passed);
  }
  Site.Arguments.push_back(Value);
  Site.Details.Arguments.push_back(Description);
}

const Expr *FunctionLowering::converted(const Expr *E, QualType Type, CastKind Kind) const {
  return ImplicitCastExpr::Create(Context, Type, Kind, const_cast<Expr *>(E), nullptr, VK_PRValue,
                                  {});
}

/// The library may call back what the user's class overrides, so all of the object may change.
void FunctionLowering::addStandInObject(StandInSite &Site, Operand Address, QualType Type) {
  Site.Arguments.push_back(Address);
  Argument &Object = Site.Details.Arguments.emplace_back();
  Object.Flags = Argument::Address | Argument::Reference | Argument::PointsToRecord |
                 Argument::ReadOnly | Argument::HoldsPointers;
  Object.PointeeSize = size(Type);
  Site.Flags |= Function::Method;
  if (!Type.isConstQualified())
    Site.Writable.emplace_back(Address, Type);
}

Operand FunctionLowering::callStandIn(StandInSite &Site, const Twine &Name, uint8_t Flags) {
  const std::string Text = Name.str();
  Site.Callee = Builder.standIn(Text, Site.TemplateArguments, Site.Flags, Site.Details.Arguments);
  Operand Value =
      Code.call(ir::Opcode::Call, Site.Callee, unknown(), Site.Arguments, Site.Details, Flags);
  // A function would be given `&p` where a macro is written `TO_DEVICE(p, n)`.
  const bool MayAssign = looksLikeMacro(Text) && !model::hasRole("reading-macro", Text);
  if ((Site.Flags & Function::ThirdParty) != 0)
    for (auto [Address, Type] : Site.Writable)
      intrinsic(ir::Intrinsic::MayWrite, {Site.Callee, Address, constant(size(Type)),
                                          constant(MayAssign && Type->isPointerType())});
  return Value;
}

Operand FunctionLowering::standInResult(Operand Value) {
  Operand Storage = Code.local(0, WordSize);
  Code.storeWord(Storage, 0, Value);
  // It may be the last owner of a tensor's memory.
  if (!BindsReference)
    Temporaries.push_back({Storage, Context.VoidPtrTy});
  return Storage;
}

/// A field is read by a call of its name, which does not touch the GPU.
Operand FunctionLowering::addressOfStandInField(const MemberExpr *Member) {
  const Expr *Object = Member->getBase();
  StandInSite Site;
  Site.Flags = Function::Shareable;
  addStandInObject(Site, evaluate(Object),
                   Member->isArrow() ? Object->getType()->getPointeeType() : Object->getType());
  Code.load(Site.Arguments[0], 1, ir::Instruction::Untracked,
            pointerText(Member, Site.Arguments[0]));
  at(Member->getExprLoc());
  return standInResult(
      callStandIn(Site, receiverName(Object) + "::" + Member->getMemberDecl()->getName()));
}

void FunctionLowering::constructStandIn(Operand Address, const CXXConstructExpr *Construct) {
  SmallVector<const Expr *> Arguments =
      writtenArguments({Construct->getArgs(), Construct->getNumArgs()});
  QualType Type = Context.getBaseElementType(Construct->getType());
  const bool IsWritten = Construct->getParenOrBraceRange().isValid();
  // Most such types that are given one value are numbers or handles.
  if (Arguments.size() == 1 && (isStandIn(Arguments[0]->getType()) || !IsWritten) &&
      (!IsWritten || Context.hasSameUnqualifiedType(Type, Arguments[0]->getType())))
    return Code.storeWord(Address, 0, keptInStandIn(Arguments[0]));
  Code.storeWord(Address, 0, intrinsic(ir::Intrinsic::Doubt));
  if (!isStandIn(Type) || InLibrary)
    return;
  StandInSite Site;
  Site.Flags =
      Function::Constructor | (Arguments.empty() ? Function::Shareable : Function::ThirdParty);
  addStandInObject(Site, Address, Type.withConst());
  for (const Expr *Each : Arguments)
    addStandInArgument(Site, Each);
  StringRef Class = standInClass(Type);
  at(Construct->getLocation());
  callStandIn(Site, Class + "::" + Class.substr(Class.rfind(':') + 1));
}

/// A variable that nothing names again is there for its destructor, which may wait for the GPU.
/// The models say all that the objects of their libraries do.
void FunctionLowering::destroyGuard(Operand Address, const VarDecl *Variable) {
  const QualType Type = Variable->getType();
  if (Variable->isReferenced() || !Variable->hasInit() || standInClass(Type).empty())
    return;
  const std::string Class = receiverName(Variable->getInit());
  if (model::hasRole("object-function", Class))
    return;
  StandInSite Site;
  addStandInObject(Site, Address, Type.withConst());
  at(Variable->getLocation());
  callStandIn(Site, Class + "::~" + Class.substr(Class.rfind(':') + 1));
}

/// The word for a value. The real type may be a smart pointer, so no block leaks from it.
Operand FunctionLowering::keptInStandIn(const Expr *Source) {
  Operand Value = wordOf(Source);
  if (!isStandIn(Source->getType()))
    intrinsic(ir::Intrinsic::Scramble, Value);
  return Value;
}

Operand FunctionLowering::wordOf(const Expr *E) {
  if (isStandIn(E->getType()))
    return Code.loadWord(evaluate(E));
  if (!E->getType()->isRecordType())
    return value(E);
  intrinsic(ir::Intrinsic::Scramble, evaluate(E));
  return intrinsic(ir::Intrinsic::Doubt);
}

Operand FunctionLowering::convertStandIn(const CXXMemberCallExpr *Call) {
  Operand Object = evaluate(Call->getImplicitObjectArgument());
  QualType Type = Call->getType();
  if (Call->isGLValue() && isStandIn(Type))
    return Object;
  Operand Word = Code.loadWord(Object);
  if (Call->isPRValue() && Type->isBooleanType())
    return Code.binary(ir::Operator::NotEqual, Word, constant(0));
  if (Call->isPRValue() && (Type->isIntegralOrEnumerationType() || Type->isPointerType()))
    return Word;
  intrinsic(ir::Intrinsic::Scramble, Word);
  return Type->isFloatingType() && Call->isPRValue() ? unknown() : intrinsic(ir::Intrinsic::Doubt);
}

Operand FunctionLowering::standInArithmetic(BinaryOperatorKind Kind, const Expr *Left,
                                            const Expr *Right) {
  const auto TypeOf = [&](const Expr *E) {
    QualType Type = E->getType();
    return Type->isArrayType()    ? Context.getArrayDecayedType(Type)
           : Type->isRecordType() ? Context.LongTy
                                  : Type;
  };
  const bool Assigns = BinaryOperator::isCompoundAssignmentOp(Kind);
  const bool IsWord = isStandIn(Left->getType());
  if (Kind == BO_Shr && Right->isLValue() && !Right->getType().isConstQualified()) { // `in >> n`
    evaluate(Left);
    Code.fill(address(Right), unknown(), size(Right->getType()));
    return intrinsic(ir::Intrinsic::Doubt);
  }
  if (!Assigns || (!IsWord && isAggregate(Left->getType()))) {
    Operand First = wordOf(Left), Second = wordOf(Right);
    return Kind == BO_Shl || Assigns ? intrinsic(ir::Intrinsic::Doubt)
                                     : arithmetic(Kind, First, TypeOf(Left), Second, TypeOf(Right));
  }
  Operand Second = wordOf(Right), Target = evaluate(Left);
  Operand Value = arithmetic(BinaryOperator::getOpForCompoundAssignment(Kind),
                             IsWord ? Code.loadWord(Target) : read(Left, Target), TypeOf(Left),
                             Second, TypeOf(Right));
  IsWord ? Code.storeWord(Target, 0, Value) : write(Left, Target, Value);
  return Value;
}

Operand FunctionLowering::lowerStandInOperator(const CallExpr *Call) {
  const OverloadedOperatorKind Sign = Call->getDirectCallee()->getOverloadedOperator();
  SmallVector<const Expr *> Arguments = writtenArguments({Call->getArgs(), Call->getNumArgs()});
  if (const auto *Named = dyn_cast<CXXMemberCallExpr>(Call))
    Arguments.insert(Arguments.begin(), Named->getImplicitObjectArgument());
  const Expr *First = Arguments.front();
  const bool IsUnary = Arguments.size() == 1;
  if (Sign == OO_Equal) {
    Operand Value = keptInStandIn(Arguments[1]), Target = evaluate(First);
    Code.storeWord(Target, 0, Value);
    return Target;
  }
  if (Sign == OO_Arrow)
    return Code.loadWord(evaluate(First));
  if (Sign == OO_PlusPlus || Sign == OO_MinusMinus) {
    Operand Target = evaluate(First), Before = Code.loadWord(Target);
    Code.storeWord(Target, 0,
                   Code.binary(ir::Operator::Add, Before, constant(Sign == OO_PlusPlus ? 1 : -1)));
    return IsUnary ? Target : standInResult(Before);
  }
  if (Sign == OO_Amp && IsUnary) {
    // A field or an element has no storage of its own here.
    const Expr *Whole = First->IgnoreParenImpCasts();
    for (const CXXOperatorCallExpr *Element; (Element = dyn_cast<CXXOperatorCallExpr>(Whole)) &&
                                             Element->getOperator() == OO_Subscript &&
                                             isStandInSupport(Element->getDirectCallee());) {
      evaluate(asWritten(Element->getArg(1)));
      Whole = Element->getArg(0)->IgnoreParenImpCasts();
    }
    Operand Address = evaluate(Whole);
    if (Whole != First->IgnoreParenImpCasts())
      intrinsic(ir::Intrinsic::Scramble, Address);
    return standInResult(
        variableOf(First->IgnoreParenImpCasts()) ? Address : intrinsic(ir::Intrinsic::Doubt));
  }
  if (!IsUnary && Sign != OO_Call && Sign != OO_Subscript) {
    Operand Value =
        standInArithmetic(BinaryOperator::getOverloadedOpcode(Sign), First, Arguments[1]);
    return Call->isGLValue() ? standInResult(Value) : Value;
  }
  StandInSite Site;
  Site.Flags = Sign == OO_Call ? Function::ThirdParty : Function::Shareable;
  addStandInObject(Site, evaluate(First), First->getType());
  Site.Details.Arguments[0].Text = InLibrary ? 0 : Builder.intern(spell(Context, First));
  for (const Expr *Each : llvm::drop_begin(Arguments))
    addStandInArgument(Site, Each);
  at(Call->getBeginLoc());
  Operand Value =
      callStandIn(Site, receiverName(First) + "::" + Call->getDirectCallee()->getNameAsString());
  return Call->isGLValue() ? standInResult(Value) : Value;
}

/// A dispatch macro runs its lambda at once.
static const CXXMethodDecl *bodyToRun(const Expr *Passed) {
  const auto *Lambda =
      dyn_cast<LambdaExpr>(Passed->IgnoreImplicit()->IgnoreParens()->IgnoreImplicit());
  return Lambda && Lambda->getCallOperator()->getNumParams() == 0 && !Lambda->isGenericLambda()
             ? Lambda->getCallOperator()
             : nullptr;
}

/// `LOG(FATAL)` in `LOG(FATAL) << "text"`.
static const Expr *firstCallOf(const Expr *Whole) {
  while (true) {
    Whole = Whole->IgnoreImplicit();
    const auto *Shift = dyn_cast<CXXOperatorCallExpr>(Whole);
    if (!Shift || Shift->getOperator() != OO_LessLess)
      return Whole;
    Whole = Shift->getArg(0);
  }
}

Operand FunctionLowering::lowerStandInCall(const CallExpr *Call) {
  const FunctionDecl *Callee = Call->getDirectCallee();
  if (isStandInSupport(Callee))
    return isa<CXXConversionDecl>(Callee) ? convertStandIn(cast<CXXMemberCallExpr>(Call))
                                          : lowerStandInOperator(Call);
  std::string Name = standInName(Callee).str();
  if (looksLikeMacro(Name) && Call->getNumArgs() != 0 && !isa<CXXDefaultArgExpr>(Call->getArg(0)) &&
      lowerAssertion(Name, asWritten(Call->getArg(0))))
    return Call->isGLValue() ? standInResult(unknown()) : unknown();
  StandInSite Site;
  Site.TemplateArguments = templateArgumentsOf(Callee);
  const auto *Member = dyn_cast<MemberExpr>(Call->getCallee()->IgnoreParenImpCasts());
  if (Member) {
    const Expr *Object = Member->getBase();
    Name = receiverName(Object) + "::" + Name;
    addStandInObject(Site, evaluate(Object),
                     Member->isArrow() ? Object->getType()->getPointeeType() : Object->getType());
  } else if (const auto *Method = dyn_cast_or_null<CXXMethodDecl>(Current);
             Method && Method->isImplicitObjectMemberFunction() && !looksLikeMacro(Name)) {
    // It may be a method of the base.
    QualType Self = Method->getFunctionObjectParameterType();
    StringRef Base = standInClass(Self), Scope = StringRef(Name).rsplit("::").first;
    if (!Base.empty() && (Scope == Name || Base.ends_with(Scope) || isa<CXXMethodDecl>(Callee)))
      Site.Writable.emplace_back(parameter(0), Self);
  }
  for (const Expr *Each : writtenArguments({Call->getArgs(), Call->getNumArgs()}))
    if (const CXXMethodDecl *Body = looksLikeMacro(Name) ? bodyToRun(Each) : nullptr) {
      callDirect(Body, evaluate(Each));
    } else {
      addStandInArgument(Site, Each);
      passCallback(Each);
    }
  describeCallee(Site, Call->getCallee(), Callee);
  at(Member ? Member->getExprLoc() : Call->getBeginLoc());
  const bool IsStatement = Statement && Call == Statement->IgnoreImplicit();
  Operand Value = callStandIn(Site, Name, IsStatement ? ir::Instruction::Discarded : 0);
  if (Statement && Call == firstCallOf(Statement))
    mayExit(Call, Site, looksLikeMacro(Name));
  return Call->isGLValue() ? standInResult(Value) : Value;
}

Operand FunctionLowering::addStandInKernel(CallSite &Launch, const CallExpr *Call) {
  StandInSite Site;
  Site.TakesValues = true;
  for (const Expr *Each : writtenArguments({Call->getArgs(), Call->getNumArgs()}))
    addStandInArgument(Site, Each);
  Launch = Site;
  return Builder.standIn(standInName(Call->getDirectCallee()), "", Function::Kernel,
                         Site.Details.Arguments);
}

/// The call may throw or exit: if it is a macro whose check has failed, or if it stands where such
/// calls do. That the path goes on is then a doubtful choice, which hides what follows from it.
void FunctionLowering::mayExit(const CallExpr *Call, const StandInSite &Site, bool IsMacro) {
  const auto Exit = [&] { intrinsic(ir::Intrinsic::MayExit, Site.Callee); };
  const Expr *Checked = IsMacro && !Site.Arguments.empty() ? asWritten(Call->getArg(0)) : nullptr;
  if (Checked && statusFlag(Checked) != 0)
    return Code.ifThen(Code.binary(ir::Operator::NotEqual, Site.Arguments[0], constant(0),
                                   ir::Instruction::TestsStatus),
                       Exit);
  if (Checked && (Checked->getType()->isBooleanType() || Checked->getType()->isPointerType()))
    return Code.ifThen(Code.binary(Call->getDirectCallee()->getName().ends_with("_IF")
                                       ? ir::Operator::NotEqual
                                       : ir::Operator::Equal,
                                   Site.Arguments[0], constant(0)),
                       Exit);
  if (auto Found = LastStatements.find(Statement);
      Found != LastStatements.end() && (IsMacro || Found->second))
    Exit();
}

void FunctionLowering::noteLastStatement(const Stmt *S, bool EndsBranch) {
  if (!Builder.HasStandIns)
    return;
  while (S && isa<CompoundStmt, SwitchCase>(S))
    S = isa<SwitchCase>(S) ? cast<SwitchCase>(S)->getSubStmt() : cast<CompoundStmt>(S)->body_back();
  if (const auto *E = dyn_cast_or_null<Expr>(S))
    LastStatements[E->IgnoreParens()] |= EndsBranch;
}

} // namespace memspace::frontend
