#include "Frontend/Stdlib/ModelBody.h"
#include "Frontend/Walk.h"
#include "IR/Limits.h"
#include "clang/AST/DeclTemplate.h"
#include "llvm/ADT/SetVector.h"

using namespace clang;

namespace memspace::frontend {

ModelBody::ModelBody(FunctionLowering &Lowering, const FunctionDecl *Function)
    : Lowering(Lowering), Code(Lowering.Code), Function(Function),
      Class(isa<CXXMethodDecl>(Function) ? cast<CXXMethodDecl>(Function)->getParent() : nullptr) {}

Operand ModelBody::hostStorage() {
  return Lowering.intrinsic(ir::Intrinsic::Storage,
                            {unknown(), constant(static_cast<int64_t>(ir::Tag::Host))});
}

void ModelBody::swapBytes(Operand First, Operand Second, int64_t Size) {
  Operand Spare = Code.local(0, Size);
  Code.copy(Spare, First, Size);
  Code.copy(First, Second, Size);
  Code.copy(Second, Spare, Size);
}

QualType ModelBody::type(unsigned Index) const {
  return Function->getParamDecl(Index)->getType().getNonReferenceType();
}

bool ModelBody::isMoved(unsigned Index) const {
  return !Function->getParamDecl(Index)->getType()->isLValueReferenceType();
}

Stored ModelBody::argument(unsigned Index) {
  QualType Declared = Function->getParamDecl(Index)->getType();
  unsigned Position = Index + (Class ? 1 : 0);
  if (Declared->isReferenceType() || isAggregate(Declared))
    return {Lowering.parameter(Position), type(Index)};
  return {{Operand::LocalAddress, Position}, Declared};
}

Operand ModelBody::scalar(unsigned Index) {
  return Lowering.loadScalar(argument(Index).Address, type(Index));
}

Stored ModelBody::keepArgument(unsigned Index) {
  Stored Given = argument(Index);
  if (Given.Type->isFunctionType() || Given.Type->isArrayType())
    return Given;
  Stored Copy{Lowering.intrinsic(ir::Intrinsic::Keep), Given.Type};
  constructCopy(Copy, Given.Address, isMoved(Index));
  return Copy;
}

bool ModelBody::returnWord(Operand Value) {
  if (isAggregate(Function->getReturnType()))
    Code.storeWord({Operand::ResultAddress}, 0, std::exchange(Value, unknown()));
  Code.ret(Value);
  return true;
}

static const CXXConstructorDecl *
findConstructor(QualType Type, llvm::function_ref<bool(const CXXConstructorDecl *)> Fits) {
  const CXXRecordDecl *Class = Type->getAsCXXRecordDecl();
  if (hasLayout(Class))
    for (const CXXConstructorDecl *Constructor : Class->getDefinition()->ctors())
      if (!Constructor->isDeleted() && Fits(Constructor))
        return Constructor;
  return nullptr;
}

void ModelBody::constructDefault(Stored Target) {
  if (!isAggregate(Target.Type))
    return Lowering.storeScalar(Target.Address, constant(0), Target.Type);
  const CXXConstructorDecl *Constructor = findConstructor(
      Target.Type, [](const CXXConstructorDecl *Found) { return Found->isDefaultConstructor(); });
  bool Zeroed =
      Constructor ? !Constructor->isUserProvided() : Target.Type.isTrivialType(Lowering.Context);
  Code.fill(Target.Address, Zeroed ? constant(0) : unknown(), Lowering.size(Target.Type));
  if (Constructor && !Constructor->isTrivial())
    Lowering.callDirect(Constructor, Target.Address);
}

void ModelBody::constructCopy(Stored Target, Operand Source, bool Move) {
  if (!isAggregate(Target.Type))
    return Lowering.storeScalar(Target.Address, Lowering.loadScalar(Source, Target.Type),
                                Target.Type);
  const CXXConstructorDecl *Constructor = nullptr;
  if (Move)
    Constructor = findConstructor(
        Target.Type, [](const CXXConstructorDecl *Found) { return Found->isMoveConstructor(); });
  if (!Constructor)
    Constructor = findConstructor(
        Target.Type, [](const CXXConstructorDecl *Found) { return Found->isCopyConstructor(); });
  if (Constructor)
    Lowering.spellImplicitCopy(Target.Address, Source, Constructor);
  if (Constructor && !Constructor->isTrivial()) {
    Lowering.callDirect(Constructor, {Target.Address, Source});
  } else if (Constructor || Target.Type.isTriviallyCopyableType(Lowering.Context)) {
    Code.copy(Target.Address, Source, Lowering.size(Target.Type));
  } else {
    Lowering.intrinsic(ir::Intrinsic::Scramble, Source);
    Code.fill(Target.Address, unknown(), Lowering.size(Target.Type));
  }
}

/// Whether Helper is `(T *, the parameters of Caller...)`.
static bool takesSameParameters(const FunctionDecl *Helper, const FunctionDecl *Caller,
                                QualType Type) {
  const ASTContext &Context = Helper->getASTContext();
  if (Helper->getNumParams() != Caller->getNumParams() + 1)
    return false;
  QualType Pointer = Helper->getParamDecl(0)->getType();
  return Pointer->isPointerType() &&
         Context.hasSameUnqualifiedType(Pointer->getPointeeType(), Type) &&
         llvm::all_of(llvm::zip(Helper->parameters().drop_front(), Caller->parameters()),
                      [&](const auto &Pair) {
                        return Context.hasSameType(std::get<0>(Pair)->getType(),
                                                   std::get<1>(Pair)->getType());
                      });
}

/// Overload resolution has been done inside the library's real body: this finds the helper at the
/// bottom of it that says `new (p) T(arguments...)`.
static const FunctionDecl *findConstruction(const FunctionDecl *Caller, QualType Type) {
  llvm::SetVector<const FunctionDecl *> Functions;
  Functions.insert(Caller);
  for (size_t I = 0; I < Functions.size() && I < limits::SearchedFunctions; ++I) {
    const FunctionDecl *Candidate = Functions[I];
    bool Constructs = false;
    auto Visit = [&](const Stmt *S) {
      Constructs |= isa<CXXNewExpr>(S);
      if (const FunctionDecl *Callee = calleeOf(S);
          Callee && Callee->getDefinition() && isStandard(Callee))
        Functions.insert(Callee->getDefinition());
    };
    walkDefinition(Candidate, Visit);
    if (Constructs && takesSameParameters(Candidate, Caller, Type))
      return Candidate;
  }
  return nullptr;
}

void ModelBody::constructFromParameters(Stored Target) {
  if (count() == 0)
    return constructDefault(Target);
  if (count() == 1 && Lowering.Context.hasSameUnqualifiedType(type(0), Target.Type))
    return constructCopy(Target, argument(0).Address, isMoved(0));
  const FunctionDecl *Helper = findConstruction(Function, Target.Type);
  SmallVector<Operand> Arguments;
  if (const auto *Method = dyn_cast_or_null<CXXMethodDecl>(Helper); Method && !Method->isStatic())
    Arguments.push_back(unknown());
  Arguments.push_back(Target.Address);
  for (unsigned I = 0; I < count(); ++I)
    Arguments.push_back(argument(I).Address);
  if (Helper) {
    Lowering.callDirect(Helper, Arguments);
    return;
  }
  for (Operand Argument : ArrayRef(Arguments).drop_front())
    Lowering.intrinsic(ir::Intrinsic::Scramble, Argument);
  Code.fill(Target.Address, unknown(), Lowering.size(Target.Type));
}

const CXXConstructorDecl *ModelBody::soleConstructor(QualType Type, unsigned Arguments) {
  const CXXRecordDecl *Class = Type->getAsCXXRecordDecl();
  SmallVector<const CXXConstructorDecl *, 2> Found;
  if (hasLayout(Class) && !isStandard(Class))
    for (const CXXConstructorDecl *Constructor : Class->getDefinition()->ctors())
      if (Constructor->isUsed() && !Constructor->isCopyOrMoveConstructor() &&
          Constructor->getNumParams() >= Arguments &&
          Constructor->getMinRequiredArguments() <= Arguments)
        Found.push_back(Constructor);
  return Found.size() == 1 ? Found.front() : nullptr;
}

void ModelBody::construct(Operand Target, const CXXConstructorDecl *Constructor, unsigned First) {
  SmallVector<Operand> Arguments{Target};
  for (unsigned I = First; I < count(); ++I)
    Arguments.push_back(pass(argument(I), Constructor->getParamDecl(I - First)->getType()));
  Lowering.callDirect(Constructor, Arguments);
}

const CXXMethodDecl *findMethod(const CXXRecordDecl *Class, DeclarationName Name,
                                unsigned Parameters) {
  if (!hasLayout(Class))
    return nullptr;
  SmallVector<const CXXMethodDecl *, 2> Found;
  for (const NamedDecl *Member : Class->getDefinition()->lookup(Name)) {
    SmallVector<const FunctionDecl *, 2> Candidates{dyn_cast<FunctionDecl>(Member)};
    if (const auto *Template = dyn_cast<FunctionTemplateDecl>(Member))
      llvm::append_range(Candidates, Template->specializations());
    for (const FunctionDecl *Candidate : Candidates)
      if (Candidate && Candidate->getNumParams() >= Parameters &&
          Candidate->getMinRequiredArguments() <= Parameters)
        Found.push_back(cast<CXXMethodDecl>(Candidate));
  }
  if (Found.size() > 1)
    llvm::erase_if(Found, [](const CXXMethodDecl *Method) { return !Method->isUsed(); });
  // Among overloads that are all in use, a guess could invent a fault.
  if (!Found.empty())
    return Found.size() == 1 ? Found.front() : nullptr;
  for (const CXXBaseSpecifier &Base : Class->bases())
    if (const CXXRecordDecl *Record = Base.getType()->getAsCXXRecordDecl();
        offsetOfBase(Class, Record) == 0)
      if (const CXXMethodDecl *Inherited = findMethod(Record, Name, Parameters))
        return Inherited;
  return nullptr;
}

Operand ModelBody::pass(Stored Argument, QualType Parameter) {
  QualType Wanted = Parameter.getNonReferenceType();
  if (className(Argument.Type) == "reference_wrapper" && className(Wanted) != "reference_wrapper")
    Argument = {Code.loadWord(Argument.Address),
                typeArgument(Argument.Type->getAsCXXRecordDecl(), 0)};
  if ((Argument.Type->isArrayType() || Argument.Type->isFunctionType()) && Wanted->isPointerType())
    return Parameter->isReferenceType() ? unknown() : Argument.Address;
  if (!Parameter->isReferenceType() && !isAggregate(Parameter) && !isAggregate(Argument.Type))
    return Lowering.loadScalar(Argument.Address, Argument.Type);
  if (Lowering.Context.hasSameUnqualifiedType(Wanted, Argument.Type))
    return Argument.Address;
  // A conversion lies between them.
  Lowering.intrinsic(ir::Intrinsic::Scramble, Argument.Address);
  return Lowering.intrinsic(ir::Intrinsic::Doubt);
}

Operand ModelBody::invoke(Stored Callable, ArrayRef<Stored> Arguments, Operand Result) {
  QualType Type = Callable.Type;
  SmallVector<Operand> Values;
  Operand Callee;
  const FunctionProtoType *Prototype = nullptr;
  bool IsMethod = Type->isMemberFunctionPointerType() && !Arguments.empty();
  if (Type->isFunctionType()) {
    Callee = Callable.Address;
    Prototype = Type->getAs<FunctionProtoType>();
  } else if (Type->isFunctionPointerType() || IsMethod) {
    Callee = Code.loadWord(Callable.Address);
    Prototype = Type->getPointeeType()->getAs<FunctionProtoType>();
  } else if (const CXXMethodDecl *Call = findMethod(
                 Type->getAsCXXRecordDecl(),
                 Lowering.Context.DeclarationNames.getCXXOperatorName(OO_Call), Arguments.size())) {
    Callee = Lowering.Builder.function(Call, /*CalledByLibrary=*/true);
    Prototype = Call->getType()->getAs<FunctionProtoType>();
    if (!Call->isStatic())
      Values.push_back(Callable.Address);
  }
  if (IsMethod) {
    Stored Object = Arguments.front();
    StringRef Holder = className(Object.Type);
    bool Indirect = Object.Type->isPointerType() || Holder == "reference_wrapper" ||
                    Holder == "shared_ptr" || Holder == "unique_ptr";
    Values.push_back(Indirect ? Code.loadWord(Object.Address) : Object.Address);
    Arguments = Arguments.drop_front();
  }
  if (!Prototype || Prototype->getNumParams() < Arguments.size()) {
    SmallVector<Operand> Touched{Callable.Address};
    for (Stored Argument : Arguments)
      Touched.push_back(Argument.Address);
    Code.havoc(Touched);
    return Lowering.intrinsic(ir::Intrinsic::Doubt);
  }
  ir::CallDetails Details;
  Details.Arguments.resize(Values.size());
  for (auto [Argument, Parameter] : llvm::zip(Arguments, Prototype->param_types())) {
    Values.push_back(pass(Argument, Parameter));
    Details.Arguments.emplace_back().Flags = Lowering.Builder.passingFlags(Parameter);
  }
  return Code.call(ir::Opcode::Call, Callee, Result, Values, std::move(Details),
                   IsMethod ? ir::Instruction::Virtual : 0);
}

Operand ModelBody::makeFunction(unsigned Parameters, llvm::function_ref<void(ModelBody &)> Body) {
  return Lowering.Builder.makeFunction(Parameters, [&](FunctionLowering &Inner) {
    ModelBody InnerBody(Inner, Function);
    Body(InnerBody);
  });
}

} // namespace memspace::frontend
