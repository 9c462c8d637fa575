#include "Migrate/Tokens.h"
#include "Workspace/RawLexer.h"

using namespace clang;

namespace memspace::migrate {

Tokens::Tokens(StringRef Text) {
  project::RawLexer Raw(Text);
  bool InDirective = false;
  for (project::RawToken Next = Raw.next(); Next.Kind != tok::eof; Next = Raw.next()) {
    if (Next.StartsLine)
      InDirective = Next.Kind == tok::hash;
    All.push_back({Next.Text, static_cast<unsigned>(Next.Text.data() - Text.data()),
                   Next.Kind == tok::raw_identifier, Next.StartsLine, InDirective});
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
