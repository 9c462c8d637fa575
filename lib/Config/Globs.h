// The two kinds of pattern that users write: for checks and for paths.

#ifndef MEMSPACE_CONFIG_GLOBS_H
#define MEMSPACE_CONFIG_GLOBS_H

#include "Finding/Catalog.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/GlobPattern.h"
#include <memory>
#include <string>
#include <vector>

namespace memspace::report {

/// One item of a list in clang-tidy's syntax, as in `-*,memspace-*`.
struct CheckGlob {
  bool Enables = true;
  std::string Pattern; ///< Only `*` is special.

  bool matches(llvm::StringRef Check) const;
  /// Whether it is meant for our checks, unlike `*` or `bugprone-*`.
  bool namesMemspace() const;
};
using CheckGlobs = std::vector<CheckGlob>;

CheckGlobs splitCheckGlobs(llvm::StringRef List);

/// Refuses a glob that matches none of our checks, unless AllowOtherTools and it is not ours.
llvm::Error validateCheckGlobs(const CheckGlobs &Globs, const Catalog &Known, bool AllowOtherTools);

/// What the last glob that matches says, or Default.
bool selects(const CheckGlobs &Globs, llvm::StringRef Check, bool Default);

/// A shell pattern for files and for all that is in a folder. It matches at any depth, unless it
/// starts with `/`, or with `./` or `../`, which lead from its base.
class PathGlob {
public:
  static llvm::Expected<PathGlob> create(llvm::StringRef Pattern, llvm::StringRef Base);
  bool matches(llvm::StringRef AbsolutePath) const;

private:
  enum AnchorKind : uint8_t { Anywhere, AtBase, AtRoot };

  std::shared_ptr<const std::string> Text; ///< Glob points into it.
  llvm::GlobPattern Glob;
  std::string Base;
  AnchorKind Anchor = Anywhere;
};

} // namespace memspace::report

#endif // MEMSPACE_CONFIG_GLOBS_H
