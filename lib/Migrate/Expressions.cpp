// Expressions other than calls.

#include "Migrate/Identity.h"
#include "Migrate/Inferred.h"
#include "Migrate/Walker.h"
#include "clang/AST/ASTContext.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;

namespace memspace::migrate {

static constexpr StringRef Recast = "its address is cast to another type";

const Expr *skipWrappers(const Expr *E) {
  for (const Expr *Before = nullptr; E != Before;) {
    Before = E;
    E = E->IgnoreParens();
    if (const auto *Full = dyn_cast<FullExpr>(E))
      E = Full->getSubExpr();
    else if (const auto *Bound = dyn_cast<CXXBindTemporaryExpr>(E))
      E = Bound->getSubExpr();
    else if (const auto *Default = dyn_cast<CXXDefaultArgExpr>(E))
      E = Default->getExpr();
  }
  return E;
}

bool castsToBase(const CastExpr *Cast) {
  const auto *Part = dyn_cast<ImplicitCastExpr>(Cast->getSubExpr());
  return !Cast->path_empty() || (Part && Part->isPartOfExplicitCast() && castsToBase(Part));
}

Spaces Walker::reachableHere() const {
  const Side Here = sideOf(Current);
  return (Here == Side::Device ? AnySpace : HostReachable) &
         (Here == Side::Host ? AnySpace : DeviceReachable);
}

Use &Walker::consume(const Value &V, const Expr *E, const Twine &WhyRaw, Demands Needs,
                     Spaces Accepts) {
  if (V.Sources.empty())
    return Unrecorded;
  Use &Added = Found.Uses.emplace_back();
  Added.Sources = V.Sources;
  Added.At = Text.position(E->getBeginLoc());
  Added.Accepts = V.Other ? 0 : Accepts;
  Added.KeepTyped = V.KeepTyped;
  Added.Needs = Needs;
  Added.WhyRaw = WhyRaw.str();
  return Added;
}

void Walker::escape(const Expr *E, const Twine &Where, Demands Needs) {
  if (!isPointerValue(E))
    return Slots.block(object(E), E->getExprLoc(), "it is passed by reference to " + Where);
  const Value V = pointer(E);
  Slots.block(V.Target, E->getExprLoc(), "its address is passed to " + Where);
  consume(V, E, "it is passed to " + Where, sideOf(Current) == Side::Device ? OnDevice : Needs);
}

void Walker::escapeChildren(const Stmt *S) {
  for (const Stmt *Child : S->children()) {
    if (const auto *E = dyn_cast_or_null<Expr>(Child))
      escape(E);
    else
      statement(Child);
  }
}

void Walker::discard(const Expr *E) {
  if (!isPointerValue(E))
    return void(object(E));
  const Value V = pointer(E);
  consume(V, E, "it is cast or mixed with a raw pointer", 0, V.KeepTyped.isEmpty() ? AnySpace : 0);
}

// A typed pointer converts to bool only where the language asks for a condition.
void Walker::condition(const Expr *E) {
  const auto *Test = dyn_cast<CastExpr>(skipWrappers(E));
  discard(Test && Test->getCastKind() == CK_PointerToBoolean ? Test->getSubExpr() : E);
}

Shape Walker::name(const ValueDecl *Named, SourceLocation At) {
  Seen.insert(At);
  const Shape Levels = Slots.slotsOf(Named);
  if (!Levels.empty())
    Found.Seen.insert(Text.position(At));
  return Levels;
}

Shape Walker::member(const MemberExpr *Member, Intent How) {
  if (Member->isArrow())
    Slots.block(dereference(Member->getBase(), How), Member->getExprLoc(), Recast);
  else
    Slots.block(object(Member->getBase(), How), Member->getExprLoc(),
                "its container is used in a way that cannot be followed");
  return name(Member->getMemberDecl(), Member->getMemberLoc());
}

Shape Walker::dereference(const Expr *Pointer, Intent How) {
  const Value V = pointer(Pointer, How);
  // Plain C++ refuses `sizeof *d`, and a header may be compiled as that too.
  const bool OnlyMeasured = IsUnevaluated && Context.getLangOpts().CUDA &&
                            Context.getSourceManager().isInMainFile(Pointer->getExprLoc());
  const Spaces Reachable = OnlyMeasured ? AnySpace : reachableHere();
  Use &Read = consume(V, Pointer,
                      V.KeepTyped.isEmpty() ? "it is dereferenced where its type forbids that"
                                            : "it is cast and dereferenced",
                      0, V.KeepTyped.isEmpty() ? Reachable : 0);
  if (How == Access && !IsUnevaluated && sideOf(Current) == Side::Both) {
    Read.Needs = Opaque;
  } else if (How == Access && !IsUnevaluated) {
    Read.Needs = sideOf(Current) == Side::Host ? OnHost : OnDevice;
    Read.Refuses = AnySpace & ~Reachable;
    Read.Fault = sideOf(Current) == Side::Host ? "it is device memory that the host dereferences"
                                               : "it is pinned memory that a kernel dereferences";
  }
  return V.Target;
}

Shape Walker::object(const Expr *E, Intent How) {
  E = skipWrappers(E);
  if (const auto *Reference = dyn_cast<DeclRefExpr>(E)) {
    const Shape Levels = name(Reference->getDecl(), Reference->getLocation());
    if (!isa<FunctionDecl>(Reference->getDecl()))
      return Levels;
    Slots.block(Levels, E->getExprLoc(), "the address of its function is taken");
    return {};
  }
  if (const auto *Member = dyn_cast<MemberExpr>(E))
    return member(Member, How);
  if (const auto *Element = dyn_cast<ArraySubscriptExpr>(E);
      Element && isPointerValue(Element->getBase())) {
    escape(Element->getIdx());
    return dereference(Element->getBase(), How);
  }
  if (const auto *Unary = dyn_cast<UnaryOperator>(E)) {
    if (Unary->getOpcode() == UO_Deref)
      return dereference(Unary->getSubExpr(), How);
    if (Unary->isIncrementDecrementOp())
      return object(Unary->getSubExpr());
  }
  if (const auto *Binary = dyn_cast<BinaryOperator>(E)) {
    if (Binary->isAssignmentOp()) {
      const Shape Target = object(Binary->getLHS());
      initialize(Binary->isCompoundAssignmentOp() ? Shape() : Target, Binary->getRHS());
      return Target;
    }
    if (Binary->isCommaOp()) {
      discard(Binary->getLHS());
      if (!isPointerValue(Binary))
        return object(Binary->getRHS(), How);
    }
  }
  if (const auto *Call = dyn_cast<CallExpr>(E))
    return call(Call);
  if (const auto *Construction = dyn_cast<CXXConstructExpr>(E))
    return construct(Construction);
  if (const auto *Temporary = dyn_cast<MaterializeTemporaryExpr>(E);
      Temporary && !isPointerValue(Temporary->getSubExpr()))
    return object(Temporary->getSubExpr(), How);
  if (const auto *Cast = dyn_cast<ImplicitCastExpr>(E); Cast && Cast->getCastKind() == CK_NoOp)
    return object(Cast->getSubExpr(), How);
  if (const auto *Choice = dyn_cast<ConditionalOperator>(E)) {
    condition(Choice->getCond());
    const Shape First = object(Choice->getTrueExpr(), How);
    Slots.unify(First, object(Choice->getFalseExpr(), How), E->getExprLoc(),
                "it is chosen against a pointer that stays raw");
    return First;
  }
  other(E);
  return {};
}

void Walker::other(const Expr *E) {
  if (const auto *Binary = dyn_cast<BinaryOperator>(E)) {
    if (Binary->isLogicalOp()) {
      condition(Binary->getLHS());
      return condition(Binary->getRHS());
    }
    if (isPointerValue(Binary->getLHS()) && isPointerValue(Binary->getRHS()))
      return compare(Binary);
  }
  if (const auto *Not = dyn_cast<UnaryOperator>(E); Not && Not->getOpcode() == UO_LNot)
    return condition(Not->getSubExpr());
  if (const auto *Cast = dyn_cast<ExplicitCastExpr>(E);
      Cast && (E->getType()->isVoidType() || E->getType()->isBooleanType()))
    return condition(Cast->getSubExpr());
  if (const auto *Size = dyn_cast<UnaryExprOrTypeTraitExpr>(E); Size && !Size->isArgumentType()) {
    const llvm::SaveAndRestore Enter(IsUnevaluated, true);
    if (isPointerValue(Size->getArgumentExpr()))
      return escape(Size->getArgumentExpr(), "sizeof", 0);
    return void(object(Size->getArgumentExpr()));
  }
  if (const auto *Delete = dyn_cast<CXXDeleteExpr>(E))
    return void(consume(pointer(Delete->getArgument()), E, "it is deleted", OnHost));
  if (const auto *Cast = dyn_cast<CastExpr>(E); Cast && Cast->getCastKind() == CK_PointerToBoolean)
    return escape(Cast->getSubExpr(), "a bool", 0);
  if (const auto *Cast = dyn_cast<CastExpr>(E); Cast && Cast->getCastKind() == CK_PointerToIntegral)
    return escape(Cast->getSubExpr(), "an integer");
  if (const auto *Lambda = dyn_cast<LambdaExpr>(E))
    return lambda(Lambda);
  if (const auto *List = dyn_cast<InitListExpr>(E))
    return initializeFromList({}, List);
  if (const auto *Block = dyn_cast<StmtExpr>(E); Block && isPointerValue(E)) {
    for (const Stmt *Inner : drop_end(Block->getSubStmt()->body()))
      statement(Inner);
    if (const auto *Last = dyn_cast<Expr>(Block->getSubStmt()->body_back()))
      escape(Last);
    return;
  }
  escapeChildren(E);
}

void Walker::compare(const BinaryOperator *Comparison) {
  Value Left = pointer(Comparison->getLHS());
  const Value Right = pointer(Comparison->getRHS());
  const bool HasNull = Left.Sources.empty() || Right.Sources.empty();
  const Value Both = merge(std::move(Left), Right, Comparison->getExprLoc());
  const bool HasOperator = !HasNull || Comparison->isEqualityOp();
  consume(Both, Comparison, "it is compared with a pointer of another type", 0,
          HasOperator && Both.KeepTyped.isEmpty() ? AnySpace : 0);
}

Walker::Value Walker::merge(Value A, const Value &B, SourceLocation At) {
  Slots.unify(A.Target, B.Target, At, "its address is mixed with that of a raw pointer");
  if (A.Target == Shape{AnySlot})
    A.Target = B.Target;
  llvm::append_range(A.Sources, B.Sources);
  A.KeepTyped += B.KeepTyped;
  A.IsRecast |= B.IsRecast;
  if (B.Other)
    A.Other = {Spaces(A.Other.Holds | B.Other.Holds), A.Other ? 0 : B.Other.Key,
               A.Other.IsUnwrapped || B.Other.IsUnwrapped};
  return A;
}

static bool takesPostfix(const Expr *E) {
  E = E->IgnoreImplicit();
  if (const auto *Operator = dyn_cast<CXXOperatorCallExpr>(E))
    return Operator->getOperator() == OO_Subscript || Operator->getOperator() == OO_Call;
  return isa<DeclRefExpr, MemberExpr, ArraySubscriptExpr, CallExpr, ParenExpr>(E);
}

Walker::Value Walker::read(ShapeRef Levels, const Expr *E) {
  if (outermost(Levels) == NoSlot)
    return Value::foreign(UnknownSpace, belowOutermost(Levels), keyOf(E, Text));
  Source From{Levels[0], Text.position(E->getBeginLoc()), Text.span(E->getSourceRange()), {}};
  From.Key = keyOf(E, Text);
  From.Unwrap = takesPostfix(E) ? Text.wrap(E->getSourceRange(), "", ".get()")
                                : Text.wrap(E->getSourceRange(), "(", ").get()");
  return {{From}, {}, belowOutermost(Levels), {}};
}

// Only one arm of a choice is read, so the two need not have one type.
Walker::Value Walker::load(const Expr *E) {
  const auto *Choice = dyn_cast<ConditionalOperator>(E->IgnoreParens());
  if (!Choice || !Choice->getTrueExpr()->isGLValue() || !Choice->getFalseExpr()->isGLValue())
    return read(object(E), E);
  condition(Choice->getCond());
  Value First = load(Choice->getTrueExpr());
  return merge(std::move(First), load(Choice->getFalseExpr()), E->getExprLoc());
}

static Spaces spaceOfObject(const Expr *E) {
  const auto *Name = dyn_cast<DeclRefExpr>(E);
  const bool IsInPlace = Name && !Name->getDecl()->getType()->isReferenceType();
  return IsInPlace || isa<StringLiteral>(E) ? Pageable : UnknownSpace;
}

/// Whether `p + Index` needs no parentheses around Index.
static bool bindsTighterThanPlus(const Expr *Index) {
  Index = Index->IgnoreImplicit();
  if (const auto *Binary = dyn_cast<BinaryOperator>(Index))
    return Binary->isMultiplicativeOp();
  return takesPostfix(Index) || isa<IntegerLiteral, UnaryOperator, ExplicitCastExpr>(Index);
}

// `&p[i]` would be raw, and for device memory an access, so it becomes `p + i`.
Walker::Value Walker::addressOf(const UnaryOperator *Address) {
  const auto *Element = dyn_cast<ArraySubscriptExpr>(Address->getSubExpr()->IgnoreParens());
  if (!Element || Element->getLHS() != Element->getBase() || !isPointerValue(Element->getBase())) {
    const Expr *Operand = Address->getSubExpr()->IgnoreParens();
    return Value::foreign(spaceOfObject(Operand), object(Operand, AddressOnly));
  }
  const Expr *Base = Element->getBase(), *Index = Element->getIdx();
  escape(Index);
  Value V = pointer(Base);
  if (V.Sources.empty())
    return V;
  if (V.Sources.size() == 1 && !V.Other && V.KeepTyped.isEmpty())
    V.Sources[0].RawAlready = reachableHere();

  const std::optional<Span> BaseText = Text.span(Base->getSourceRange());
  const std::optional<Span> IndexText = Text.span(Index->getSourceRange());
  if (!BaseText || !IndexText) {
    V.KeepTyped.Possible = false;
    return V;
  }
  const Position Bracket{BaseText->Begin.File, BaseText->End};
  if (Text.text(Bracket.File).slice(IndexText->Begin.Offset, IndexText->End) == "0") {
    V.KeepTyped += Text.replaceAround(Address->getSourceRange(), Base->getSourceRange(), "", "");
    return V;
  }
  const bool IsBare = bindsTighterThanPlus(Index);
  V.KeepTyped += Text.replaceAround(
      Address->getSourceRange(), {Base->getBeginLoc(), Index->getEndLoc()}, "", IsBare ? "" : ")");
  V.KeepTyped += Text.replace(Bracket, IndexText->Begin.Offset, IsBare ? " + " : " + (");
  return V;
}

Rewrite Walker::respellCast(const ExplicitCastExpr *Cast) {
  const Expr *Operand = Cast->getSubExprAsWritten();
  const QualType From = Operand->getType()->getPointeeType();
  const QualType To = Cast->getType()->getPointeeType();
  const auto Written = Cast->getTypeInfoAsWritten()->getTypeLoc().getAs<PointerTypeLoc>();
  if (From.isNull() || !Written || !Text.isWritten(Written.getStarLoc()) ||
      !isa<CStyleCastExpr, CXXNamedCastExpr>(Cast))
    return Rewrite::impossible();

  const bool DropsQualifier = From.getCVRQualifiers() & ~To.getCVRQualifiers();
  if (DropsQualifier && !Context.hasSameUnqualifiedType(From, To))
    return Rewrite::impossible();
  const bool IsStatic = isa<CXXStaticCastExpr>(Cast) || castsToBase(Cast);
  const StringRef Kind = DropsQualifier ? "const" : IsStatic ? "static" : "reinterpret";
  const std::optional<Span> Head = Text.span({Cast->getBeginLoc(), Written.getStarLoc()});
  if (!Head)
    return Rewrite::impossible();
  StringRef Element = Text.text(Head->Begin.File).slice(Head->Begin.Offset, Head->End - 1);
  Element = Element.substr(Element.find_first_of("(<") + 1).trim();
  const bool HasParentheses = isa<ParenExpr>(Operand);
  return Text.replaceAround(
      Cast->getSourceRange(), Operand->getSourceRange(),
      ("memspace::" + Kind + "_pointer_cast<" + Element + (HasParentheses ? ">" : ">(")).str(),
      HasParentheses ? "" : ")");
}

static bool isHostAllocation(const Expr *E) {
  const auto *Call = dyn_cast<CallExpr>(E->IgnoreParenImpCasts());
  return Call && rolesOf(Call).ReturnsPageable;
}

Walker::Value Walker::convert(const CastExpr *Cast, Intent How) {
  const Expr *Operand = Cast->getSubExpr();
  const auto *Explicit = dyn_cast<ExplicitCastExpr>(Cast);
  switch (Cast->getCastKind()) {
  case CK_LValueToRValue:
    return load(Operand);
  case CK_ArrayToPointerDecay:
    return Value::foreign(spaceOfObject(Operand), object(Operand, How));
  case CK_NoOp:
  case CK_BitCast:
  case CK_DerivedToBase:
  case CK_UncheckedDerivedToBase:
    if (isPointerValue(Operand))
      break;
    [[fallthrough]];
  default:
    escape(Operand);
    if (Cast->getCastKind() != CK_NullToPointer)
      return Value::foreign(UnknownSpace, {}, keyOf(Operand, Text));
  }

  Value V = isPointerValue(Operand) ? pointer(Operand, How) : Value{{}, {}, {AnySlot}, {}};
  if (const auto *Alias = Explicit ? Explicit->getTypeAsWritten()->getAs<TypedefType>() : nullptr)
    Slots.block(Slots.shapeOf(Alias->getDecl()), Cast->getExprLoc(), "a cast names it");
  const bool IsNull = V.Sources.empty() && !V.Other;
  if (IsNull && Explicit) {
    const std::optional<Span> Whole = Text.span(Cast->getSourceRange());
    V.KeepTyped = Whole && Text.isWritten(Cast->getBeginLoc()) && !Cast->HasSideEffects(Context)
                      ? Text.replace(Whole->Begin, Whole->End, "nullptr")
                      : Rewrite::impossible();
  }
  if (IsNull || (!Explicit && Cast->getCastKind() != CK_BitCast))
    return V;

  Slots.block(V.Target, Cast->getExprLoc(), Recast);
  V.Target.clear();
  if (Explicit && isHostAllocation(Operand)) {
    V.Target = belowOutermost(Slots.shapeOf(Explicit->getTypeInfoAsWritten()->getTypeLoc()));
  } else if (Explicit && !V.Sources.empty()) {
    V.KeepTyped += respellCast(Explicit);
    V.IsRecast = true;
  }
  return V;
}

Walker::Value Walker::pointer(const Expr *E, Intent How) {
  E = skipWrappers(E);
  if (const auto *Cast = dyn_cast<CastExpr>(E))
    return convert(Cast, How);
  if (const auto *Call = dyn_cast<CallExpr>(E)) {
    Value V = read(call(Call), E);
    if (isHostAllocation(Call))
      V.Other = {Pageable};
    else if (const Expr *Typed = unwrappedBy(Call))
      V.Other = {spaceOfType(Typed->getType()), 0, /*IsUnwrapped=*/true};
    return V;
  }
  if (const auto *Unary = dyn_cast<UnaryOperator>(E)) {
    if (Unary->getOpcode() == UO_AddrOf)
      return addressOf(Unary);
    if (Unary->isIncrementDecrementOp())
      return read(object(E), E);
  }
  if (const auto *Binary = dyn_cast<BinaryOperator>(E)) {
    const Expr *Left = Binary->getLHS(), *Right = Binary->getRHS();
    if (Binary->isAssignmentOp())
      return read(object(E), E);
    if (Binary->isCommaOp()) {
      discard(Left);
      return pointer(Right, How);
    }
    if (Binary->isAdditiveOp()) {
      escape(isPointerValue(Left) ? Right : Left);
      Value V = pointer(isPointerValue(Left) ? Left : Right, How);
      V.KeepTyped.Possible &= !E->getType()->isVoidPointerType();
      return V;
    }
  }
  if (const auto *Choice = dyn_cast<ConditionalOperator>(E);
      Choice && isPointerValue(Choice->getTrueExpr()) && isPointerValue(Choice->getFalseExpr())) {
    condition(Choice->getCond());
    Value First = pointer(Choice->getTrueExpr(), How);
    return merge(std::move(First), pointer(Choice->getFalseExpr(), How), E->getExprLoc());
  }
  if (const auto *New = dyn_cast<CXXNewExpr>(E)) {
    const Shape Target = Slots.shapeOf(New->getAllocatedTypeSourceInfo()->getTypeLoc());
    for (const Stmt *Child : New->children())
      initialize(Child == New->getInitializer() ? Target : Shape(), cast_or_null<Expr>(Child));
    return Value::foreign(New->getNumPlacementArgs() ? UnknownSpace : Pageable, Target);
  }
  other(E);
  return Value::foreign(UnknownSpace);
}

} // namespace memspace::migrate
