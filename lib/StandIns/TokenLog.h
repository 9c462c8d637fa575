// The user's tokens as the parser got them, and a view of those that it is about to get.

#ifndef MEMSPACE_STANDINS_TOKENLOG_H
#define MEMSPACE_STANDINS_TOKENLOG_H

#include "clang/Lex/Token.h"
#include "llvm/ADT/DenseMap.h"
#include <deque>
#include <optional>

namespace clang {
class Preprocessor;
} // namespace clang

namespace memspace::standins {

class TokenLog {
public:
  void add(const clang::Token &Next);
  void removeLast() { Tokens.pop_back(); }
  int size() const { return static_cast<int>(Tokens.size()); }
  const clang::Token &operator[](int Index) const { return Tokens[Index]; }

  /// Tokens can be found by their places from now on.
  void startIndexing() { IsIndexing = true; }
  std::optional<int> find(clang::SourceLocation Place) const;
  /// Where the name last came after `.`, `->` or `::`.
  std::optional<int> lastQualified(const clang::IdentifierInfo *Name) const;

private:
  std::deque<clang::Token> Tokens;
  llvm::DenseMap<clang::SourceLocation, int> ByPlace;
  llvm::DenseMap<const clang::IdentifierInfo *, int> Qualified;
  bool IsIndexing = false;
};

/// The tokens around one in the log, by their distance from it. Those past the log's end are read
/// from the text, which leaves the preprocessor as it is, so macros with arguments stay unexpanded.
class Surroundings {
public:
  Surroundings(clang::Preprocessor &PP, const TokenLog &Log, int Centre)
      : PP(PP), Log(Log), Centre(Centre), Last(Log[Log.size() - 1].getLocation()) {}

  /// An `eof` beyond either end.
  clang::Token operator[](int Distance);
  /// The other end of the `(`, `[`, `{`, `)`, `]` or `}` at this distance.
  std::optional<int> partner(int Distance);
  /// The `>` for this `<`, if what lies between them may be template arguments.
  std::optional<int> closingAngle(int Distance);
  /// The start of the qualified name whose last part is at this distance.
  int startOfName(int Distance);
  /// What follows the qualified name, with its template arguments, that starts at this distance.
  int endOfName(int Distance);
  /// The first token after the last `;`, `{` or `}` before the centre.
  int startOfStatement();

private:
  bool readAhead();
  void append(const clang::Token &Next, unsigned Depth);

  clang::Preprocessor &PP;
  const TokenLog &Log;
  int Centre;
  clang::SourceLocation Last; ///< Of the last token that was logged or read ahead.
  llvm::SmallVector<clang::Token, 8> Ahead;
};

/// Whether it is a keyword such as `int` or `unsigned`.
bool isBuiltinType(const clang::Token &Word);
bool endsStatement(const clang::Token &Sign);
/// Whether the name is written as constants and macros are: `BLOCK_SIZE`.
bool isInCapitals(llvm::StringRef Name);

} // namespace memspace::standins

#endif // MEMSPACE_STANDINS_TOKENLOG_H
