// Visits every part of a statement, however deeply it nests, without using the stack.

#ifndef MEMSPACE_FRONTEND_WALK_H
#define MEMSPACE_FRONTEND_WALK_H

#include "clang/AST/ExprCXX.h"

namespace memspace::frontend {

enum class Lambdas : uint8_t { Enter, Skip };

inline void walk(const clang::Stmt *Root, llvm::function_ref<void(const clang::Stmt *)> Visit,
                 Lambdas Nested = Lambdas::Enter) {
  for (llvm::SmallVector<const clang::Stmt *> Work{Root}; !Work.empty();) {
    const clang::Stmt *S = Work.pop_back_val();
    if (!S || (Nested == Lambdas::Skip && llvm::isa<clang::LambdaExpr>(S)))
      continue;
    Visit(S);
    llvm::append_range(Work, S->children());
  }
}

/// The function or constructor that the statement calls by name, if it is such a call.
inline const clang::FunctionDecl *calleeOf(const clang::Stmt *S) {
  if (const auto *Call = llvm::dyn_cast<clang::CallExpr>(S))
    return Call->getDirectCallee();
  const auto *Construct = llvm::dyn_cast<clang::CXXConstructExpr>(S);
  return Construct ? Construct->getConstructor() : nullptr;
}

/// The variable that the statement names, if it is just a name.
inline const clang::VarDecl *variableOf(const clang::Stmt *S) {
  const auto *Reference = llvm::dyn_cast<clang::DeclRefExpr>(S);
  return Reference ? llvm::dyn_cast<clang::VarDecl>(Reference->getDecl()) : nullptr;
}

} // namespace memspace::frontend

#endif // MEMSPACE_FRONTEND_WALK_H
