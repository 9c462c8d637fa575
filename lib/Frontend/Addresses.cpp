// Expressions that name an object.

#include "Frontend/FunctionLowering.h"
#include "Frontend/Recovery/StandIns.h"
#include "Frontend/Spelling.h"
#include "Frontend/Walk.h"
#include "Model/Names.h"

using namespace clang;

namespace memspace::frontend {

Operand FunctionLowering::address(const Expr *E) {
  Nesting Level(*this);
  if (E->containsErrors() || E->getType().isNull() || E->isTypeDependent() || Level.tooDeep())
    return value(E);
  E = E->IgnoreParens();
  if (const ValueDecl *Named = declarationOf(E); isa_and_nonnull<VarDecl, FieldDecl>(Named) &&
                                                 llvm::is_contained(DeviceNames, identifier(Named)))
    return intrinsic(ir::Intrinsic::Doubt);
  if (const auto *Reference = dyn_cast<DeclRefExpr>(E))
    return addressOfDeclaration(Reference->getDecl());
  if (const auto *Member = dyn_cast<MemberExpr>(E))
    return addressOfMember(Member);
  if (const auto *Literal = dyn_cast<StringLiteral>(E))
    return Builder.literal(Literal);
  if (!E->isGLValue())
    return materialize(E);

  if (const auto *Subscript = dyn_cast<ArraySubscriptExpr>(E)) {
    Operand Base = evaluate(Subscript->getBase());
    Operand Index = value(Subscript->getIdx());
    int64_t Stride = size(E->getType());
    if (Stride == 0)
      return Code.index(Base, unknown(), 1);
    return Code.index(Base, Index, Stride);
  }
  if (const auto *Unary = dyn_cast<UnaryOperator>(E)) {
    if (Unary->isIncrementDecrementOp())
      return increment(Unary).first;
    return evaluate(Unary->getSubExpr());
  }
  if (const auto *Cast = dyn_cast<CastExpr>(E)) {
    Operand Source = evaluate(Cast->getSubExpr());
    if (Cast->getCastKind() == CK_LValueBitCast && Cast->getSubExpr()->getType()->isPointerType())
      noteAdoption(Source, Cast->getType(), Cast->getSubExpr());
    return Cast->path_empty() ? Source : convertClass(Source, Cast);
  }
  if (const auto *Binary = dyn_cast<BinaryOperator>(E)) {
    if (Binary->isAssignmentOp())
      return assign(Binary).first;
    Operand Left = evaluate(Binary->getLHS());
    Operand Right = evaluate(Binary->getRHS());
    return Binary->isPtrMemOp() ? Code.index(Left, Right, 1) : Right;
  }
  if (const auto *Call = dyn_cast<CallExpr>(E))
    return lowerCall(Call, unknown());
  if (const auto *Temporary = dyn_cast<MaterializeTemporaryExpr>(E))
    return materialize(Temporary->getSubExpr(),
                       Temporary->getStorageDuration() != SD_FullExpression);
  if (const auto *Literal = dyn_cast<CompoundLiteralExpr>(E))
    return materialize(Literal->getInitializer(), /*OutlivesExpression=*/true);
  if (const auto *Choice = dyn_cast<AbstractConditionalOperator>(E))
    return chosen(Choice);
  if (const Expr *Inner = standsFor(E))
    return address(Inner);
  if (const auto *List = dyn_cast<InitListExpr>(E); List && List->getNumInits() == 1)
    return address(List->getInit(0));
  if (const auto *Opaque = dyn_cast<OpaqueValueExpr>(E))
    return OpaqueValues.lookup(Opaque);
  if (const auto *Pause = dyn_cast<CoroutineSuspendExpr>(E))
    return suspend(Pause);
  return unknown();
}

/// The initialiser of a global such as `T *const p = &x` or `T &r = x`. Only main runs the
/// initialisers, but such a name stands for the same thing in every entry point.
static const Expr *fixedTarget(const ValueDecl *Declaration) {
  const auto *Variable = dyn_cast<VarDecl>(Declaration);
  if (!Variable || !Variable->hasGlobalStorage() || Variable->isInvalidDecl())
    return nullptr;
  const QualType Type = Variable->getType();
  if (!Type->isReferenceType() && !(Type->isPointerType() && Type.isConstQualified()))
    return nullptr;
  const Expr *Init = Variable->getAnyInitializer(Variable);
  if (!Init || Init->isValueDependent() || !Variable->hasConstantInitialization())
    return nullptr;
  const APValue *Target = Variable->evaluateValue();
  return Target && Target->isLValue() && Target->getLValueBase().dyn_cast<const ValueDecl *>()
             ? Init
             : nullptr;
}

Operand FunctionLowering::addressOfDeclaration(const ValueDecl *Declaration) {
  if (const auto *Function = dyn_cast<FunctionDecl>(Declaration))
    return Builder.function(Function, InLibrary);
  if (const FieldDecl *Capture = Captures.lookup(Declaration)) {
    Operand Field = addressOfField(parameter(0), Capture);
    return Capture->getType()->isReferenceType() ? Code.loadWord(Field) : Field;
  }
  if (const auto *Binding = dyn_cast<BindingDecl>(Declaration))
    return Binding->getBinding() ? address(Binding->getBinding()) : unknown();
  const auto *Variable = dyn_cast<VarDecl>(Declaration);
  if (!Variable)
    return unknown();
  if (std::optional<Operand> Known = addressOfKnownConstant(Variable))
    return *Known;
  if (const Expr *Target = Variable->getType()->isReferenceType() ? fixedTarget(Variable) : nullptr)
    return address(Target);
  Operand Storage =
      Variable->hasLocalStorage() ? Locals.lookup(Variable) : Builder.global(Variable);
  bool Indirect = Variable->getType()->isReferenceType() ||
                  (isa<ParmVarDecl>(Variable) && isAggregate(Variable->getType()));
  return Indirect ? Code.loadWord(Storage) : Storage;
}

Operand FunctionLowering::addressOfMember(const MemberExpr *Member) {
  if (isa<VarDecl>(Member->getMemberDecl()) && !standInName(Member->getMemberDecl()).empty())
    return addressOfStandInField(Member);
  const auto *Field = dyn_cast<FieldDecl>(Member->getMemberDecl());
  if (std::optional<Operand> Known = Field ? addressOfKnownField(Member, Field) : std::nullopt)
    return *Known;
  Operand Object = evaluate(Member->getBase());
  if (!Field)
    return addressOfDeclaration(Member->getMemberDecl());
  Operand Address = addressOfField(Object, Field);
  return Field->getType()->isReferenceType() ? Code.loadWord(Address) : Address;
}

/// A library's headers may come by -I.
static bool isOfLibrary(ModuleBuilder &Builder, const RecordDecl *Class) {
  return Builder.isSystem(Class) || model::hasRole("object-function", qualifiedName(Class));
}

Operand FunctionLowering::addressOfField(Operand Object, const FieldDecl *Field) {
  std::optional<int64_t> Offset = offsetOf(Field);
  if (!Offset) {
    intrinsic(ir::Intrinsic::Scramble, Object);
    return intrinsic(ir::Intrinsic::Doubt);
  }
  ir::StringId Name = 0;
  const Type *Element = Field->getType()->getBaseElementTypeUnsafe();
  const RecordDecl *Record = Field->getParent();
  // The members of a library's class have no names, so the whole of it counts as one field.
  const RecordDecl *Inner = Element->getAsRecordDecl();
  // Each instantiation of a template may keep another kind of memory in the same field.
  if (Field->getIdentifier() && (!Inner || isOfLibrary(Builder, Inner)) &&
      holdsPointers(Field->getType()) && !Record->isUnion() && !Builder.isSystem(Record)) {
    const NamedDecl *Owner = Record;
    if (const TypedefNameDecl *Alias = Record->getTypedefNameForAnonDecl())
      Owner = Alias;
    std::string Text;
    llvm::raw_string_ostream Out(Text);
    Owner->getNameForDiagnostic(Out, Context.getPrintingPolicy(), /*Qualified=*/true);
    if (Owner->getIdentifier())
      Name = Builder.intern(Text + "::" + Field->getName().str());
  }
  return Code.field(Object, *Offset, Name);
}

Operand FunctionLowering::convertClass(Operand Object, const CastExpr *Cast) {
  bool Downwards = Cast->getCastKind() == CK_BaseToDerived;
  QualType Start = Downwards ? Cast->getType() : Cast->getSubExpr()->getType();
  const CXXRecordDecl *Class =
      Start->isPointerType() ? Start->getPointeeCXXRecordDecl() : Start->getAsCXXRecordDecl();
  int64_t Total = 0;
  for (const CXXBaseSpecifier *Step : Cast->path()) {
    const CXXRecordDecl *Base = Step->getType()->getAsCXXRecordDecl();
    std::optional<int64_t> Offset = offsetOfBase(Class, Base);
    if (!Offset) {
      // Where a virtual base lies depends on the complete object.
      if (!Builder.isSystem(Class))
        intrinsic(ir::Intrinsic::Scramble, Object);
      return unknown();
    }
    Total += *Offset;
    Class = Base;
  }
  return Code.field(Object, Downwards ? -Total : Total);
}

Operand FunctionLowering::thisPointer() {
  if (ObjectBeingInitialized)
    return *ObjectBeingInitialized;
  const auto *Method = dyn_cast_or_null<CXXMethodDecl>(Current);
  if (!Method || !Method->isImplicitObjectMemberFunction())
    return unknown();
  if (!CapturedThis)
    return parameter(0);
  Operand Field = addressOfField(parameter(0), CapturedThis);
  return CapturedThis->getType()->isPointerType() ? Code.loadWord(Field) : Field;
}

Operand FunctionLowering::materialize(const Expr *E, bool OutlivesExpression) {
  Operand Storage = Code.local(0, size(E->getType()));
  initialize(Storage, E->getType(), E);
  (OutlivesExpression ? Cleanups : Temporaries)
      .push_back({Storage, E->getType(), nullptr, {E->getBeginLoc(), ScopeEnd}});
  return Storage;
}

ir::StringId FunctionLowering::pointerText(const Expr *LValue, Operand Address) {
  if (Address.Kind == Operand::LocalAddress || InLibrary)
    return 0;
  at(LValue->getBeginLoc());
  return Builder.intern(spell(Context, pointerBehind(LValue)));
}

Operand FunctionLowering::read(const Expr *LValue, Operand Address) {
  ir::StringId Text = pointerText(LValue, Address);
  if (isAggregate(LValue->getType()))
    return Address;
  // Host code that reads a __device__ pointer gets the host's stand-in, not its target.
  if (const auto *Name = dyn_cast<DeclRefExpr>(LValue->IgnoreParens());
      Name && Name->getDecl()->getType()->isPointerType() &&
      Address.Kind == Operand::GlobalAddress &&
      !Builder.module().Globals[Address.Number].has(ir::Global::Device))
    if (const Expr *Target = fixedTarget(Name->getDecl()))
      return value(Target);
  const FieldDecl *Bits = LValue->getSourceBitField();
  if (!Bits)
    return loadScalar(Address, LValue->getType(), Text);
  if (!sharesItsByte(Bits))
    return Code.load(Address, 1, 0, Text);
  Code.load(Address, 1, ir::Instruction::Untracked, Text);
  return intrinsic(ir::Intrinsic::Doubt);
}

void FunctionLowering::write(const Expr *LValue, Operand Address, Operand Value) {
  at(LValue->getBeginLoc());
  ir::StringId Text = pointerText(LValue, Address);
  if (isAggregate(LValue->getType()))
    Code.copy(Address, Value, size(LValue->getType()), Text);
  else if (const FieldDecl *Bits = LValue->getSourceBitField())
    Code.store(Address, Value, 1, sharesItsByte(Bits) ? ir::Instruction::Untracked : 0, Text);
  else
    storeScalar(Address, Value, LValue->getType(), Text);
}

} // namespace memspace::frontend
