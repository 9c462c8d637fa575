// Keeps one expression with an error from costing every instantiation of its function.

#ifndef MEMSPACE_STANDINS_BROKENTEMPLATES_H
#define MEMSPACE_STANDINS_BROKENTEMPLATES_H

namespace clang {
class DeclContext;
class FunctionDecl;
} // namespace clang

namespace memspace::standins {

/// Clang cannot instantiate what it could not type. In the user's templates within Scope, each such
/// expression becomes a call of the stand-in Unknown with the same operands.
void mendTemplates(clang::DeclContext *Scope, clang::FunctionDecl *Unknown);

} // namespace memspace::standins

#endif // MEMSPACE_STANDINS_BROKENTEMPLATES_H
