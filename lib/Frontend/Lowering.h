// Turns Clang's AST into memory IR.

#ifndef MEMSPACE_FRONTEND_LOWERING_H
#define MEMSPACE_FRONTEND_LOWERING_H

#include "IR/Module.h"

namespace clang {
class ASTContext;
class Decl;
} // namespace clang

namespace memspace {

/// Lowers the functions that the user's files define, and what they call. The AST may hold errors:
/// what Clang dropped or could not type becomes a Havoc.
///
/// It loads from a precompiled header only what the user's code refers to, so that header must hold
/// none of the user's own definitions.
ir::Module lowerTranslationUnit(clang::ASTContext &Context);

/// Whether lowering may need the body of this function from a system header.
bool needsSystemBody(const clang::Decl *Function);

} // namespace memspace

#endif // MEMSPACE_FRONTEND_LOWERING_H
