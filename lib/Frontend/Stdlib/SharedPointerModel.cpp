// std::shared_ptr and std::weak_ptr: a pointer, and a block with a count and a function that
// disposes of it.

#include "Frontend/Stdlib/ModelBody.h"

using namespace clang;

namespace memspace::frontend {

using ir::Intrinsic;
using ir::Operator;

namespace {

constexpr int64_t Pointer = 0, Control = WordSize, OwnerSize = 2 * WordSize;
constexpr int64_t Count = 0, IsWatched = WordSize, Disposer = 2 * WordSize, Owned = 3 * WordSize,
                  Deleter = 4 * WordSize;

/// Makes the weak pointer at Watcher follow the owner at Owner.
void watch(ModelBody &Body, Operand Watcher, Operand Owner) {
  Body.Code.copy(Watcher, Owner, OwnerSize);
  Operand Block = Body.Code.loadWord(Watcher, Control);
  Body.ifCertain(Block, [&] { Body.Code.storeWord(Block, IsWatched, constant(1)); });
}

void enableSharedFromThis(ModelBody &Body, Operand Owner, QualType Type) {
  for (Subobject Part : subobjects(Type->getAsCXXRecordDecl()))
    if (identifier(Part.Class) == "enable_shared_from_this" && isStandard(Part.Class))
      watch(Body, Body.Code.field(Body.Code.loadWord(Owner, Pointer), Part.Offset), Owner);
}

/// Makes Owner the only owner of Object, and returns the new control block.
Operand own(ModelBody &Body, Operand Owner, Operand Object,
            llvm::function_ref<void(ModelBody &, Operand)> Dispose) {
  Operand Block = Body.hostStorage();
  Body.Code.storeWord(Block, Count, constant(1));
  Body.Code.storeWord(Block, IsWatched, constant(0));
  Body.Code.storeWord(Block, Disposer, Body.makeFunction(1, [&](ModelBody &Inner) {
    Dispose(Inner, Inner.Lowering.parameter(0));
  }));
  Body.Code.storeWord(Block, Owned, Object);
  Body.Code.storeWord(Owner, Pointer, Object);
  Body.Code.storeWord(Owner, Control, Block);
  return Block;
}

void ownWithDelete(ModelBody &Body, Operand Owner, Operand Object, const Deletion &How) {
  own(Body, Owner, Object, [&](ModelBody &Inner, Operand Block) {
    Inner.Lowering.deleteObject(Inner.Code.loadWord(Block, Owned), How);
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
        Body.ifCertain(
            Code.loadWord(Block, IsWatched),
            [&] { Code.fill(Code.field(Block, Owned), constant(0), WordSize); },
            [&] { Body.Lowering.intrinsic(Intrinsic::Discard, Block); });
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

/// Makes Owner another owner of what the weak pointer at Watcher follows, or else empty.
void lock(ModelBody &Body, Operand Owner, Operand Watcher) {
  Emitter &Code = Body.Code;
  Operand Block = Code.loadWord(Watcher, Control);
  auto Share = [&] {
    Code.copy(Owner, Watcher, OwnerSize);
    changeCount(Body, Block, 1);
  };
  auto Clear = [&] { Code.fill(Owner, constant(0), OwnerSize); };
  Code.ifThen(
      Body.Lowering.intrinsic(Intrinsic::IsPrivate, Block),
      [&] { Code.ifThen(Code.loadWord(Block, Count), Share, Clear); },
      [&] {
        Body.ifCertain(Code.binary(Operator::Equal, Block, constant(0)), Clear,
                       [&] { Code.fill(Owner, unknown(), OwnerSize); });
      });
}

void ownPointer(ModelBody &Body, Operand Owner) {
  QualType Source = Body.type(0);
  if (Body.count() == 1)
    return ownWithDelete(Body, Owner, Body.scalar(0),
                         {Source->getPointeeType(), typeArgument(Body.Class, 0)->isArrayType()});
  Stored Custom = Body.argument(1);
  Operand Block = own(Body, Owner, Body.scalar(0), [&](ModelBody &Inner, Operand Block) {
    Inner.invoke({Inner.Code.field(Block, Deleter), Custom.Type},
                 Stored{Inner.Code.field(Block, Owned), Source});
    Inner.Lowering.destroy(Inner.Code.field(Block, Deleter), Custom.Type);
  });
  Body.constructCopy({Body.Code.field(Block, Deleter), Custom.Type}, Custom.Address, true);
}

/// How far a pointer moves when it is converted to the element type of the method's class.
std::optional<int64_t> conversionFrom(const ModelBody &Body, QualType Pointee) {
  const CXXRecordDecl *From = Pointee.isNull() ? nullptr : Pointee->getAsCXXRecordDecl(),
                      *To = typeArgument(Body.Class, 0)->getAsCXXRecordDecl();
  if (!hasLayout(From) || !To)
    return 0;
  for (Subobject Part : subobjects(From))
    if (declaresSameEntity(Part.Class, To))
      return Part.Offset;
  return std::nullopt;
}

/// Sets Owner from the parameters of a constructor, reset or operator=.
bool takeOwnership(ModelBody &Body, Operand Owner) {
  Emitter &Code = Body.Code;
  if (Body.count() == 0 || (Body.count() == 1 && Body.type(0)->isNullPtrType())) {
    Code.fill(Owner, constant(0), OwnerSize);
    return true;
  }
  QualType Source = Body.type(0);
  // A deleter runs even on null, which makes this a scope guard.
  if (Source->isNullPtrType()) {
    ownPointer(Body, Owner);
    return true;
  }
  QualType Pointee = Source->isPointerType() ? Source->getPointeeType()
                                             : typeArgument(Source->getAsCXXRecordDecl(), 0);
  bool Shares = className(Source).ends_with("shared_ptr"), Aliases = Shares && Body.count() == 2;
  std::optional<int64_t> Shift = Aliases ? 0 : conversionFrom(Body, Pointee);
  if (!Shift)
    return false;
  Operand Other = Body.argument(0).Address;
  if (Shares) {
    Code.copy(Owner, Other, OwnerSize);
    if (Aliases)
      Code.storeWord(Owner, Pointer, Body.scalar(1));
    if (Body.isMoved(0))
      Code.fill(Other, constant(0), OwnerSize);
    else
      changeCount(Body, Code.loadWord(Owner, Control), 1);
  } else if (className(Source) == "weak_ptr") {
    lock(Body, Owner, Other);
  } else {
    if (Source->isPointerType())
      ownPointer(Body, Owner);
    else if (className(Source) != "unique_ptr" || !ownFromUnique(Body, Owner))
      return false;
    enableSharedFromThis(Body, Owner, Pointee);
  }
  if (Operand Object = Code.loadWord(Owner, Pointer); *Shift != 0)
    Code.ifThen(Object, [&] { Code.storeWord(Owner, Pointer, Code.field(Object, *Shift)); });
  return true;
}

} // namespace

bool lowerSharedPointer(ModelBody &Body) {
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
  if (Body.is("swap")) {
    Body.swapBytes(Self, Body.argument(0).Address, OwnerSize);
    return true;
  }
  Operand Spare = Code.local(0, OwnerSize);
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
  own(Body, {Operand::ResultAddress}, Object, [&](ModelBody &Inner, Operand Block) {
    Operand Doomed = Inner.Code.loadWord(Block, Owned);
    Inner.Lowering.destroy(Doomed, Type);
    Inner.Lowering.callNamed("operator delete", Doomed);
  });
  enableSharedFromThis(Body, {Operand::ResultAddress}, Type);
  return true;
}

bool lowerWeakPointer(ModelBody &Body) {
  Operand Self = Body.self();
  if (Body.is("lock")) {
    lock(Body, {Operand::ResultAddress}, Self);
    return true;
  }
  if (!Body.isConstructor() && !Body.is(OO_Equal) && !Body.is("reset"))
    return Body.isDestructor();
  if (Body.count() == 0)
    Body.Code.fill(Self, constant(0), OwnerSize);
  else if (conversionFrom(Body, typeArgument(Body.type(0)->getAsCXXRecordDecl(), 0)) == 0)
    watch(Body, Self, Body.argument(0).Address);
  else
    return false;
  return Body.returnWord(Self);
}

/// The base class is a weak pointer to the object itself.
bool lowerSharedFromThis(ModelBody &Body) {
  if (Body.isConstructor())
    Body.Code.fill(Body.self(), constant(0), OwnerSize);
  else if (Body.is("shared_from_this"))
    lock(Body, {Operand::ResultAddress}, Body.self());
  else if (Body.is("weak_from_this"))
    watch(Body, {Operand::ResultAddress}, Body.self());
  else
    return Body.isDestructor() || Body.is(OO_Equal);
  return true;
}

} // namespace memspace::frontend
