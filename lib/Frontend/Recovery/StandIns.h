// Questions about the declarations that lib/StandIns has made up for a missing header's.

#ifndef MEMSPACE_FRONTEND_RECOVERY_STANDINS_H
#define MEMSPACE_FRONTEND_RECOVERY_STANDINS_H

#include "clang/AST/Type.h"

namespace clang {
class Decl;
class Expr;
} // namespace clang

namespace memspace::frontend {

/// The qualified name of a stand-in. Empty for any other declaration.
llvm::StringRef standInName(const clang::Decl *Declaration);
/// Whether the name is in capitals.
bool looksLikeMacro(llvm::StringRef Name);
/// Whether it is one of the operators or constructors that all stand-in types have.
bool isStandInSupport(const clang::Decl *Declaration);
/// An object of such a type is one word: a number, a pointer, or whatever a model has put there.
bool isStandIn(clang::QualType Type);
/// The name of the stand-in class that the type is or derives from, or nothing.
llvm::StringRef standInClass(clang::QualType Type);
/// The name under which the object's methods are known. The unnamed type of a result of
/// `torch::empty()` is `torch::?`.
std::string receiverName(const clang::Expr *Object);

/// Whether the type's real size is unknown.
bool holdsStandIn(clang::QualType Type);
/// The same, or it is one of C's stand-in types, which are names for an integer.
bool hasMadeUpSize(clang::QualType Type);
/// Whether Clang's value for the constant rests on a made-up value or size.
bool restsOnStandIn(const clang::Expr *Constant);

} // namespace memspace::frontend

#endif // MEMSPACE_FRONTEND_RECOVERY_STANDINS_H
