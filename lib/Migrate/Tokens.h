// The tokens of a file as it is written, without preprocessing.

#ifndef MEMSPACE_MIGRATE_TOKENS_H
#define MEMSPACE_MIGRATE_TOKENS_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringRef.h"
#include <vector>

namespace memspace::migrate {

struct RawToken {
  llvm::StringRef Text;
  unsigned Offset = 0;
  bool IsWord = false; ///< An identifier or a keyword.
  bool StartsLine = false;
  bool InDirective = false;

  unsigned end() const { return Offset + Text.size(); }
  bool isOneOf(std::initializer_list<llvm::StringRef> Texts) const {
    return llvm::is_contained(Texts, Text);
  }
};

/// Comments are left out.
class Tokens {
public:
  /// Text is followed by a null character, and outlives this object.
  explicit Tokens(llvm::StringRef Text);

  size_t size() const { return All.size(); }
  /// An empty token stands before the first and after the last.
  RawToken operator[](size_t Index) const { return Index < size() ? All[Index] : RawToken{}; }
  /// The first token that starts at or after Offset.
  size_t indexAt(unsigned Offset) const;
  /// The first token of the next logical line.
  size_t nextLine(size_t Index) const;
  bool isDirective(size_t Index) const { return All[Index].StartsLine && All[Index].Text == "#"; }
  /// The `)` that matches the `(` at Index, or size().
  size_t closeParenthesis(size_t Index) const;

private:
  std::vector<RawToken> All;
};

} // namespace memspace::migrate

#endif // MEMSPACE_MIGRATE_TOKENS_H
