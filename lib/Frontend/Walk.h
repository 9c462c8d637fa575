// Visits every part of a statement without using the stack, and says what a part is.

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

/// Visits a constructor's initialisers as well as the body.
inline void walkDefinition(const clang::FunctionDecl *Function,
                           llvm::function_ref<void(const clang::Stmt *)> Visit) {
  if (const auto *Constructor =
          llvm::dyn_cast_or_null<clang::CXXConstructorDecl>(Function->getDefinition()))
    for (const clang::CXXCtorInitializer *Init : Constructor->inits())
      walk(Init->getInit(), Visit);
  walk(Function->getBody(), Visit);
}

/// The function or constructor that the statement calls by name, if it is such a call.
inline const clang::FunctionDecl *calleeOf(const clang::Stmt *S) {
  if (const auto *Call = llvm::dyn_cast<clang::CallExpr>(S))
    return Call->getDirectCallee();
  const auto *Construct = llvm::dyn_cast<clang::CXXConstructExpr>(S);
  return Construct ? Construct->getConstructor() : nullptr;
}

/// What the statement names, if it is a name or a member.
inline const clang::ValueDecl *declarationOf(const clang::Stmt *S) {
  if (const auto *Member = llvm::dyn_cast_or_null<clang::MemberExpr>(S))
    return Member->getMemberDecl();
  const auto *Reference = llvm::dyn_cast_or_null<clang::DeclRefExpr>(S);
  return Reference ? Reference->getDecl() : nullptr;
}

/// The variable that the statement names, if it is just a name.
inline const clang::VarDecl *variableOf(const clang::Stmt *S) {
  const auto *Reference = llvm::dyn_cast_or_null<clang::DeclRefExpr>(S);
  return Reference ? llvm::dyn_cast<clang::VarDecl>(Reference->getDecl()) : nullptr;
}

/// The lvalue whose value the statement reads, if it is such a read.
inline const clang::Expr *lvalueReadBy(const clang::Stmt *S) {
  const auto *Cast = llvm::dyn_cast<clang::ImplicitCastExpr>(S);
  return Cast && Cast->getCastKind() == clang::CK_LValueToRValue
             ? Cast->getSubExpr()->IgnoreParens()
             : nullptr;
}

/// Whether the code does nothing with the variable but read its value. Broken code may do anything.
inline bool onlyReads(const clang::Stmt *Code, const clang::VarDecl *Variable) {
  int OtherUses = 0;
  walk(Code, [&](const clang::Stmt *S) {
    if (variableOf(S) == Variable || llvm::isa<clang::RecoveryExpr>(S))
      ++OtherUses;
    else if (variableOf(lvalueReadBy(S)) == Variable)
      --OtherUses;
  });
  return OtherUses == 0;
}

/// The expression for which E only stands, as a default argument does. Null for any other.
inline const clang::Expr *standsFor(const clang::Expr *E) {
  if (const auto *Full = llvm::dyn_cast<clang::FullExpr>(E))
    return Full->getSubExpr();
  if (const auto *Default = llvm::dyn_cast<clang::CXXDefaultArgExpr>(E))
    return Default->getExpr();
  if (const auto *Default = llvm::dyn_cast<clang::CXXDefaultInitExpr>(E))
    return Default->getExpr();
  const auto *Substituted = llvm::dyn_cast<clang::SubstNonTypeTemplateParmExpr>(E);
  return Substituted ? Substituted->getReplacement() : nullptr;
}

} // namespace memspace::frontend

#endif // MEMSPACE_FRONTEND_WALK_H
