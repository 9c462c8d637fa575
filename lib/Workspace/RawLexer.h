// Clang's lexer on plain text, with no preprocessor and no source manager.

#ifndef MEMSPACE_WORKSPACE_RAWLEXER_H
#define MEMSPACE_WORKSPACE_RAWLEXER_H

#include "clang/Lex/Lexer.h"

namespace memspace::project {

struct RawToken {
  clang::tok::TokenKind Kind = clang::tok::unknown;
  llvm::StringRef Text;    ///< Points into the file.
  bool StartsLine = false; ///< The end of the file does too.
  bool FollowsBlank = false;
};

/// Reads Text as CUDA, and skips its comments. A zero byte follows Text.
class RawLexer {
public:
  explicit RawLexer(llvm::StringRef Text);

  RawToken next();
  /// As next, but `<a//b.h>` is one token.
  RawToken nextHeaderName();

private:
  RawToken describe(const clang::Token &Last) const;

  clang::Lexer Words;
};

} // namespace memspace::project

#endif // MEMSPACE_WORKSPACE_RAWLEXER_H
