// Calls and launches, with what the source says about each argument.

#include "Frontend/FunctionLowering.h"
#include "Frontend/Recovery/StandIns.h"
#include "Frontend/Sizes.h"
#include "Frontend/Spelling.h"
#include "Frontend/Walk.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Lex/Lexer.h"

using namespace clang;

namespace memspace::frontend {

using ir::Argument;
using ir::Opcode;

Operand FunctionLowering::intrinsic(ir::Intrinsic Which, ArrayRef<Operand> Arguments) {
  return Code.call(Opcode::Call, Builder.namedFunction(ir::nameOf(Which)), unknown(), Arguments,
                   {});
}

Operand FunctionLowering::callNamed(StringRef Name, Operand Value, Argument Description) {
  ir::CallDetails Details;
  Details.Arguments.push_back(Description);
  return Code.call(Opcode::Call, Builder.namedFunction(Name), unknown(), Value, std::move(Details));
}

Operand FunctionLowering::callDirect(const FunctionDecl *Callee, ArrayRef<Operand> Arguments,
                                     Operand Result, uint8_t Flags) {
  Operand Address = Builder.function(Callee, InLibrary);
  ir::CallDetails Details;
  for (const ir::Parameter &Parameter : Builder.module().Functions[Address.Number].Parameters) {
    Argument &Described = Details.Arguments.emplace_back();
    Described.Flags = Parameter.Flags;
    if (Details.Arguments.size() == 1 && isa<CXXMethodDecl>(Callee))
      Described.PointeeSize = Parameter.Size;
  }
  return Code.call(Opcode::Call, Address, Result, Arguments, std::move(Details), Flags);
}

void FunctionLowering::forward(const CXXMethodDecl *Method, Operand Object, unsigned First) {
  SmallVector<Operand> Arguments{Object};
  for (unsigned I = 0; I < Method->getNumParams(); ++I)
    Arguments.push_back(parameter(First + I));
  Code.ret(callDirect(Method, Arguments, resultFor(Method->getReturnType())));
}

/// The text that a name was written as, which inside a macro's body is the macro's own name.
static StringRef writtenAs(const ASTContext &Context, const Expr *Name) {
  const SourceManager &Sources = Context.getSourceManager();
  auto Range = CharSourceRange::getTokenRange(Sources.getFileLoc(Name->getBeginLoc()),
                                              Sources.getFileLoc(Name->getEndLoc()));
  return Lexer::getSourceText(Range, Sources, Context.getLangOpts());
}

/// Whether the expression names an array that cannot be the start of an allocated block.
static bool namesArray(const Expr *E) {
  if (const VarDecl *Variable = variableOf(E))
    return Variable->getType()->isArrayType();
  const auto *Member = dyn_cast<MemberExpr>(E);
  const auto *Field = Member ? dyn_cast<FieldDecl>(Member->getMemberDecl()) : nullptr;
  // A block that starts with its data may be released by that name.
  return Field && Field->getType()->isArrayType() &&
         (offsetOf(Field).value_or(0) != 0 ||
          Field->getType()->getBaseElementTypeUnsafe()->isPointerType());
}

Argument FunctionLowering::describe(const Expr *Passed) {
  Argument Result;
  if (Passed->getType().isNull() || Passed->isTypeDependent())
    return Result;
  auto IsAddress = [](const Expr *E) { return E->getType()->isPointerType(); };
  const Expr *Original = Passed->IgnoreParens();
  while (const auto *Cast = dyn_cast<CastExpr>(Original)) {
    if (Passed->isGLValue() || !IsAddress(Cast->getSubExpr()) || Cast->getSubExpr()->isGLValue())
      break;
    Original = Cast->getSubExpr()->IgnoreParens();
  }
  QualType Type = Original->getType();
  if (Passed->isGLValue())
    Type = Context.getLValueReferenceType(Type);
  Result.Flags = Builder.passingFlags(Type) & ~Argument::ReadOnly;
  if (Result.has(Argument::Aggregate)) {
    Result.PointeeSize = size(Type);
    Result.Flags |= holdsPointers(Type) ? Argument::HoldsPointers : 0;
  } else if (Result.has(Argument::Address)) {
    QualType Pointee = Type->getPointeeType();
    // An object with virtual methods may be larger than its type says.
    const CXXRecordDecl *Class = Pointee->getAsCXXRecordDecl();
    bool MayBeDerived =
        Passed->isGLValue() && hasLayout(Class) && Class->isPolymorphic() && !isStandard(Class);
    Result.PointeeSize = MayBeDerived ? 0 : size(Pointee);
    if (Pointee->isPointerType())
      Result.InnerSize = size(Pointee->getPointeeType());
    if (Pointee->isPointerType() && holdsPointers(Pointee->getPointeeType()))
      Result.Flags |= Argument::InnerHoldsPointers;
    if (!Pointee->isDependentType() && holdsPointers(Pointee))
      Result.Flags |= Argument::HoldsPointers;
    if (Passed->isGLValue()
            ? Passed->getType().isConstQualified()
            : IsAddress(Passed) && Passed->getType()->getPointeeType().isConstQualified())
      Result.Flags |= Argument::ReadOnly;
  }
  if (const auto *Unary = dyn_cast<UnaryOperator>(Passed->IgnoreParenCasts());
      Unary && Unary->getOpcode() == UO_AddrOf) {
    Result.Flags |= Argument::AddressOf;
    if (isa<DeclRefExpr, MemberExpr>(Unary->getSubExpr()->IgnoreParens()))
      Result.Flags |= Argument::OneObject;
  }
  if (Type->isIntegerType())
    walk(Passed, [&](const Stmt *S) {
      if (const auto *Trait = dyn_cast<UnaryExprOrTypeTraitExpr>(S))
        Result.Flags |= Trait->getKind() == UETT_SizeOf ? Argument::UsesSizeof : 0;
    });
  if (InLibrary || isa<StringLiteral, FloatingLiteral>(Passed->IgnoreParenImpCasts()))
    return Result;
  if (IsAddress(Passed) && namesArray(Passed->IgnoreParenCasts()))
    Result.Flags |= Argument::NamedArray;
  if (Builder.HasStandIns && Type->isPointerType() && !Result.has(Argument::OneObject) &&
      holdsStandIn(Type->getPointeeType()))
    Result.PointeeSize = 0;
  if (Builder.HasStandIns && Result.InnerSize != 0 &&
      holdsStandIn(Type->getPointeeType()->getPointeeType()))
    Result.InnerSize = 0;
  if (Type->isIntegerType() && !(Builder.HasStandIns && restsOnStandIn(Passed)))
    describeSize(Context, Passed, Result);
  describeElements(Passed, Result);
  std::string Text = spell(Context, Passed);
  Result.Text = Builder.intern(Text);
  if (const auto *Name = dyn_cast<DeclRefExpr>(Passed->IgnoreParenImpCasts());
      Name && isa<EnumConstantDecl>(Name->getDecl()) && writtenAs(Context, Name) == Text)
    Result.Editable = Builder.place(Name->getBeginLoc());
  return Result;
}

void FunctionLowering::addArguments(CallSite &Site, ArrayRef<const Expr *> Arguments,
                                    const FunctionDecl *Callee) {
  for (const Expr *Passed : Arguments) {
    Operand Value = evaluate(Passed);
    Argument Description = describe(Passed);
    if (QualType Pointer = Builder.unwrapped(Callee, Passed->getType());
        !Pointer.isNull() && Passed->isPRValue()) {
      Value = Code.loadWord(Value);
      Description.Flags = Builder.passingFlags(Pointer);
      Description.PointeeSize = Pointer->isPointerType() ? size(Pointer->getPointeeType()) : 0;
    }
    Site.Arguments.push_back(Value);
    Site.Details.Arguments.push_back(Description);
  }
}

void FunctionLowering::addObject(CallSite &Site, const Expr *Object, const CXXMethodDecl *Method) {
  Site.Arguments.push_back(evaluate(Object));
  Argument Description = describe(Object);
  if (Method && Method->isVirtual() && !isStandard(Method))
    Description.PointeeSize = 0;
  Description.Flags &= Argument::HoldsPointers;
  Description.Flags |= Argument::Address | Argument::Reference | Argument::PointsToRecord;
  Description.Flags |= Method && Method->isConst() ? Argument::ReadOnly : 0;
  Site.Details.Arguments.push_back(Description);
}

void FunctionLowering::describeCallee(CallSite &Site, const Expr *Name,
                                      const FunctionDecl *Callee) {
  Name = Name->IgnoreParenImpCasts();
  if (InLibrary || !Callee || !Callee->getIdentifier() || !isa<DeclRefExpr>(Name))
    return;
  // The toolkit renames calls by macro, as cuMemFree to cuMemFree_v2.
  StringRef Written = writtenAs(Context, Name);
  StringRef Bare = Written.substr(Written.rfind(':') + 1);
  StringRef Rest = Callee->getName();
  if (Bare.empty() || !Rest.consume_front(Bare) || (!Rest.empty() && !Rest.starts_with("_")) ||
      Written.find_first_of("\r\n") != StringRef::npos)
    return;
  Site.Details.Callee = Builder.intern(Written);
  Site.Details.Editable = Builder.place(Name->getBeginLoc());
}

Operand FunctionLowering::lowerLaunch(const CUDAKernelCallExpr *Launch) {
  constexpr unsigned StreamArgument = 3;
  Operand Stream = constant(0);
  if (const CallExpr *Configuration = Launch->getConfig())
    for (auto [Index, Setting] : llvm::enumerate(Configuration->arguments())) {
      if (Index == StreamArgument)
        Stream = evaluate(Setting);
      else if (!isa<CXXDefaultArgExpr>(Setting))
        evaluate(Setting);
    }
  CallSite Site;
  Operand Kernel;
  if (standInName(Launch->getDirectCallee()).empty()) {
    Kernel = evaluate(Launch->getCallee());
    addArguments(Site, {Launch->getArgs(), Launch->getNumArgs()}, nullptr);
  } else {
    Kernel = addStandInKernel(Site, Launch);
  }
  at(Launch->getBeginLoc());
  for (auto [Passed, Value] : llvm::zip(Launch->arguments(), Site.Arguments))
    if (Passed->isPRValue())
      readPointerMembers(Value, Passed->getType());
  return Code.call(Opcode::Launch, Kernel, Stream, Site.Arguments, std::move(Site.Details));
}

/// The callee reads these with va_arg, which is not followed, unless it only formats them.
void FunctionLowering::escapeVariadicArguments(const FunctionDecl *Callee, const CallSite &Site) {
  unsigned Named = Callee->getNumParams();
  if (Named != 0)
    if (QualType Last = Callee->getParamDecl(Named - 1)->getType();
        Last->isPointerType() && Last->getPointeeType()->isCharType())
      return;
  Named += isa<CXXMethodDecl>(Callee) && !cast<CXXMethodDecl>(Callee)->isStatic() ? 1 : 0;
  for (size_t Index = Named; Index < Site.Arguments.size(); ++Index) {
    const Argument &Passed = Site.Details.Arguments[Index];
    intrinsic(ir::Intrinsic::Scramble, Site.Arguments[Index]);
    if (Passed.has(Argument::HoldsPointers) && !Passed.has(Argument::ReadOnly))
      Code.fill(Site.Arguments[Index], unknown(), Passed.PointeeSize);
  }
}

Operand FunctionLowering::lowerCall(const CallExpr *Call, Operand Result) {
  if (const auto *Launch = dyn_cast<CUDAKernelCallExpr>(Call))
    return lowerLaunch(Launch);
  const Expr *CalleeExpr = Call->getCallee()->IgnoreParens();
  if (isa<CXXPseudoDestructorExpr>(CalleeExpr))
    return unknown();
  const FunctionDecl *Callee = Call->getDirectCallee();
  if (Builder.HasStandIns && Callee && !Callee->isTrivial() &&
      (!standInName(Callee).empty() || isStandInSupport(Callee)))
    return lowerStandInCall(Call);
  if (Callee)
    if (std::optional<Operand> Builtin = lowerBuiltin(Call, Callee))
      return *Builtin;

  const auto *Method = dyn_cast_or_null<CXXMethodDecl>(Callee);
  ArrayRef<const Expr *> Arguments(Call->getArgs(), Call->getNumArgs());
  CallSite Site;
  Operand Target;
  bool Dispatches = Method && Method->isVirtual();
  const Expr *Object = nullptr;
  if (const auto *Member = dyn_cast<MemberExpr>(CalleeExpr->IgnoreImpCasts()); Member && Method) {
    Object = Method->isImplicitObjectMemberFunction() ? Member->getBase() : nullptr;
    if (Method->isStatic() && Member->getBase()->HasSideEffects(Context))
      evaluate(Member->getBase());
    Dispatches = Dispatches && !Member->hasQualifier();
  } else if (const auto *Bound = dyn_cast<BinaryOperator>(CalleeExpr);
             Bound && Bound->isPtrMemOp()) {
    Object = Bound->getLHS();
    Target = value(Bound->getRHS());
    Dispatches = true;
  } else if (Method && isa<CXXOperatorCallExpr>(Call)) {
    Object = Method->isImplicitObjectMemberFunction() ? Arguments.front() : nullptr;
    Arguments = Arguments.drop_front(Object || Method->isStatic() ? 1 : 0);
  } else if (!Callee) {
    Target = evaluate(CalleeExpr);
  }

  if (Object && Method && Method->isTrivial()) {
    Operand Source = Arguments.empty() ? unknown() : address(Arguments.front());
    Operand Destination = evaluate(Object);
    if (!Arguments.empty() && !Method->getParent()->isEmpty()) {
      at(Call->getBeginLoc());
      spellImplicitCopy(Destination, Source, Method);
      // Of the two, the side that is reached through a pointer is the one to name.
      bool FromPointer = pointerBehind(Object) == Object->IgnoreParenCasts();
      Code.copy(Destination, Source, size(Method->getFunctionObjectParameterType()),
                pointerText(FromPointer ? Arguments.front() : Object, unknown()));
    }
    return Destination;
  }

  if (Object)
    addObject(Site, Object, Method);
  addArguments(Site, Arguments, Callee);
  describeCallee(Site, CalleeExpr, Callee);
  bool IntoLibrary = Callee && Builder.isSystem(Callee);
  if (IntoLibrary)
    beforeLibraryCall(Call, Site);
  else if (Callee && Callee->isVariadic())
    escapeVariadicArguments(Callee, Site);
  if (Callee)
    Target = Builder.function(Callee, InLibrary);
  if (Dispatches && Method && Object && Method->getDevirtualizedMethod(Object, false) == Method)
    Dispatches = false;
  at(isa<CXXMemberCallExpr>(Call) ? Call->getExprLoc() : Call->getBeginLoc());
  if (Object && Method &&
      (Method->isCopyAssignmentOperator() || Method->isMoveAssignmentOperator()))
    spellImplicitCopy(Site.Arguments[0], Site.Arguments[1], Method);
  uint8_t Flags = (Dispatches ? ir::Instruction::Virtual : 0) |
                  (Call == Statement ? ir::Instruction::Discarded : 0);
  Operand Value = catching(Dispatches ? nullptr : Callee, [&] {
    return Code.call(Opcode::Call, Target, Result, Site.Arguments, Site.Details, Flags);
  });
  if (Callee && Callee->isNoReturn())
    Code.unreachable();
  return IntoLibrary ? afterLibraryCall(Call, Site, Value, Result) : Value;
}

} // namespace memspace::frontend
