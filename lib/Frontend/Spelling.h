// Short spellings of declarations and expressions, for messages and for the API table.

#ifndef MEMSPACE_FRONTEND_SPELLING_H
#define MEMSPACE_FRONTEND_SPELLING_H

#include <string>

namespace clang {
class ASTContext;
class Expr;
class FunctionDecl;
class NamedDecl;
} // namespace clang

namespace memspace::frontend {

/// Qualified, without template arguments, inline namespaces or enclosing functions.
std::string qualifiedName(const clang::NamedDecl *Declaration);

/// As in "float, 2". Empty if it is no instantiation.
std::string templateArgumentsOf(const clang::FunctionDecl *Function);

/// The expression without casts, the same however it is laid out or hidden in macros.
std::string spell(const clang::ASTContext &Context, const clang::Expr *Expression);

/// The pointer through which an lvalue is reached: `p` for `p[i].x`.
const clang::Expr *pointerBehind(const clang::Expr *LValue);

} // namespace memspace::frontend

#endif // MEMSPACE_FRONTEND_SPELLING_H
