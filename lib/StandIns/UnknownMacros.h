// Takes out the macros of a missing header that stand where no declaration could make them parse.

#ifndef MEMSPACE_STANDINS_UNKNOWNMACROS_H
#define MEMSPACE_STANDINS_UNKNOWNMACROS_H

#include "StandIns/TokenLog.h"
#include "llvm/ADT/DenseSet.h"

namespace memspace::standins {

class UnknownMacros {
public:
  UnknownMacros(clang::Preprocessor &PP, const TokenLog &Log) : PP(PP), Log(Log) {}

  /// What the parser should get in place of the log's last token, if anything.
  std::optional<clang::Token> edit();
  /// Follows the braces. It must see each token that the parser gets.
  void note();

private:
  bool isUnknownMacro(const clang::Token &Name) const;
  bool atFileOrClassScope() const { return Braces.empty() || Braces.back(); }
  bool decorates(Surroundings &Near) const;
  bool makesName(Surroundings &Near);
  void planInvocation(Surroundings &Near);

  clang::Preprocessor &PP;
  const TokenLog &Log;
  /// For each open brace, whether it holds declarations rather than statements or values.
  llvm::SmallVector<bool> Braces;
  llvm::DenseSet<const clang::IdentifierInfo *> Kept; ///< Names that the parser has got.
  llvm::DenseSet<const clang::IdentifierInfo *> NameMakers;
  /// Within a macro's parentheses: how deep, and what the next tokens become before all are
  /// dropped.
  int Parentheses = 0;
  bool InInvocation = false, KeepsLast = false;
  llvm::SmallVector<clang::Token, 2> Replacements;
};

} // namespace memspace::standins

#endif // MEMSPACE_STANDINS_UNKNOWNMACROS_H
