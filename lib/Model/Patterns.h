// Sets of names, written as globs: `cublas?gemm* cublas{Get,Set}Matrix !*Batched`.

#ifndef MEMSPACE_MODEL_PATTERNS_H
#define MEMSPACE_MODEL_PATTERNS_H

#include "llvm/Support/GlobPattern.h"
#include "llvm/Support/StringSaver.h"
#include <vector>

namespace memspace::model {

class Patterns {
public:
  /// Spaces separate the globs, and mean nothing inside braces. The result refers to Strings.
  static llvm::Expected<Patterns> parse(llvm::StringRef Text, llvm::StringSaver &Strings);

  /// Whether the name fits no glob that starts with `!`, and one of the others if there are any.
  bool matches(llvm::StringRef Name) const;
  bool empty() const { return Wanted.empty() && Unwanted.empty(); }

private:
  std::vector<llvm::GlobPattern> Wanted, Unwanted;
};

/// Whether the name of a row is a glob. The brackets of `operator new[]` make none.
inline bool isPattern(llvm::StringRef Name) {
  return Name.take_front(Name.find("operator")).find_first_of("*?[{") != llvm::StringRef::npos;
}

} // namespace memspace::model

#endif // MEMSPACE_MODEL_PATTERNS_H
