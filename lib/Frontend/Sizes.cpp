#include "Frontend/Sizes.h"
#include "Frontend/Recovery/StandIns.h"
#include "Frontend/Types.h"
#include "Frontend/Walk.h"
#include "clang/AST/ASTContext.h"

using namespace clang;

namespace memspace::frontend {
namespace {

struct Product {
  SmallVector<QualType, 2> Measured; ///< The operands of sizeof.
  /// The factors that come through a variable with a sizeof in it.
  SmallVector<const Expr *, 2> InVariable;
  /// An even number or a quotient may turn a count of one type into a count of another.
  bool IsRescaled = false;
  bool IsPure = true; ///< No factor hides a sizeof inside a sum or a quotient.
};

} // namespace

static const UnaryExprOrTypeTraitExpr *asSizeof(const Stmt *S) {
  const auto *Trait = dyn_cast<UnaryExprOrTypeTraitExpr>(S);
  return Trait && Trait->getKind() == UETT_SizeOf ? Trait : nullptr;
}

static bool hasSizeof(const Expr *E) {
  bool Found = false;
  walk(E, [&](const Stmt *S) { Found |= asSizeof(S) != nullptr; });
  return Found;
}

static bool neverChanges(const VarDecl *Variable) {
  if (Variable->getType().isConstQualified())
    return true;
  const auto *Function = dyn_cast<FunctionDecl>(Variable->getDeclContext());
  return Function && Function->getBody() && onlyReads(Function->getBody(), Variable);
}

static Product factorise(const Expr *Whole) {
  Product Result;
  SmallVector<const VarDecl *, 2> Expanded;
  for (SmallVector<std::pair<const Expr *, bool>> Work{{Whole, false}}; !Work.empty();) {
    auto [Factor, IsInVariable] = Work.pop_back_val();
    Factor = Factor->IgnoreParenCasts();
    const VarDecl *Variable = variableOf(Factor);
    const Expr *Init = Variable && !isa<ParmVarDecl>(Variable) ? Variable->getInit() : nullptr;
    if (const auto *Binary = dyn_cast<BinaryOperator>(Factor);
        Binary && Binary->getOpcode() == BO_Mul) {
      Work.append({{Binary->getLHS(), IsInVariable}, {Binary->getRHS(), IsInVariable}});
    } else if (const UnaryExprOrTypeTraitExpr *Trait = asSizeof(Factor)) {
      Result.Measured.push_back(Trait->getTypeOfArgument());
    } else if (Init && hasSizeof(Init)) {
      Result.IsPure &= !llvm::is_contained(Expanded, Variable) && neverChanges(Variable);
      if (!Result.IsPure)
        break;
      Expanded.push_back(Variable);
      Work.emplace_back(Init, true);
    } else {
      const auto *Literal = dyn_cast<IntegerLiteral>(Factor);
      const auto *Operation = dyn_cast<BinaryOperator>(Factor);
      Result.IsRescaled |=
          (Literal && !Literal->getValue()[0]) ||
          (Operation && (Operation->getOpcode() == BO_Div || Operation->isShiftOp()));
      Result.IsPure &= !hasSizeof(Factor);
      if (IsInVariable)
        Result.InVariable.push_back(Factor);
    }
  }
  return Result;
}

/// The size of an integer may be a count in its own right, as of the digits in a radix sort or,
/// times eight, of bits.
static bool mayCountDigits(const ASTContext &Context, const Product &Size) {
  bool HasCount = false;
  for (const Expr *Factor : Size.InVariable) {
    if (const auto *Literal = dyn_cast<IntegerLiteral>(Factor);
        Literal && Literal->getValue() == Context.getCharWidth())
      return true;
    HasCount |= !Factor->isValueDependent() && !Factor->isEvaluatable(Context);
  }
  return !HasCount;
}

static uint16_t numberFlag(QualType Type) {
  if (!Type->isBuiltinType() || Type->isAnyCharacterType())
    return 0;
  if (Type->isBooleanType() || Type->isRealFloatingType())
    return ir::Argument::OfOtherNumbers;
  return Type->isIntegerType() ? ir::Argument::OfIntegers : 0;
}

static QualType withoutPointers(QualType Type) {
  while (Type->isPointerType())
    Type = Type->getPointeeType();
  return Type;
}

void describeElements(const Expr *Passed, ir::Argument &Description) {
  // `(float *)work` says that the elements are meant to be of another type.
  for (const Expr *Step = Passed->IgnoreParens(); Step->getType()->isPointerType();) {
    const auto *Cast = dyn_cast<CastExpr>(Step);
    const QualType Element = withoutPointers(Step->getType());
    if (!Element->isVoidType() || !Cast) {
      if (!isa<ExplicitCastExpr>(Step) && !hasMadeUpSize(Element))
        Description.Flags |= numberFlag(Element);
      return;
    }
    Step = Cast->getSubExpr()->IgnoreParens();
  }
}

void describeSize(const ASTContext &Context, const Expr *Passed, ir::Argument &Description) {
  if (Passed->containsErrors())
    return;
  const Product Size = factorise(Passed);
  if (!Size.IsPure || Size.Measured.empty())
    return;
  const QualType Unit = Size.Measured.front();
  const int64_t Bytes = sizeOf(Context, Unit);
  if (Size.Measured.size() == 1 && !Unit->isPointerType()) {
    Description.UnitSize = Bytes;
    // Two bytes stand for a half, and a template's argument for whichever type the storage holds.
    if (!Size.IsRescaled && Bytes != 2 && !Unit->getAs<SubstTemplateTypeParmType>())
      Description.Flags |= numberFlag(Unit);
  } else if (Size.Measured.size() == 2 && Bytes > 1 &&
             Context.hasSameUnqualifiedType(Unit, Size.Measured.back()) &&
             !(Unit->isIntegerType() && mayCountDigits(Context, Size))) {
    Description.Flags |= ir::Argument::SizeofTwice;
  }
}

} // namespace memspace::frontend
