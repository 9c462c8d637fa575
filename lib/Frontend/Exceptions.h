// Decides which exceptions are followed: those that direct calls carry from a `throw` to a `try`
// in the same file. Any other ends its path, as if the program ended there.

#ifndef MEMSPACE_FRONTEND_EXCEPTIONS_H
#define MEMSPACE_FRONTEND_EXCEPTIONS_H

#include "Frontend/Emitter.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/SetVector.h"
#include <optional>

namespace clang {
class CXXCatchStmt;
class CXXThrowExpr;
class CXXTryStmt;
class FunctionDecl;
class Type;
} // namespace clang

namespace memspace::frontend {

class ModuleBuilder;

class Exceptions {
public:
  explicit Exceptions(ModuleBuilder &Builder) : Builder(Builder) {}

  void survey(llvm::ArrayRef<const clang::FunctionDecl *> Roots);
  bool isFollowed(const clang::CXXTryStmt *Try) const { return Tries.contains(Try); }
  /// Whether the function may throw, and is called from a followed `try`.
  bool unwinds(const clang::FunctionDecl *Function) const;

  /// Each type that the file throws has a number, its kind.
  static constexpr int64_t UnseenKind = -1;
  int64_t kindOf(const clang::CXXThrowExpr *Throw) const;
  /// For a handler that names a type.
  llvm::SmallVector<int64_t> kindsCaughtBy(const clang::CXXCatchStmt *Handler) const;
  /// A global that holds the kind of the latest exception.
  Operand thrownKind();

  /// A global that holds the function whose caller is ready for its exception. The function
  /// clears it on entry, and sets it to 1 if it throws.
  Operand channel();

private:
  ModuleBuilder &Builder;
  llvm::DenseSet<const clang::CXXTryStmt *> Tries;
  llvm::DenseSet<const clang::FunctionDecl *> Unwinding;
  llvm::SetVector<const clang::Type *> ThrownTypes;
  std::optional<Operand> Channel, ThrownKind;
};

} // namespace memspace::frontend

#endif // MEMSPACE_FRONTEND_EXCEPTIONS_H
