// What the decisions of a path say about how it came to be where it is.

#ifndef MEMSPACE_ENGINE_DOMAIN_DECISIONS_H
#define MEMSPACE_ENGINE_DOMAIN_DECISIONS_H

#include "Engine/Domain/State.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/SmallVector.h"
#include <optional>

namespace memspace::engine {

/// Whether the path needs a flag or a mode to have none of the values that the code names for it.
/// With a time, some must be named before it and some after:
///
///     if (where != Host) cudaMalloc(&p, n);
///     if (where == Device) cudaFree(p);
bool needsUnnamedValue(const Constraints &Known, std::optional<Time> Between);

/// Two paths come to the end of `if (a && b) cudaFree(p);` without the release. Their join knows
/// nothing of `a` or `b`, but it has still made a choice, for as long as the third path stays
/// apart.
class LastDecisions {
public:
  /// Of paths that are about to be joined.
  explicit LastDecisions(const States &Paths);

  /// Gives each joined path the decisions, with no outcome, at which one of the others left it.
  /// Those are among the joined paths, or wait elsewhere.
  void restore(const Symbols &Numbers, States &Joined, llvm::ArrayRef<States> Elsewhere) const;

private:
  struct Decision {
    Constraint Made;
    SymbolId Failure;
  };
  llvm::SmallVector<Decision, 4> Decisions;
};

} // namespace memspace::engine

#endif // MEMSPACE_ENGINE_DOMAIN_DECISIONS_H
