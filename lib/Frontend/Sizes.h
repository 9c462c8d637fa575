// How sizeof goes into an argument that is written as a product, and what a pointer expects of it.

#ifndef MEMSPACE_FRONTEND_SIZES_H
#define MEMSPACE_FRONTEND_SIZES_H

#include "IR/Module.h"

namespace clang {
class ASTContext;
class Expr;
} // namespace clang

namespace memspace::frontend {

/// Sets OfIntegers or OfOtherNumbers for a pointer to numbers.
void describeElements(const clang::Expr *Passed, ir::Argument &Description);

/// Sets UnitSize, with the kind of number that it measures, or SizeofTwice. It looks through the
/// local variables that never change.
void describeSize(const clang::ASTContext &Context, const clang::Expr *Passed,
                  ir::Argument &Description);

} // namespace memspace::frontend

#endif // MEMSPACE_FRONTEND_SIZES_H
