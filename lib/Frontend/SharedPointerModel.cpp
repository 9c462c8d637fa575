// std::shared_ptr: a pointer, and a block with a count and a function that disposes of it.

#include "Frontend/ModelBody.h"

using namespace clang;

namespace memspace::frontend {

using ir::Intrinsic;
using ir::Operator;

namespace {

constexpr int64_t Pointer = 0, Control = WordSize, OwnerSize = 2 * WordSize;
constexpr int64_t Count = 0, Disposer = WordSize, Owned = 2 * WordSize, Deleter = 3 * WordSize;

/// Makes Owner the only owner of Object, and returns the new control block.
Operand own(ModelBody &Body, Operand Owner, Operand Object,
            llvm::function_ref<void(ModelBody &, Operand)> Dispose) {
  Operand Block = Body.Lowering.intrinsic(
      Intrinsic::Storage, {unknown(), constant(static_cast<int64_t>(ir::Tag::Host))});
  Body.Code.storeWord(Block, Count, constant(1));
  Body.Code.storeWord(Block, Disposer, Body.makeFunction(1, [&](ModelBody &Inner) {
    Dispose(Inner, Inner.Lowering.parameter(0));
  }));
  Body.Code.storeWord(Block, Owned, Object);
  Body.Code.storeWord(Owner, Pointer, Object);
  Body.Code.storeWord(Owner, Control, Block);
  return Block;
}

void ownWithDelete(ModelBody &Body, Operand Owner, Operand Object, QualType Type, bool IsArray) {
  own(Body, Owner, Object, [&](ModelBody &Inner, Operand Block) {
    Operand Doomed = Inner.Code.loadWord(Block, Owned);
    const CXXRecordDecl *Class = Type->getAsCXXRecordDecl();
    if (hasLayout(Class) && !Class->hasTrivialDestructor() && Class->getDestructor())
      Inner.Code.ifThen(Doomed, [&] {
        const CXXDestructorDecl *Destructor = Class->getDestructor();
        Inner.Lowering.callDirect(Destructor, Doomed, unknown(),
                                  Destructor->isVirtual() ? ir::Instruction::Virtual : 0);
      });
    if (IsArray)
      Inner.Lowering.intrinsic(Intrinsic::Scramble, Doomed);
    Inner.Lowering.callNamed(IsArray ? "operator delete[]" : "operator delete", Doomed);
  });
}

void changeCount(ModelBody &Body, Operand Block, int64_t Change) {
  Emitter &Code = Body.Code;
  // Code that is out of sight may hold copies, so then the count means nothing.
  Code.ifThen(Body.Lowering.intrinsic(Intrinsic::IsPrivate, Block), [&] {
    Operand Left = Code.binary(Operator::Add, Code.loadWord(Block, Count), constant(Change));
    Code.storeWord(Block, Count, Left);
    if (Change < 0)
      Code.ifThen(Code.binary(Operator::Equal, Left, constant(0)), [&] {
        Code.call(ir::Opcode::Call, Code.loadWord(Block, Disposer), unknown(), Block, {});
        Body.Lowering.intrinsic(Intrinsic::Discard, Block);
      });
  });
}

bool ownFromUnique(ModelBody &Body, Operand Owner) {
  Stored Unique = Body.argument(0);
  const CXXMethodDecl *Get =
      findMethod(Unique.Type->getAsCXXRecordDecl(), &Body.Lowering.Context.Idents.get("get"), 0);
  if (!Get)
    return false;
  Operand Block = own(Body, Owner, Body.Lowering.callDirect(Get, Unique.Address),
                      [&](ModelBody &Inner, Operand Block) {
                        Inner.Lowering.destroy(Inner.Code.field(Block, Deleter), Unique.Type);
                      });
  int64_t Size = Body.Lowering.size(Unique.Type);
  Body.Code.copy(Body.Code.field(Block, Deleter), Unique.Address, Size);
  Body.Code.fill(Unique.Address, constant(0), Size);
  return true;
}

/// Sets Owner from the parameters of a constructor, reset or operator=.
bool takeOwnership(ModelBody &Body, Operand Owner) {
  Emitter &Code = Body.Code;
  if (Body.count() == 0 || Body.type(0)->isNullPtrType()) {
    Code.fill(Owner, constant(0), OwnerSize);
    return true;
  }
  QualType Source = Body.type(0);
  QualType Pointee = Source->isPointerType() ? Source->getPointeeType()
                                             : typeArgument(Source->getAsCXXRecordDecl(), 0);
  // Converting to a second base would move the pointer.
  const CXXRecordDecl *Class = Pointee.isNull() ? nullptr : Pointee->getAsCXXRecordDecl();
  if (hasLayout(Class) && Class->getNumBases() > 1)
    return false;
  if (className(Source) == "unique_ptr")
    return ownFromUnique(Body, Owner);
  if (className(Source).ends_with("shared_ptr")) {
    Operand Other = Body.argument(0).Address;
    Code.copy(Owner, Other, OwnerSize);
    if (Body.count() == 2)
      Code.storeWord(Owner, Pointer, Body.scalar(1));
    if (Body.isMoved(0))
      Code.fill(Other, constant(0), OwnerSize);
    else
      changeCount(Body, Code.loadWord(Owner, Control), 1);
    return true;
  }
  if (!Source->isPointerType())
    return false;
  if (Body.count() == 1) {
    ownWithDelete(Body, Owner, Body.scalar(0), Pointee, typeArgument(Body.Class, 0)->isArrayType());
    return true;
  }
  Stored Custom = Body.argument(1);
  Operand Block = own(Body, Owner, Body.scalar(0), [&](ModelBody &Inner, Operand Block) {
    Inner.invoke({Inner.Code.field(Block, Deleter), Custom.Type},
                 Stored{Inner.Code.field(Block, Owned), Source});
  });
  Body.constructCopy({Code.field(Block, Deleter), Custom.Type}, Custom.Address, true);
  return true;
}

} // namespace

bool lowerSharedPointer(ModelBody &Body) {
  if (cast<CXXMethodDecl>(Body.Function)->isStatic())
    return false;
  Emitter &Code = Body.Code;
  Operand Self = Body.self();
  if (Body.isConstructor())
    return takeOwnership(Body, Self);
  if (Body.isDestructor()) {
    changeCount(Body, Code.loadWord(Self, Control), -1);
    return true;
  }
  if (Body.is("get") || Body.is(OO_Star) || Body.is(OO_Arrow))
    return Body.returnWord(Code.loadWord(Self, Pointer));
  if (Body.is(OO_Subscript)) {
    int64_t Stride = Body.Lowering.size(Body.Function->getReturnType().getNonReferenceType());
    return Body.returnWord(Code.index(Code.loadWord(Self, Pointer), Body.scalar(0), Stride));
  }
  if (isa<CXXConversionDecl>(Body.Function))
    return Body.returnWord(
        Code.binary(Operator::NotEqual, Code.loadWord(Self, Pointer), constant(0)));
  Operand Spare = Code.local(0, OwnerSize);
  if (Body.is("swap")) {
    Operand Other = Body.argument(0).Address;
    Code.copy(Spare, Other, OwnerSize);
    Code.copy(Other, Self, OwnerSize);
    Code.copy(Self, Spare, OwnerSize);
    return true;
  }
  if ((!Body.is("reset") && !Body.is(OO_Equal)) || !takeOwnership(Body, Spare))
    return false;
  Operand Old = Code.loadWord(Self, Control);
  Code.copy(Self, Spare, OwnerSize);
  changeCount(Body, Old, -1);
  Code.ret(Self);
  return true;
}

bool lowerMakeShared(ModelBody &Body) {
  QualType Type = typeArgument(Body.Function->getReturnType()->getAsCXXRecordDecl(), 0);
  int64_t Size = Body.Lowering.size(Type);
  if (Size == 0 || Type->isArrayType())
    return false;
  Operand Object = Body.Lowering.callNamed("operator new", {Operand::ByteCount, Size});
  Body.constructFromParameters({Object, Type});
  ownWithDelete(Body, {Operand::ResultAddress}, Object, Type, false);
  return true;
}

/// An atomic integer as a count of references. A plain load stays unknown, since that is how one
/// thread watches for what another does.
bool lowerCounter(ModelBody &Body) {
  QualType Type = typeArgument(Body.Class, 0);
  if (Type.isNull() || !Type->isIntegerType() || Type->isBooleanType())
    return false;
  FunctionLowering &Lowering = Body.Lowering;
  if (Body.count() != 0 && Body.type(0)->isIntegerType() &&
      (Body.isConstructor() || Body.is(OO_Equal) || Body.is("store"))) {
    Lowering.storeScalar(Body.self(), Body.scalar(0), Type);
    return Body.returnWord(Body.scalar(0));
  }
  bool Fetches = Body.is("fetch_add") || Body.is("fetch_sub");
  if (!Fetches && !Body.is(OO_PlusPlus) && !Body.is(OO_MinusMinus))
    return false;
  Operand Before = Lowering.loadScalar(Body.self(), Type);
  Operand After = Body.Code.binary(
      Body.is("fetch_add") || Body.is(OO_PlusPlus) ? Operator::Add : Operator::Subtract, Before,
      Fetches ? Body.scalar(0) : constant(1));
  Lowering.storeScalar(Body.self(), After, Type);
  return Body.returnWord(Body.count() == 0 ? After : Before);
}

} // namespace memspace::frontend
