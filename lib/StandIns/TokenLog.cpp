#include "StandIns/TokenLog.h"
#include "clang/Lex/Preprocessor.h"
#include "llvm/ADT/StringExtras.h"

using namespace clang;

namespace memspace::standins {

/// Keeps the work for each name bounded in a table or a generated file.
static constexpr int MaxDistance = 400;

bool isBuiltinType(const Token &Word) {
  return Word.isOneOf(tok::kw_void, tok::kw_bool, tok::kw_char, tok::kw_wchar_t, tok::kw_short,
                      tok::kw_int, tok::kw_long, tok::kw_float, tok::kw_double, tok::kw_signed,
                      tok::kw_unsigned, tok::kw_auto);
}

bool endsStatement(const Token &Sign) {
  return Sign.isOneOf(tok::semi, tok::l_brace, tok::r_brace, tok::eof);
}

bool isInCapitals(StringRef Name) {
  return llvm::any_of(Name, isUppercase) && llvm::none_of(Name, isLowercase);
}

void TokenLog::add(const Token &Next) {
  if (IsIndexing)
    ByPlace[Next.getLocation()] = size();
  if (Next.is(tok::identifier) && !Tokens.empty() &&
      Tokens.back().isOneOf(tok::period, tok::arrow, tok::coloncolon, tok::kw_template))
    Qualified[Next.getIdentifierInfo()] = size();
  Tokens.push_back(Next);
}

std::optional<int> TokenLog::find(SourceLocation Place) const {
  const auto Found = ByPlace.find(Place);
  return Found == ByPlace.end() || Found->second >= size() ? std::nullopt
                                                           : std::optional(Found->second);
}

std::optional<int> TokenLog::lastQualified(const IdentifierInfo *Name) const {
  const auto Found = Qualified.find(Name);
  return Found == Qualified.end() || Found->second >= size() ? std::nullopt
                                                             : std::optional(Found->second);
}

/// Expands macros without arguments, and leaves out those that stand for an attribute.
void Surroundings::append(const Token &Next, unsigned Depth) {
  constexpr unsigned MaxDepth = 4;
  const auto MacroOf = [&](const Token &Name) {
    return Name.is(tok::identifier) ? PP.getMacroInfo(Name.getIdentifierInfo()) : nullptr;
  };
  const MacroInfo *Macro = MacroOf(Next);
  if (!Macro || Macro->isFunctionLike() || Macro->isBuiltinMacro() || Depth == MaxDepth)
    return Ahead.push_back(Next);
  const MacroInfo *Inner = Macro;
  for (unsigned Step = 0; Inner && !Inner->tokens_empty() && Step < MaxDepth; ++Step) {
    if (Inner->tokens().front().is(tok::kw___attribute))
      return;
    Inner = MacroOf(Inner->tokens().front());
  }
  for (const Token &Part : Macro->tokens())
    append(Part, Depth + 1);
}

bool Surroundings::readAhead() {
  const SourceManager &Sources = PP.getSourceManager();
  while (Last.isValid()) {
    const auto [File, Offset] = Sources.getDecomposedSpellingLoc(Last);
    const StringRef Text = Sources.getBufferData(File);
    Lexer Raw(Sources.getLocForStartOfFile(File), PP.getLangOpts(), Text.begin(),
              Text.begin() + Offset, Text.end());
    Token Next;
    Raw.LexFromRawLexer(Next);
    const SourceLocation Spelled = Next.getLocation();
    Raw.LexFromRawLexer(Next);
    if (Last.isMacroID() && (Next.is(tok::eof) || Next.isAtStartOfLine()) &&
        !Sources.isMacroArgExpansion(Last)) {
      Last = Sources.getImmediateExpansionRange(Last).getEnd();
      continue;
    }
    while (Next.is(tok::hash) && Next.isAtStartOfLine())
      do
        Raw.LexFromRawLexer(Next);
      while (Next.isNot(tok::eof) && !Next.isAtStartOfLine());
    if (Next.is(tok::eof))
      break;
    // An argument's expansion may be no longer than this one token.
    Last = Sources.isMacroBodyExpansion(Last)
               ? Last.getLocWithOffset(static_cast<int>(Sources.getFileOffset(Next.getLocation()) -
                                                        Sources.getFileOffset(Spelled)))
               : Next.getLocation();
    if (Next.is(tok::raw_identifier))
      PP.LookUpIdentifierInfo(Next);
    append(Next, 0);
    return true;
  }
  Last = {};
  return false;
}

Token Surroundings::operator[](int Distance) {
  const int Index = Centre + Distance;
  if (Index >= 0 && Index < Log.size())
    return Log[Index];
  if (Index >= 0) {
    const auto Beyond = static_cast<size_t>(Index - Log.size());
    while (Ahead.size() <= Beyond && readAhead())
      ;
    if (Beyond < Ahead.size())
      return Ahead[Beyond];
  }
  Token End;
  End.startToken();
  End.setKind(tok::eof);
  return End;
}

std::optional<int> Surroundings::partner(int Distance) {
  const auto Opens = [](const Token &T) {
    return T.isOneOf(tok::l_paren, tok::l_square, tok::l_brace);
  };
  const int Step = Opens((*this)[Distance]) ? 1 : -1;
  int Depth = 0;
  for (int At = Distance; std::abs(At - Distance) < MaxDistance; At += Step) {
    const Token Each = (*this)[At];
    if (Each.is(tok::eof))
      break;
    Depth += int(Opens(Each)) - int(Each.isOneOf(tok::r_paren, tok::r_square, tok::r_brace));
    if (Depth == 0)
      return At;
  }
  return std::nullopt;
}

std::optional<int> Surroundings::closingAngle(int Distance) {
  if ((*this)[Distance].isNot(tok::less))
    return std::nullopt;
  int Depth = 0;
  for (int At = Distance; At - Distance < MaxDistance; ++At) {
    const Token Each = (*this)[At];
    if (Each.isOneOf(tok::l_paren, tok::l_square)) {
      At = partner(At).value_or(Distance + MaxDistance);
      continue;
    }
    if (Each.isOneOf(tok::eof, tok::semi, tok::l_brace, tok::r_brace, tok::r_paren, tok::r_square,
                     tok::pipepipe, tok::question, tok::period, tok::arrow, tok::equal) ||
        (Each.is(tok::ampamp) && !(*this)[At + 1].isOneOf(tok::greater, tok::comma)))
      break;
    Depth += int(Each.is(tok::less)) - int(Each.is(tok::greater)) -
             2 * int(Each.is(tok::greatergreater)) - 3 * int(Each.is(tok::greatergreatergreater));
    if (Depth <= 0)
      return (*this)[At + 1].isLiteral() ? std::nullopt : std::optional(At);
  }
  return std::nullopt;
}

int Surroundings::startOfName(int Distance) {
  while ((*this)[Distance - 1].is(tok::coloncolon)) {
    int At = Distance - 2;
    for (int Depth = 0; Distance - At < MaxDistance; --At) {
      const Token Each = (*this)[At];
      Depth += int(Each.is(tok::greater)) + 2 * int(Each.is(tok::greatergreater));
      if (Depth <= 0)
        break;
      Depth -= int(Each.is(tok::less));
    }
    if ((*this)[At].isNot(tok::identifier))
      return Distance - 1;
    Distance = At;
  }
  return Distance;
}

int Surroundings::endOfName(int Distance) {
  for (; (*this)[Distance].is(tok::identifier); ++Distance) {
    Distance = closingAngle(Distance + 1).value_or(Distance) + 1;
    if ((*this)[Distance].isNot(tok::coloncolon))
      break;
  }
  return Distance;
}

int Surroundings::startOfStatement() {
  int At = 0;
  while (At > -MaxDistance && !endsStatement((*this)[At - 1]))
    --At;
  return At;
}

} // namespace memspace::standins
