#include "StandIns/UnknownMacros.h"
#include "clang/Lex/Preprocessor.h"

using namespace clang;

namespace memspace::standins {

static Token asWord(Token Old, IdentifierInfo *Word) {
  Old.setKind(Word->getTokenID());
  Old.setIdentifierInfo(Word);
  return Old;
}

static bool isClassKey(const Token &Word) {
  return Word.isOneOf(tok::kw_class, tok::kw_struct, tok::kw_union);
}

static bool startsDeclaration(Surroundings &Near) {
  return endsStatement(Near[-1]) ||
         (Near[-1].is(tok::colon) &&
          Near[-2].isOneOf(tok::kw_public, tok::kw_protected, tok::kw_private));
}

void UnknownMacros::note() {
  const Token &Last = Log[Log.size() - 1];
  if (Last.is(tok::identifier) && isUppercase(Last.getIdentifierInfo()->getName()[0]))
    Kept.insert(Last.getIdentifierInfo());
  if (Last.is(tok::r_brace) && !Braces.empty())
    Braces.pop_back();
  if (Last.isNot(tok::l_brace))
    return;
  Surroundings Near(PP, Log, Log.size() - 1);
  bool HoldsDeclarations = Near[-1].is(tok::string_literal);
  for (int At = Near.startOfStatement(); At < 0; ++At) {
    HoldsDeclarations |= Near[At].is(tok::kw_namespace) || isClassKey(Near[At]);
    if (Near[At].isOneOf(tok::equal, tok::kw_operator) || Near[At - 1].is(tok::kw_enum) ||
        (Near[At].is(tok::l_paren) && Near[At - 1].isOneOf(tok::identifier, tok::greater) &&
         Near[At - 2].isNot(tok::l_paren)))
      HoldsDeclarations = false;
  }
  Braces.push_back(HoldsDeclarations);
}

/// `API`, `Q_OBJECT` or `DEFINE_bool`, if nothing has declared it or used it otherwise.
bool UnknownMacros::isUnknownMacro(const Token &Name) const {
  if (Name.isNot(tok::identifier))
    return false;
  const IdentifierInfo *Word = Name.getIdentifierInfo();
  const StringRef Start = Word->getName().split('_').first;
  return Word->getLength() > 2 && isInCapitals(Start) && !Kept.contains(Word) &&
         !Word->getFETokenInfo();
}

/// Whether the name at the centre can only be a macro for an attribute or the like.
bool UnknownMacros::decorates(Surroundings &Near) const {
  const Token Previous = Near[-1], Next = Near[1];
  if (Previous.isOneOf(tok::period, tok::arrow, tok::coloncolon))
    return false;
  // `class API Engine {`
  if (isClassKey(Previous) || Previous.is(tok::kw_enum))
    return Next.is(tok::identifier) && !Next.getIdentifierInfo()->isStr("final") &&
           (Previous.is(tok::kw_class) ||
            Near[2].isOneOf(tok::l_brace, tok::colon, tok::identifier));
  // `API void run();` and `Q_OBJECT public:`
  if (isBuiltinType(Next) || isClassKey(Next) ||
      Next.isOneOf(tok::kw_static, tok::kw_inline, tok::kw_extern, tok::kw_virtual,
                   tok::kw_explicit, tok::kw_constexpr, tok::kw_template, tok::kw_typedef,
                   tok::kw_using, tok::kw_namespace, tok::kw_enum, tok::kw_friend, tok::kw_public,
                   tok::kw_protected, tok::kw_private, tok::kw_typename, tok::kw_for))
    return true;
  // `void WINAPI run();` and `float *RESTRICT values`
  if (isBuiltinType(Previous) || Previous.is(tok::star))
    return Next.is(tok::identifier) && !isUnknownMacro(Next);
  // `API Engine *create();`
  if (const int Type = Next.is(tok::kw_const) ? 2 : 1; Near[Type].is(tok::identifier)) {
    int After = Near.endOfName(Type);
    while (Near[After].isOneOf(tok::star, tok::amp, tok::ampamp, tok::kw_const))
      ++After;
    if (Near[After].isOneOf(tok::identifier, tok::kw_operator) || isBuiltinType(Near[After]))
      return !isUnknownMacro(Near[After]) || Near[After + 1].isNot(tok::semi);
  } else if (Type == 2 && isBuiltinType(Near[2])) {
    return true;
  }
  if (!atFileOrClassScope())
    return false;
  // `API ~Engine();`, `API Engine(int);` and `END_NAMESPACE`
  if (startsDeclaration(Near))
    return Next.isOneOf(tok::tilde, tok::r_brace, tok::semi, tok::eof) ||
           (Next.is(tok::identifier) && Near[2].is(tok::l_paren) && !Braces.empty() &&
            Kept.contains(Next.getIdentifierInfo()) && Next.getIdentifierInfo()->getFETokenInfo());
  // `void run() const NOEXCEPT {`
  int Close = -1;
  while (Near[Close].isOneOf(tok::kw_const, tok::kw_noexcept, tok::identifier))
    --Close;
  const std::optional<int> Open = Near[Close].is(tok::r_paren) ? Near.partner(Close) : std::nullopt;
  return Open && Near[*Open - 1].isOneOf(tok::identifier, tok::r_paren) &&
         Near[*Open - 2].isNot(tok::l_paren) && Next.isNot(tok::l_paren);
}

/// Whether the macro at the centre makes a function's name, as in `void FC_FUNC(init, INIT)(int *)`
/// and in the calls after that.
bool UnknownMacros::makesName(Surroundings &Near) {
  const std::optional<int> Close = Near[1].is(tok::l_paren) ? Near.partner(1) : std::nullopt;
  if (!Close || Near[*Close + 1].isNot(tok::l_paren) || Near[2].isNot(tok::identifier))
    return false;
  if (atFileOrClassScope() &&
      (isBuiltinType(Near[-1]) || Near[-1].isOneOf(tok::identifier, tok::star, tok::amp)))
    NameMakers.insert(Near[0].getIdentifierInfo());
  return NameMakers.contains(Near[0].getIdentifierInfo());
}

/// The invocation at the centre as one word.
static Token joined(Preprocessor &PP, Surroundings &Near) {
  std::string Name = Near[0].getIdentifierInfo()->getName().rtrim('_').str();
  for (int At = 2, Close = Near.partner(1).value_or(0); At < Close; ++At)
    if (const IdentifierInfo *Word = Near[At].getIdentifierInfo())
      Name += ("_" + Word->getName()).str();
  return asWord(Near[0], PP.getIdentifierInfo(Name));
}

/// `REGISTER(Plugin)` is dropped, and `TEST(Pool, Grows) {` becomes `void TEST_Pool_Grows() {`.
void UnknownMacros::planInvocation(Surroundings &Near) {
  const std::optional<int> Close = Near.partner(1);
  InInvocation = true;
  KeepsLast = Close > 2 && Near[*Close + 1].is(tok::l_brace);
  if (KeepsLast)
    Replacements = {Near[1], joined(PP, Near)};
}

/// No stand-in can be the operand of this cast, but it can be of the C cast that does the same.
static bool mayCastStandIn(Surroundings &Near) {
  const std::optional<int> Angle = Near.closingAngle(1);
  const std::optional<int> Close = Angle ? Near.partner(*Angle + 1) : std::nullopt;
  if (!Close)
    return false;
  for (int At = *Angle + 1; At < Close; ++At)
    if (Near[At].isOneOf(tok::period, tok::arrow))
      return true;
  // Elsewhere `T(name)` would be read as a declaration.
  return Near[-1].isOneOf(tok::equal, tok::kw_return, tok::star);
}

/// `SCOPE_EXIT {`, `FOR_EACH(x, all) {` and `CHECK_OR(ok, { return; })`, which no call could be.
static bool controlsStatements(Surroundings &Near) {
  const std::optional<int> Close = Near[1].is(tok::l_paren) ? Near.partner(1) : 0;
  if (!Close)
    return false;
  if (Near[*Close + 1].is(tok::l_brace))
    return true;
  for (int At = 2; At < *Close; ++At) {
    if (Near[At].isOneOf(tok::semi, tok::kw_return, tok::kw_goto, tok::kw_break, tok::kw_continue))
      return true;
    // A lambda's braces follow a bracket or a word, and may hold statements.
    if (Near[At].is(tok::l_paren) ||
        (Near[At].is(tok::l_brace) && !Near[At - 1].isOneOf(tok::comma, tok::l_paren)))
      At = Near.partner(At).value_or(At);
  }
  return false;
}

std::optional<Token> UnknownMacros::edit() {
  const Token &Last = Log[Log.size() - 1];
  if (InInvocation && Last.isNot(tok::eof)) {
    Parentheses += int(Last.is(tok::l_paren)) - int(Last.is(tok::r_paren));
    InInvocation = Parentheses > 0;
    if (!Replacements.empty()) {
      Token Replacement = Replacements.pop_back_val();
      Replacement.setLocation(Last.getLocation());
      return Replacement;
    }
    return !InInvocation && KeepsLast ? std::optional(Last) : std::nullopt;
  }
  const bool IsCast = Last.isOneOf(tok::kw_reinterpret_cast, tok::kw_const_cast);
  if (!IsCast && !isUnknownMacro(Last))
    return Last;
  Surroundings Near(PP, Log, Log.size() - 1);
  if (IsCast)
    return PP.getLangOpts().CPlusPlus11 && mayCastStandIn(Near)
               ? asWord(Last, PP.getIdentifierInfo("__memspace_cast"))
               : Last;
  if (makesName(Near)) {
    InInvocation = true;
    KeepsLast = false;
    return joined(PP, Near);
  }
  if (atFileOrClassScope() && startsDeclaration(Near) && Near[1].is(tok::l_paren) &&
      Near[2].isNot(tok::star)) {
    planInvocation(Near);
    return KeepsLast ? std::optional(asWord(Last, PP.getIdentifierInfo("void"))) : std::nullopt;
  }
  if (!atFileOrClassScope() && startsDeclaration(Near) && controlsStatements(Near)) {
    InInvocation = Near[1].is(tok::l_paren);
    KeepsLast = false;
    return std::nullopt;
  }
  return decorates(Near) ? std::nullopt : std::optional(Last);
}

} // namespace memspace::standins
