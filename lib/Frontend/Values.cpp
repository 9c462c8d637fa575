// Expressions that yield a scalar.

#include "Frontend/FunctionLowering.h"
#include "Frontend/Recovery/StandIns.h"
#include "Frontend/Walk.h"
#include "Model/Names.h"
#include "clang/AST/Attr.h"

using namespace clang;

namespace memspace::frontend {

using ir::Instruction;
using ir::Operator;

/// How sizeof contributes to a constant: bytes times a count are bytes, bytes over bytes a count.
static Operand::KindType constantKind(const Expr *E, unsigned Depth = 0) {
  if (!E || Depth > 16)
    return Operand::Constant;
  E = E->IgnoreParenCasts();
  if (const auto *Trait = dyn_cast<UnaryExprOrTypeTraitExpr>(E)) {
    if (Trait->getKind() != UETT_SizeOf)
      return Operand::Constant;
    // In a template or a typedef, the size of a pointer is just the size of the element.
    QualType Type = Trait->getTypeOfArgument();
    bool IsHandle = isa<PointerType, DecayedType>(Type.getTypePtr()) ||
                    (!Trait->isArgumentType() && className(Type) == "vector");
    return IsHandle ? Operand::SizeOfPointer : Operand::ByteCount;
  }
  if (const auto *Reference = dyn_cast<DeclRefExpr>(E))
    if (const auto *Variable = dyn_cast<VarDecl>(Reference->getDecl()))
      return constantKind(Variable->getAnyInitializer(), Depth + 1);
  if (const auto *Binary = dyn_cast<BinaryOperator>(E)) {
    Operand::KindType Left = constantKind(Binary->getLHS(), Depth + 1);
    Operand::KindType Right = constantKind(Binary->getRHS(), Depth + 1);
    if (Binary->isComparisonOp() || (Binary->getOpcode() == BO_Div && Right != Operand::Constant))
      return Operand::Constant;
    if (Left == Operand::Constant || Right == Operand::Constant)
      return std::max(Left, Right);
    return Operand::ByteCount;
  }
  return Operand::Constant;
}

/// Whether the program asks if the device can use pageable memory, by field or by attribute.
static bool namesPageableAccess(const ValueDecl *Declaration) {
  if (!Declaration->getIdentifier() || !isa<FieldDecl, EnumConstantDecl>(Declaration))
    return false;
  return model::hasRole("pageable-access", Declaration->getName());
}

std::optional<Operand> FunctionLowering::folded(const Expr *E) {
  if (!E->getType()->isIntegralOrEnumerationType() || E->isValueDependent())
    return std::nullopt;
  const Expr *Inner = E->IgnoreParenImpCasts();
  const ValueDecl *Named = declarationOf(Inner);
  if (Named && namesPageableAccess(Named))
    intrinsic(ir::Intrinsic::PageableAccess);

  bool Candidate = !isa<BinaryOperator, UnaryOperator, CastExpr, ArraySubscriptExpr,
                        AbstractConditionalOperator, StmtExpr, PseudoObjectExpr>(Inner);
  if (Named)
    Candidate = isa<EnumConstantDecl>(Named) || (isa<VarDecl>(Named) && !isa<ParmVarDecl>(Named) &&
                                                 Named->getType().isConstQualified());
  else if (const auto *Call = dyn_cast<CallExpr>(Inner))
    Candidate = Call->getNumArgs() == 0 && Call->getDirectCallee() &&
                Call->getDirectCallee()->isConstexpr();
  else if (const auto *Unary = dyn_cast<UnaryOperator>(Inner))
    Candidate = isa<IntegerLiteral>(Unary->getSubExpr());
  else if (const auto *Binary = dyn_cast<BinaryOperator>(Inner)) // The engine has no real numbers.
    Candidate = Binary->isComparisonOp() && Binary->getLHS()->getType()->isRealFloatingType();
  Expr::EvalResult Result;
  if (!Candidate || (Builder.HasStandIns && restsOnStandIn(E)) ||
      !E->EvaluateAsInt(Result, Context))
    return std::nullopt;
  const llvm::APSInt &Number = Result.Val.getInt();
  return Operand{constantKind(Inner), Number.extOrTrunc(64).getSExtValue()};
}

Operand FunctionLowering::evaluate(const Expr *E) {
  if (E->isGLValue())
    return address(E);
  return isAggregate(E->getType()) && !E->containsErrors() ? materialize(E) : value(E);
}

Operand FunctionLowering::value(const Expr *E) {
  Nesting Level(*this);
  if (E->containsErrors() || E->getType().isNull() || E->isTypeDependent() || Level.tooDeep()) {
    Level.tooDeep() ? havocMentioned(E) : lowerBroken(E);
    return intrinsic(ir::Intrinsic::Doubt);
  }
  E = E->IgnoreParens();
  if (E->isGLValue())
    return read(E, address(E));
  if (isAggregate(E->getType()))
    return materialize(E);
  if (std::optional<Operand> Constant = folded(E))
    return *Constant;

  if (const auto *Cast = dyn_cast<CastExpr>(E))
    return lowerCast(Cast);
  if (const auto *Binary = dyn_cast<BinaryOperator>(E))
    return lowerBinary(Binary);
  if (const auto *Unary = dyn_cast<UnaryOperator>(E))
    return lowerUnary(Unary);
  if (const auto *Call = dyn_cast<CallExpr>(E))
    return lowerCall(Call, unknown());
  if (const auto *Choice = dyn_cast<AbstractConditionalOperator>(E))
    return chosen(Choice);
  if (const Expr *Inner = standsFor(E))
    return value(Inner);
  if (const auto *Rewritten = dyn_cast<CXXRewrittenBinaryOperator>(E))
    return value(Rewritten->getSemanticForm());
  if (const auto *List = dyn_cast<InitListExpr>(E); List && List->getNumInits() <= 1)
    return List->getNumInits() == 0 ? constant(0) : value(List->getInit(0));
  if (const auto *Opaque = dyn_cast<OpaqueValueExpr>(E))
    return OpaqueValues.lookup(Opaque);
  if (const auto *Statements = dyn_cast<StmtExpr>(E))
    return statementValue(Statements, unknown());
  if (const auto *New = dyn_cast<CXXNewExpr>(E))
    return lowerNew(New);
  if (const auto *Pause = dyn_cast<CoroutineSuspendExpr>(E))
    return suspend(Pause);
  if (const auto *Taken = dyn_cast<AddrLabelExpr>(E))
    return addressOfLabel(Taken->getLabel());
  if (isa<CXXThisExpr>(E))
    return thisPointer();
  if (isa<ArrayInitIndexExpr>(E))
    return ArrayInitIndex;
  if (isa<CXXNullPtrLiteralExpr, GNUNullExpr, ImplicitValueInitExpr, CXXScalarValueInitExpr>(E))
    return constant(0);
  if (isa<DeclRefExpr>(E))
    return address(E); // A function in C, or a method.

  // Clang declares threadIdx.x and its kin as properties.
  if (const auto *Pseudo = dyn_cast<PseudoObjectExpr>(E))
    if (const auto *Property = dyn_cast<MSPropertyRefExpr>(Pseudo->getSyntacticForm())) {
      // In the order of ir::Geometry.
      constexpr StringRef Classes[] = {"__cuda_builtin_threadIdx_t", "__cuda_builtin_blockIdx_t",
                                       "__cuda_builtin_blockDim_t", "__cuda_builtin_gridDim_t"};
      const auto *Found = llvm::find(
          Classes, cast<RecordDecl>(Property->getPropertyDecl()->getDeclContext())->getName());
      if (Found != std::end(Classes))
        return intrinsic(ir::Intrinsic::Coordinate, constant(Found - Classes));
    }

  if (const auto *Delete = dyn_cast<CXXDeleteExpr>(E)) {
    lowerDelete(Delete);
  } else if (const auto *Throw = dyn_cast<CXXThrowExpr>(E)) {
    lowerThrow(Throw);
  } else if (const auto *Member = dyn_cast<MemberExpr>(E);
             Member && isa<FieldDecl>(Member->getMemberDecl())) {
    return read(E, addressOfMember(Member));
  } else if (!isa<FloatingLiteral, PseudoObjectExpr, UnaryExprOrTypeTraitExpr, SourceLocExpr>(E)) {
    for (const Stmt *Child : E->children())
      if (const auto *Operand = dyn_cast_or_null<Expr>(Child))
        intrinsic(ir::Intrinsic::Scramble, evaluate(Operand));
    return intrinsic(ir::Intrinsic::Doubt);
  }
  return unknown();
}

Operand FunctionLowering::lowerCast(const CastExpr *Cast) {
  const Expr *Source = Cast->getSubExpr();
  QualType Type = Cast->getType();
  switch (Cast->getCastKind()) {
  case CK_LValueToRValue:
    // In `a = b = c`, nothing is read back from b.
    if (const auto *Inner = dyn_cast<BinaryOperator>(Source->IgnoreParens());
        Inner && Inner->getOpcode() == BO_Assign)
      return assign(Inner).second;
    // Two numbers can be joined after `a < b ? a : b`, where two addresses keep the paths apart.
    if (const auto *Choice = dyn_cast<ConditionalOperator>(Source->IgnoreParens());
        Choice && Type->isArithmeticType()) {
      Operand Result = Code.temporary();
      choose(Choice, [&](const Expr *Arm) {
        Code.move(Result, Arm->isGLValue() ? read(Arm, address(Arm)) : value(Arm));
      });
      return Result;
    }
    // The store changes nothing but what the engine knows. In a kernel it would count as a write.
    if (!InLibrary && Current && !Current->hasAttr<CUDADeviceAttr>() &&
        !Current->hasAttr<CUDAGlobalAttr>())
      if (std::optional<Operand> Unset = Builder.Members.valueOf(Source)) {
        Operand Member = address(Source);
        read(Source, Member);
        Code.storeWord(Member, 0, *Unset);
        return read(Source, Member);
      }
    [[fallthrough]];
  case CK_LValueToRValueBitCast:
    return read(Source, address(Source));
  case CK_NullToPointer:
  case CK_NullToMemberPointer:
    if (Source->HasSideEffects(Context))
      evaluate(Source);
    return constant(0);
  case CK_DerivedToBase:
  case CK_UncheckedDerivedToBase:
  case CK_BaseToDerived:
    return convertClass(value(Source), Cast);
  case CK_IntegralToBoolean:
  case CK_PointerToBoolean:
  case CK_MemberPointerToBoolean:
    return Code.binary(Operator::NotEqual, value(Source), constant(0));
  case CK_IntegralCast:
  case CK_PointerToIntegral: {
    Operand Value = value(Source);
    // An unknown bool stands for any number, so `flag` and `flag == true` could otherwise differ.
    if (Source->getType()->isBooleanType())
      return Code.binary(Operator::NotEqual, Value, constant(0));
    bool Unsigned = Type->isUnsignedIntegerOrEnumerationType();
    bool MayChange = size(Type) < size(Source->getType()) ||
                     Unsigned != Source->getType()->isUnsignedIntegerOrEnumerationType();
    return MayChange ? Code.narrow(Value, size(Type), Unsigned) : Value;
  }
  case CK_BitCast: {
    Operand Value = value(Source);
    if (Type->isPointerType() && Source->getType()->isPointerType() &&
        Source->getType()->getPointeeType()->isPointerType())
      noteAdoption(Value, Type->getPointeeType(), Source);
    return Value;
  }
  case CK_Dynamic:
    return lowerDynamicCast(Cast);
  case CK_ArrayToPointerDecay:
  case CK_FunctionToPointerDecay:
  case CK_BuiltinFnToFnPtr:
  case CK_NoOp:
  case CK_IntegralToPointer:
  case CK_AddressSpaceConversion:
  case CK_UserDefinedConversion:
  case CK_AtomicToNonAtomic:
  case CK_NonAtomicToAtomic:
  case CK_BaseToDerivedMemberPointer:
  case CK_DerivedToBaseMemberPointer:
    return evaluate(Source);
  default:
    evaluate(Source);
    return unknown();
  }
}

Operand FunctionLowering::lowerDynamicCast(const CastExpr *Cast) {
  Operand Object = value(Cast->getSubExpr()), Result = Code.temporary();
  const CXXRecordDecl *Wanted = Cast->getType()->getPointeeCXXRecordDecl();
  Operand IsWanted = constant(0);
  if (hasLayout(Wanted))
    IsWanted = intrinsic(ir::Intrinsic::Certain,
                         Code.binary(Operator::Equal, Code.loadWord(Object),
                                     Builder.dynamicType(Wanted->getDefinition())));
  Code.ifThen(
      IsWanted, [&] { Code.move(Result, Object); },
      [&] {
        // The outcome depends on a type that may well be known, so it is no free choice.
        intrinsic(ir::Intrinsic::Scramble, Object);
        Code.move(Result, intrinsic(ir::Intrinsic::Doubt));
      });
  return Result;
}

Operand FunctionLowering::lowerUnary(const UnaryOperator *Unary) {
  const Expr *Source = Unary->getSubExpr();
  if (Unary->isIncrementDecrementOp())
    return increment(Unary).second;
  if (Unary->getOpcode() == UO_AddrOf) {
    const auto *Named = dyn_cast<DeclRefExpr>(Source->IgnoreParens());
    if (const auto *Field = Named ? dyn_cast<FieldDecl>(Named->getDecl()) : nullptr)
      return offsetOf(Field) ? constant(offsetOf(Field).value_or(0)) : unknown();
    return address(Source);
  }
  Operand Value = value(Source);
  QualType Type = Source->getType();
  switch (Unary->getOpcode()) {
  case UO_Plus:
  case UO_Deref: // Of a function or of void.
    return Value;
  case UO_Minus:
    return arithmetic(BO_Sub, constant(0), Type, Value, Type);
  case UO_Not:
    return arithmetic(BO_Sub, constant(-1), Type, Value, Type);
  case UO_LNot:
    return arithmetic(BO_EQ, Value, Type, constant(0), Type);
  default:
    return unknown();
  }
}

Operand FunctionLowering::advance(Operand Pointer, QualType Type, Operand Count, bool Backwards) {
  QualType Element = Type->getPointeeType();
  int64_t Stride = Element->isVoidType() ? 1 : size(Element);
  if (Stride == 0)
    return Code.index(Pointer, unknown(), 1);
  return Code.index(
      Pointer, Backwards ? Code.binary(Operator::Subtract, constant(0), Count) : Count, Stride);
}

static std::optional<Operator> operatorFor(BinaryOperatorKind Kind) {
  static constexpr std::pair<BinaryOperatorKind, Operator> Table[] = {
      {BO_Add, Operator::Add},        {BO_Sub, Operator::Subtract},  {BO_Mul, Operator::Multiply},
      {BO_Div, Operator::Divide},     {BO_Rem, Operator::Remainder}, {BO_Shl, Operator::ShiftLeft},
      {BO_Shr, Operator::ShiftRight}, {BO_And, Operator::And},       {BO_Or, Operator::Or},
      {BO_Xor, Operator::Xor},        {BO_EQ, Operator::Equal},      {BO_NE, Operator::NotEqual},
      {BO_LT, Operator::Less},        {BO_LE, Operator::LessEqual},  {BO_GT, Operator::Greater},
      {BO_GE, Operator::GreaterEqual}};
  for (auto [From, To] : Table)
    if (From == Kind)
      return To;
  return std::nullopt;
}

Operand FunctionLowering::arithmetic(BinaryOperatorKind Kind, Operand Left, QualType LeftType,
                                     Operand Right, QualType RightType) {
  std::optional<Operator> Operation = operatorFor(Kind);
  if (!Operation ||
      ((accessFlags(Context, LeftType) | accessFlags(Context, RightType)) & Instruction::Untracked))
    return unknown();
  if (Kind == BO_Add && RightType->isPointerType())
    return advance(Right, RightType, Left, false);
  if (BinaryOperator::isAdditiveOp(Kind) && LeftType->isPointerType()) {
    if (!RightType->isPointerType())
      return advance(Left, LeftType, Right, Kind == BO_Sub);
    return Code.distance(Right, Left, std::max<int64_t>(size(LeftType->getPointeeType()), 1));
  }
  bool Unsigned = LeftType->isUnsignedIntegerOrEnumerationType();
  Operand Result = Code.binary(*Operation, Left, Right, Unsigned ? Instruction::Unsigned : 0);
  return Unsigned && Kind == BO_Sub ? Code.narrow(Result, size(LeftType), true) : Result;
}

uint8_t FunctionLowering::statusFlag(const Expr *Compared) const {
  auto IsStatus = [](const Expr *E) {
    E = E->IgnoreParenCasts();
    const auto *Enumeration = E->getType().isNull() ? nullptr : E->getType()->getAsTagDecl();
    // In C, an enumerator is an int.
    if (const auto *Name = dyn_cast<DeclRefExpr>(E); Name && isa<EnumConstantDecl>(Name->getDecl()))
      Enumeration = cast<EnumDecl>(Name->getDecl()->getDeclContext());
    return Enumeration && model::hasRole("status-type", identifier(Enumeration));
  };
  // The status may have been put in a plain integer.
  const VarDecl *Holder = variableOf(Compared->IgnoreParenCasts());
  bool Holds = Holder && Holder->getInit() && IsStatus(Holder->getInit());
  return Holds || StatusHolders.contains(Holder) || IsStatus(Compared) ? Instruction::TestsStatus
                                                                       : 0;
}

Operand FunctionLowering::lowerBinary(const BinaryOperator *Binary) {
  if (Binary->isAssignmentOp())
    return assign(Binary).second;
  if (Binary->isLogicalOp()) {
    Operand Result = Code.temporary();
    Label Yes = Code.label(), No = Code.label(), Done = Code.label();
    condition(Binary, Yes, No);
    Code.bind(Yes);
    Code.move(Result, constant(1));
    Code.jump(Done);
    Code.bind(No);
    Code.move(Result, constant(0));
    Code.bind(Done);
    return Result;
  }
  Operand Left = evaluate(Binary->getLHS());
  Operand Right = value(Binary->getRHS());
  if (Binary->isCommaOp())
    return Right;
  if (uint8_t Flag =
          Binary->isEqualityOp() && Binary->getLHS()->getType()->isIntegralOrEnumerationType()
              ? statusFlag(Binary->getLHS()) | statusFlag(Binary->getRHS())
              : 0)
    return Code.binary(Binary->getOpcode() == BO_EQ ? Operator::Equal : Operator::NotEqual, Left,
                       Right, Flag);
  return arithmetic(Binary->getOpcode(), Left, Binary->getLHS()->getType(), Right,
                    Binary->getRHS()->getType());
}

std::pair<Operand, Operand> FunctionLowering::assign(const BinaryOperator *Assignment) {
  const Expr *Target = Assignment->getLHS();
  QualType Type = Target->getType();
  Operand Value = value(Assignment->getRHS());
  Operand Address = address(Target);
  if (const VarDecl *Holder = variableOf(Target); Holder && statusFlag(Assignment->getRHS()) != 0)
    StatusHolders.insert(Holder);
  if (Assignment->isCompoundAssignmentOp())
    Value = arithmetic(BinaryOperator::getOpForCompoundAssignment(Assignment->getOpcode()),
                       read(Target, Address), Type, Value, Assignment->getRHS()->getType());
  write(Target, Address, Value);
  return {Address, Value};
}

std::pair<Operand, Operand> FunctionLowering::increment(const UnaryOperator *Unary) {
  const Expr *Target = Unary->getSubExpr();
  Operand Address = address(Target);
  Operand Before = read(Target, Address);
  Operand After = arithmetic(Unary->isIncrementOp() ? BO_Add : BO_Sub, Before, Target->getType(),
                             constant(1), Context.IntTy);
  write(Target, Address, After);
  return {Address, Unary->isPostfix() ? Before : After};
}

Operand FunctionLowering::statementValue(const StmtExpr *E, Operand Result) {
  const CompoundStmt *Block = E->getSubStmt();
  const auto *Last = Block->body_empty() ? nullptr : dyn_cast<Expr>(Block->body_back());
  Operand Value = Code.temporary();
  scoped(
      [&] {
        statements(Block, Last);
        if (Last && isAggregate(E->getType()))
          initializeAggregate(Result, Last);
        Code.move(Value, Last && !isAggregate(E->getType()) ? value(Last) : unknown());
      },
      Block->getRBracLoc());
  return Value;
}

} // namespace memspace::frontend
