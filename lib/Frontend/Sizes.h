// How sizeof goes into an argument that is written as a product.

#ifndef MEMSPACE_FRONTEND_SIZES_H
#define MEMSPACE_FRONTEND_SIZES_H

#include "IR/Module.h"

namespace clang {
class ASTContext;
class Expr;
} // namespace clang

namespace memspace::frontend {

/// Sets UnitSize or SizeofTwice. It looks through the local variables that never change.
void describeSize(const clang::ASTContext &Context, const clang::Expr *Passed,
                  ir::Argument &Description);

} // namespace memspace::frontend

#endif // MEMSPACE_FRONTEND_SIZES_H
