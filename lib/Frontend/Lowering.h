// Turns Clang's AST into memory IR.

#ifndef MEMSPACE_FRONTEND_LOWERING_H
#define MEMSPACE_FRONTEND_LOWERING_H

#include "IR/Module.h"

namespace clang {
class ASTContext;
} // namespace clang

namespace memspace {

/// Lowers the functions that the user's files define, and what they call. The AST may hold errors:
/// what Clang dropped or could not type becomes a Havoc.
///
/// Of the bodies in system headers it needs only the standard library's templates and inline
/// functions, and those in namespace memspace. It loads from a precompiled header only what the
/// user's code refers to, so that header must hold none of the user's own definitions.
ir::Module lowerTranslationUnit(clang::ASTContext &Context);

} // namespace memspace

#endif // MEMSPACE_FRONTEND_LOWERING_H
