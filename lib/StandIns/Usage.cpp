#include "StandIns/Usage.h"
#include "clang/Sema/Lookup.h"
#include "clang/Sema/Scope.h"
#include "clang/Sema/Sema.h"

using namespace clang;

namespace memspace::standins {

static bool isQualifier(const Token &Word) {
  return Word.isOneOf(tok::kw_const, tok::kw_volatile, tok::kw_restrict);
}

static bool isPointerSign(const Token &Sign) {
  return Sign.isOneOf(tok::star, tok::amp, tok::ampamp);
}

static bool introducesType(const Token &Word) {
  return isQualifier(Word) ||
         Word.isOneOf(tok::kw_new, tok::kw_typename, tok::kw_typedef, tok::kw_public,
                      tok::kw_protected, tok::kw_private, tok::kw_virtual, tok::kw_static,
                      tok::kw_inline, tok::kw_extern, tok::kw_constexpr, tok::kw_mutable,
                      tok::kw_friend, tok::kw_operator, tok::kw_struct, tok::kw_class);
}

/// Where the position allows either, this decides. `BLOCK` and `kBlock` are constants.
bool UsageJudge::isTypeByName(const IdentifierInfo *Name) const {
  const StringRef Text = Name->getName();
  const bool IsConstant =
      isInCapitals(Text) || (Text.size() > 1 && Text[0] == 'k' && isUppercase(Text[1]));
  return Types.contains(Name) || (!IsConstant && !Values.contains(Name));
}

/// Tells `Mat *image` from `rows * width`.
bool UsageJudge::declaresPointer(Surroundings &Near, int Before, int After) {
  while (isPointerSign(Near[After]) || isQualifier(Near[After]))
    ++After;
  const Token Name = Near[After];
  if (Name.isOneOf(tok::r_paren, tok::comma, tok::greater, tok::greatergreater, tok::semi,
                   tok::ellipsis, tok::equal, tok::kw_operator, tok::l_square))
    return true;
  if (Name.isNot(tok::identifier) || Near[Before].isOneOf(tok::equal, tok::kw_return))
    return false;
  const Scope *Where = Semantics.getCurScope();
  if (endsStatement(Near[Before]) || Near[After + 1].is(tok::equal) ||
      Near[Before - 1].isOneOf(tok::kw_for, tok::kw_catch) || Where->isFunctionPrototypeScope())
    return !Near[Before].is(tok::l_brace) || !Near[After + 1].isOneOf(tok::comma, tok::r_brace) ||
           !Name.getIdentifierInfo()->getFETokenInfo();
  // Outside a function, this is a result's or a parameter's type unless an initialiser has begun.
  return !Where->getFnParent() &&
         Near[Before].isOneOf(tok::l_paren, tok::comma, tok::colon, tok::greater, tok::r_paren,
                              tok::r_square, tok::string_literal) &&
         !Values.contains(Near[0].getIdentifierInfo()) && !needsConstant(Near);
}

std::optional<bool> UsageJudge::isTypeByPosition(Surroundings &Near, int Before, int After) {
  const Token Previous = Near[Before], Next = Near[After];
  const IdentifierInfo *Name = Near[0].getIdentifierInfo();
  if (introducesType(Previous) || Next.isOneOf(tok::identifier, tok::l_brace, tok::kw_operator) ||
      isQualifier(Next) || Next.is(tok::kw___attribute) ||
      (Previous.is(tok::equal) && Near[Before - 2].is(tok::kw_using)))
    return true;
  if (isPointerSign(Next))
    return declaresPointer(Near, Before, After) ? std::optional(true) : std::nullopt;
  if (Next.is(tok::l_paren) && isQualifier(Near[After + 1]) && Previous.is(tok::less))
    return true;             // `function<Status(const Shape &)>`
  if (Next.is(tok::l_paren)) // `Status (*callback)(int)`
    return Near[After + 1].is(tok::star) && Near[After + 3].is(tok::r_paren) &&
                   Near[After + 4].is(tok::l_paren)
               ? std::optional(true)
               : std::nullopt;
  if (Previous.is(tok::kw_using))
    return Types.contains(Name) || (isUppercase(Name->getName()[0]) && isTypeByName(Name));
  if (Previous.is(tok::less) &&
      Near[Before - 1].isOneOf(tok::kw_static_cast, tok::kw_reinterpret_cast, tok::kw_const_cast))
    return true;
  if (Previous.is(tok::l_paren) && Next.is(tok::r_paren)) {
    const Token Opener = Near[Before - 1], Operand = Near[After + 1];
    if (Opener.isOneOf(tok::kw_sizeof, tok::kw_alignof, tok::kw_typeid))
      return !Values.contains(Name);
    const bool IsCall = Opener.isOneOf(tok::identifier, tok::greater, tok::kw_if, tok::kw_while,
                                       tok::kw_switch, tok::kw_decltype, tok::kw_constexpr);
    if (!IsCall && (Operand.isLiteral() ||
                    Operand.isOneOf(tok::identifier, tok::l_paren, tok::kw_this, tok::kw_nullptr)))
      return true;
  }
  // A parameter without a name.
  if (Previous.isOneOf(tok::l_paren, tok::comma) &&
      Next.isOneOf(tok::r_paren, tok::comma, tok::equal) &&
      (Semantics.getCurScope()->isFunctionPrototypeScope() ||
       (!Semantics.getCurScope()->getFnParent() && Near[Before - 1].is(tok::identifier) &&
        Near[Before - 2].isNot(tok::equal) && !needsConstant(Near))))
    return isTypeByName(Name);
  if (Previous.isOneOf(tok::less, tok::comma, tok::equal) &&
      Next.isOneOf(tok::comma, tok::greater, tok::greatergreater, tok::greatergreatergreater))
    for (int At = Before, First = Near.startOfStatement(); At > First; --At)
      if (Near[At - 1].isOneOf(tok::identifier, tok::kw_template) &&
          Near.closingAngle(At).value_or(At) >= After)
        return isTypeByName(Name);
  return std::nullopt;
}

/// Whether the centre is in a label, a bound, a template's argument or a constant's definition.
bool UsageJudge::needsConstant(Surroundings &Near) const {
  if (Semantics.ExprEvalContexts.back().isConstantEvaluated())
    return true;
  bool IsConst = false, IsInteger = false;
  int Depth = 0;
  for (int At = -1, First = Near.startOfStatement(); At >= First; --At) {
    const Token Each = Near[At];
    Depth += int(Each.is(tok::r_square)) - int(Each.is(tok::l_square));
    if (Depth < 0 || (Each.is(tok::less) && Near.closingAngle(At).value_or(At) > 0))
      return true;
    if (Each.is(tok::equal)) {
      const Token Type = Near[At - 2];
      IsInteger = isBuiltinType(Type) ? Type.isNot(tok::kw_auto)
                                      : Type.is(tok::identifier) &&
                                            Type.getIdentifierInfo()->getName().ends_with("_t");
    }
    IsConst |= Each.isOneOf(tok::kw_const, tok::kw_constexpr);
  }
  return IsConst && IsInteger;
}

Role UsageJudge::roleOf(Surroundings &Near, int Before, int After) {
  const Token Next = Near[After];
  const IdentifierInfo *Name = Near[0].getIdentifierInfo();
  if (Near[Before].isOneOf(tok::period, tok::arrow))
    return Next.is(tok::l_paren) ? Role::Function : Role::Value;
  if (Next.is(tok::coloncolon) || Near[Before].is(tok::kw_namespace) ||
      (Near[Before].is(tok::equal) && Near[Before - 2].is(tok::kw_namespace)))
    return After == 1 ? Role::Scope : Role::Type;
  if (Next.is(tok::lesslessless))
    return Role::Kernel;
  if (Next.isOneOf(tok::period, tok::arrow) ||
      (Next.is(tok::l_square) && !Types.contains(Name) && !introducesType(Near[Before])))
    return Role::Value;
  if (isTypeByPosition(Near, Before, After).value_or(Types.contains(Name)))
    return Role::Type;
  if (Next.is(tok::l_paren) || Near[Before].is(tok::kw_using))
    return Role::Function;
  if (After != 1)
    return Role::Type;
  return needsConstant(Near) ? Role::Constant : Role::Value;
}

/// This must agree with what the argument's own name will be taken for.
bool UsageJudge::isTypeArgument(Surroundings &Near, int Start) {
  Start += Near[Start].is(tok::coloncolon) ? 1 : 0;
  const Token First = Near[Start];
  if (First.isNot(tok::identifier))
    return isBuiltinType(First) || introducesType(First) || First.is(tok::kw_decltype);
  const int End = Near.endOfName(Start);
  NamedDecl *Found = nullptr;
  IdentifierInfo *Name = nullptr;
  for (int At = Start; At < End; At += 2) {
    Name = Near[At].getIdentifierInfo();
    auto *Within = dyn_cast_or_null<DeclContext>(Found);
    // No place is given, so that this lookup is offered no stand-in.
    LookupResult Result(Semantics, Name, SourceLocation(), Sema::LookupOrdinaryName);
    Result.suppressDiagnostics();
    if (At == Start)
      Semantics.LookupName(Result, Semantics.getCurScope());
    else if (Within && Within->isFileContext())
      Semantics.LookupQualifiedName(Result, Within);
    else if (Found) // A member of a class: `Traits::size` or `Traits::type`.
      return Near[Start - 1].is(tok::kw_typename) || (!isa<TemplateTypeParmDecl, EnumDecl>(Found) &&
                                                      isTypeByName(Name) && !Name->isStr("value"));
    Found = Result.empty() ? nullptr : Result.getRepresentativeDecl()->getUnderlyingDecl();
    if (Near[At + 1].is(tok::less))
      At = Near.closingAngle(At + 1).value_or(At);
  }
  if (Name && Name->isStr("value"))
    return false;
  return Found ? !isa<ValueDecl, VarTemplateDecl, FunctionTemplateDecl>(Found)
               : Near[End - 1].isNot(tok::identifier) || isTypeByName(Name);
}

std::string UsageJudge::argumentKinds(Surroundings &Near, int Open, int Close) {
  std::string Kinds;
  for (int At = Open; At + 1 < Close; ++At) {
    if (At == Open || Near[At].is(tok::comma))
      Kinds += isTypeArgument(Near, At + 1) ? 't' : 'v';
    else if (Near[At].isOneOf(tok::l_paren, tok::l_square))
      At = Near.partner(At).value_or(At);
    else if (Near[At].is(tok::less))
      At = Near.closingAngle(At).value_or(At);
  }
  return Kinds;
}

std::optional<Usage> UsageJudge::judge(Surroundings &Near) {
  int Before = Near.startOfName(0) - 1;
  Before -= Near[Before].is(tok::kw_template) ? 1 : 0;
  if (Near[-1].is(tok::identifier) || isBuiltinType(Near[-1]))
    return std::nullopt;
  std::optional<int> Close = Near.closingAngle(1);
  if (Close && Near[Before].isOneOf(tok::period, tok::arrow) &&
      Near[*Close + 1].isNot(tok::l_paren))
    Close.reset();
  Usage Result;
  Result.Is = roleOf(Near, Before, Close.value_or(0) + 1);
  if (Close) {
    Result.Arguments = argumentKinds(Near, 1, *Close);
    Result.Is = Result.Is == Role::Value ? Role::Type : Result.Is;
  }
  if (Result.Is == Role::Type) {
    Types.insert(Near[0].getIdentifierInfo());
  } else if (Result.Is >= Role::Value && !Near[Before].isOneOf(tok::period, tok::arrow)) {
    Values.insert(Near[0].getIdentifierInfo());
  }
  return Result;
}

} // namespace memspace::standins
