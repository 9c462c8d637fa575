// What a binary instruction yields for two constants.

#ifndef MEMSPACE_IR_FOLD_H
#define MEMSPACE_IR_FOLD_H

#include "IR/Module.h"
#include <optional>

namespace memspace::ir {

/// Results wrap at 64 bits. There is none where C++ leaves it undefined, nor for a division whose
/// result depends on the width of its operands, which the IR does not keep.
std::optional<int64_t> fold(Operator Operation, int64_t Left, int64_t Right, bool Unsigned);

} // namespace memspace::ir

#endif // MEMSPACE_IR_FOLD_H
