// new and delete.

#include "Frontend/FunctionLowering.h"
#include "Frontend/Recovery/StandIns.h"
#include "Frontend/Spelling.h"

using namespace clang;

namespace memspace::frontend {

/// As in the real ABI, the size of an array with destructors is kept just before it.
constexpr int64_t ArrayBytes = -WordSize;

Operand FunctionLowering::lowerNew(const CXXNewExpr *New) {
  QualType Type = New->getAllocatedType();
  const FunctionDecl *Allocator = New->getOperatorNew();
  int64_t Stride = size(Type);
  Operand Bytes = Stride != 0 && !(Builder.HasStandIns && holdsStandIn(Type))
                      ? Operand{Operand::ByteCount, Stride}
                      : unknown();
  ir::Argument Size;
  if (std::optional<const Expr *> Count = New->getArraySize(); Count && *Count) {
    Bytes = Code.binary(ir::Operator::Multiply, value(*Count), Bytes);
    Size.Text = Builder.intern(spell(Context, *Count));
  }

  Operand Object;
  bool IsInPlace = Allocator && Allocator->isReservedGlobalPlacementOperator();
  if (IsInPlace) {
    Object = value(New->getPlacementArg(0));
  } else if (Allocator && !Builder.isSystem(Allocator)) {
    SmallVector<Operand> Arguments{Bytes};
    for (const Expr *Placement : New->placement_arguments())
      Arguments.push_back(evaluate(Placement));
    at(New->getBeginLoc());
    Object = callDirect(Allocator, Arguments);
  } else if (Builder.HasStandIns && !New->isGlobalNew() && !standInClass(Type).empty()) {
    // The unknown base may have an operator new of its own, as for managed memory.
    Object = intrinsic(ir::Intrinsic::Doubt);
  } else {
    at(New->getBeginLoc());
    Object = callNamed(New->isArray() ? "operator new[]" : "operator new", Bytes, Size);
  }

  if (New->isArray() && Type.isDestructedType() && !IsInPlace)
    Code.store(Code.field(Object, ArrayBytes), Bytes, WordSize, 0);
  const Expr *Init = New->getInitializer();
  if (!Init)
    return Object;
  const auto *Construct = dyn_cast<CXXConstructExpr>(Init->IgnoreImplicit());
  // `new T[n]()` and `new T[n]{...}` leave no element unset.
  if (New->isArray() && !IsInPlace && holdsPointers(Type) &&
      (!Construct || Construct->requiresZeroInitialization())) {
    const bool IsZero =
        Construct || (Type.isTrivialType(Context) && !isa<CXXParenListInitExpr>(Init));
    Code.fill(Object, IsZero ? constant(0) : unknown(), RestOfBlock);
  }
  if (!New->isArray() || (isa<InitListExpr>(Init) && size(Init->getType()) != 0))
    initialize(Object, New->isArray() ? Init->getType() : Type, Init);
  else if (Construct && !Construct->getConstructor()->isTrivial() && Stride != 0)
    Code.forEach(Object, Code.index(Object, Bytes, 1), size(Context.getBaseElementType(Type)),
                 [&](Operand Slot) { fullExpression([&] { constructOne(Slot, Construct); }); });
  return Object;
}

/// Whether a delete expression may call it, as opposed to a placement form.
static bool isUsual(const FunctionDecl *Release) {
  return Release->getNumParams() != 0 &&
         llvm::all_of(Release->parameters().drop_front(), [](const ParmVarDecl *Parameter) {
           return Parameter->getType()->isIntegralOrEnumerationType();
         });
}

/// The operator delete that the class or the program provides, if either does.
static const FunctionDecl *findRelease(ModuleBuilder &Builder, const Deletion &How) {
  SmallVector<const DeclContext *> Scopes;
  if (!How.IsGlobal)
    for (Subobject Part : subobjects(How.Type->getAsCXXRecordDecl()))
      Scopes.push_back(Part.Class);
  Scopes.push_back(Builder.Context.getTranslationUnitDecl());
  DeclarationName Name = Builder.Context.DeclarationNames.getCXXOperatorName(
      How.IsArray ? OO_Array_Delete : OO_Delete);
  for (const DeclContext *Scope : Scopes)
    for (const NamedDecl *Found : Scope->lookup(Name))
      if (const auto *Release = dyn_cast<FunctionDecl>(Found->getUnderlyingDecl());
          Release && !Builder.isSystem(Release) && isUsual(Release))
        return Release;
  return nullptr;
}

void FunctionLowering::release(Operand Object, const Deletion &How) {
  if (const FunctionDecl *Release = findRelease(Builder, How))
    callDirect(Release, Object);
  else
    callNamed(How.IsArray ? "operator delete[]" : "operator delete", Object, How.Pointer);
}

void FunctionLowering::deleteObject(Operand Object, const Deletion &How) {
  const CXXRecordDecl *Class = How.Type->getAsCXXRecordDecl();
  const CXXDestructorDecl *Destructor =
      hasLayout(Class) && !Class->hasTrivialDestructor() ? Class->getDestructor() : nullptr;
  if (!Destructor)
    return release(Object, How);
  auto DestroyAndRelease = [&] {
    if (How.IsArray) {
      Operand End = Code.index(Object, Code.load(Code.field(Object, ArrayBytes), WordSize, 0), 1);
      Code.forEach(Object, End, size(How.Type), [&](Operand Slot) { destroy(Slot, How.Type); });
    } else {
      callDirect(Destructor, Object, unknown(),
                 Destructor->isVirtual() ? ir::Instruction::Virtual : 0);
    }
    release(Object, How);
  };
  Code.ifThen(Object, [&] {
    if (!Destructor->isVirtual() || How.IsArray || How.IsGlobal)
      return DestroyAndRelease();
    Code.ifThen(
        intrinsic(ir::Intrinsic::Certain, Code.loadWord(Object)),
        [&] {
          Code.call(ir::Opcode::Call, Builder.deletingDestructor(), unknown(), Object, {},
                    ir::Instruction::Virtual);
        },
        DestroyAndRelease);
  });
}

void FunctionLowering::lowerDelete(const CXXDeleteExpr *Delete) {
  Operand Object = value(Delete->getArgument());
  at(Delete->getBeginLoc());
  deleteObject(Object, {Delete->getDestroyedType(), Delete->isArrayForm(), Delete->isGlobalDelete(),
                        describe(Delete->getArgument())});
}

} // namespace memspace::frontend
