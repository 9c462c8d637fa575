// Describes the checks and their options to code that does not link the checks.

#ifndef MEMSPACE_FINDING_CATALOG_H
#define MEMSPACE_FINDING_CATALOG_H

#include "Finding/Finding.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"

namespace memspace {

struct CheckInfo {
  llvm::StringLiteral Name; ///< In full, as in `memspace-leak`. Its page is docs/checks/leak.md.
  Level Severity;           ///< The highest that it reports.
  bool OnByDefault;         ///< Otherwise it runs only when named, and no glob turns it on.
  llvm::StringLiteral Summary;
};

struct OptionInfo {
  enum TypeKind : uint8_t { Boolean, Count, Declarations, Paths };
  llvm::StringLiteral Key; ///< As in the CheckOptions of a .clang-tidy file.
  TypeKind Type;
  llvm::StringLiteral Default;
};

struct OptionValue {
  const OptionInfo *Option;
  std::string Text; ///< A boolean is `true` or `false`, however it was spelled.
};

struct Catalog {
  llvm::ArrayRef<CheckInfo> Checks;
  llvm::ArrayRef<OptionInfo> Options;

  /// Refuses an unknown key, and a boolean or a count that is none.
  llvm::Expected<OptionValue> readOption(llvm::StringRef Key, llvm::StringRef Value) const;
};

} // namespace memspace

#endif // MEMSPACE_FINDING_CATALOG_H
