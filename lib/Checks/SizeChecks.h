// Tells the tests of a function's arguments, such as `if (n == 0 || stride < n) return;`, from the
// choices that select what a program does.

#ifndef MEMSPACE_CHECKS_SIZECHECKS_H
#define MEMSPACE_CHECKS_SIZECHECKS_H

#include "Engine/Domain/Order.h"
#include "Engine/Domain/Symbols.h"

namespace memspace::checks {

/// The subjects of the choices before some work that only found its own sizes valid and large
/// enough. There are none if the path has since made another sort of choice, which might be tied to
/// those.
llvm::SmallVector<engine::SymbolId, 2> sizeChecksBefore(const engine::Task &Queued,
                                                        const engine::Symbols &Numbers,
                                                        const engine::Constraints &Known);

} // namespace memspace::checks

#endif // MEMSPACE_CHECKS_SIZECHECKS_H
