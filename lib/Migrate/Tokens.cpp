#include "Migrate/Tokens.h"
#include "clang/Basic/LangOptions.h"
#include "clang/Lex/Lexer.h"

using namespace clang;

namespace memspace::migrate {

Tokens::Tokens(StringRef Text) {
  LangOptions Options;
  Options.CPlusPlus = Options.CPlusPlus11 = Options.CPlusPlus14 = true;
  Options.LineComment = Options.RawStringLiterals = true;
  Lexer Raw(SourceLocation(), Options, Text.begin(), Text.begin(), Text.end());
  Token Next;
  bool InDirective = false;
  for (Raw.LexFromRawLexer(Next); Next.isNot(tok::eof); Raw.LexFromRawLexer(Next)) {
    const unsigned Offset = Raw.getCurrentBufferOffset() - Next.getLength();
    if (Next.isAtStartOfLine())
      InDirective = Next.is(tok::hash);
    All.push_back({Text.substr(Offset, Next.getLength()), Offset, Next.is(tok::raw_identifier),
                   Next.isAtStartOfLine(), InDirective});
  }
}

size_t Tokens::indexAt(unsigned Offset) const {
  return llvm::partition_point(All, [&](const RawToken &T) { return T.Offset < Offset; }) -
         All.begin();
}

size_t Tokens::nextLine(size_t Index) const {
  do
    ++Index;
  while (Index < size() && !All[Index].StartsLine);
  return Index;
}

size_t Tokens::closeParenthesis(size_t Index) const {
  for (int Depth = 0; Index < size(); ++Index) {
    Depth += (All[Index].Text == "(") - (All[Index].Text == ")");
    if (Depth == 0)
      break;
  }
  return Index;
}

} // namespace memspace::migrate
