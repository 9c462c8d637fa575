// Checks what the engine takes for granted about a module.

#ifndef MEMSPACE_IR_VERIFIER_H
#define MEMSPACE_IR_VERIFIER_H

#include "IR/Module.h"
#include "llvm/Support/Error.h"

namespace memspace::ir {

/// Every index is in range, every instruction has its operands, and every block has one terminator
/// at its end. The error names the first fault.
llvm::Error verify(const Module &Unit);

} // namespace memspace::ir

#endif // MEMSPACE_IR_VERIFIER_H
