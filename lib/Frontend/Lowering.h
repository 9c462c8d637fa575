// Turns Clang's AST into memory IR.

#ifndef MEMSPACE_FRONTEND_LOWERING_H
#define MEMSPACE_FRONTEND_LOWERING_H

#include "IR/Module.h"
#include "clang/Basic/SourceLocation.h"
#include "llvm/ADT/ArrayRef.h"

namespace clang {
class ASTContext;
class Decl;
class FunctionDecl;
} // namespace clang

namespace memspace {

/// Lowers the functions that the user's files define, and what they call. The AST may hold errors:
/// what Clang dropped or could not type becomes a Havoc.
///
/// It loads from a precompiled header only what the user's code refers to, so that header must hold
/// none of the user's own definitions. Skipped is what the preprocessor has left out, which tells
/// it from dropped code.
ir::Module lowerTranslationUnit(clang::ASTContext &Context,
                                llvm::ArrayRef<clang::SourceRange> Skipped = {});

/// Why some of a function's body gets no IR, as in "it has an OpenACC region". Empty if all of it
/// does, but for what has errors. A template gets IR for each instantiation, and a device function
/// once a kernel calls it. To find out, this lowers the body.
std::string whyNotLowered(const clang::FunctionDecl &Function);

/// Whether lowering may need the body of this function from a system header.
bool needsSystemBody(const clang::Decl *Function);

} // namespace memspace

#endif // MEMSPACE_FRONTEND_LOWERING_H
