// The two kinds of pattern that users write: for checks and for paths.

#ifndef MEMSPACE_CONFIG_GLOBS_H
#define MEMSPACE_CONFIG_GLOBS_H

#include "Finding/Catalog.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/GlobPattern.h"
#include <memory>
#include <string>

namespace memspace::config {

/// Whether a glob or an option's key is meant for our checks, unlike `*` or `bugprone-*`.
bool namesMemspace(llvm::StringRef Name);

/// Refuses a glob that matches none of our checks, unless AllowOtherTools and it is not ours.
/// Checks is a list in clang-tidy's syntax, as in `-*,memspace-*`.
llvm::Error validateChecks(llvm::StringRef Checks, const Catalog &Known, bool AllowOtherTools);

/// Whether any glob of such a list names memspace.
bool listsMemspace(llvm::StringRef Checks);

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

} // namespace memspace::config

#endif // MEMSPACE_CONFIG_GLOBS_H
