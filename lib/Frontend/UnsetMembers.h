// Finds the private pointers that their class never sets, in whatever order its methods run.

#ifndef MEMSPACE_FRONTEND_UNSETMEMBERS_H
#define MEMSPACE_FRONTEND_UNSETMEMBERS_H

#include "IR/Module.h"
#include "llvm/ADT/DenseMap.h"
#include <optional>

namespace clang {
class Expr;
class FieldDecl;
} // namespace clang

namespace memspace::frontend {

class UnsetMembers {
public:
  /// Null or Undefined, if the expression names such a member. The file must define all the code
  /// that has access to it.
  std::optional<ir::Operand> valueOf(const clang::Expr *Read);

private:
  llvm::DenseMap<const clang::FieldDecl *, std::optional<ir::Operand>> Known;
};

} // namespace memspace::frontend

#endif // MEMSPACE_FRONTEND_UNSETMEMBERS_H
