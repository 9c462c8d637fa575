// The IR as text, for people and for tests.

#ifndef MEMSPACE_IR_PRINTER_H
#define MEMSPACE_IR_PRINTER_H

#include "IR/Module.h"
#include "llvm/Support/raw_ostream.h"

namespace memspace::ir {

/// With both, nothing is left out, and `parse` reads the text back.
struct PrintOptions {
  bool System = false; ///< Also print the functions that belong to the system or the toolkit.
  bool Places = false; ///< Also print places and details, and make each name unambiguous.
};

/// Prints a module. An index that is out of range is printed as such, so that a module which the
/// verifier rejects can be looked at.
void print(const Module &Unit, llvm::raw_ostream &Out, PrintOptions Options = {});

} // namespace memspace::ir

#endif // MEMSPACE_IR_PRINTER_H
