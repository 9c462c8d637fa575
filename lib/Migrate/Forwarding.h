// Recognises a template that is given a function and only calls it with its other arguments, as
// helpers for timing and for checking errors do.

#ifndef MEMSPACE_MIGRATE_FORWARDING_H
#define MEMSPACE_MIGRATE_FORWARDING_H

#include "clang/AST/Expr.h"
#include <map>
#include <optional>

namespace memspace::migrate {

struct Forwarding {
  unsigned Function = 0; ///< The argument that names the function.
  /// For each argument that is a pointer and goes to the function, the parameter that gets it.
  std::map<unsigned, unsigned> Pointers;
};

/// Whether its type is written as `T`, `const T &` or `T &&`, and so is not always a pointer.
bool isWhollyDeduced(const clang::ParmVarDecl *Parameter);

/// The template deduces the types of all these arguments, so it follows them without an edit.
std::optional<Forwarding> findForwarding(const clang::CallExpr *Call);

} // namespace memspace::migrate

#endif // MEMSPACE_MIGRATE_FORWARDING_H
