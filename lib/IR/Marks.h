// Globals that stand for no variable, and only mark a place in the source.

#ifndef MEMSPACE_IR_MARKS_H
#define MEMSPACE_IR_MARKS_H

#include "llvm/ADT/StringRef.h"

namespace memspace::ir {

/// `__restrict__` on a typed pointer. The global's Text is the keyword, if that is written there.
constexpr llvm::StringLiteral IgnoredRestrictMark = "memspace.ignored-restrict";

} // namespace memspace::ir

#endif // MEMSPACE_IR_MARKS_H
