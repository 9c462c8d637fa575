// A module as bytes. The form is private to one build of the program.

#ifndef MEMSPACE_IR_SERIALIZATION_H
#define MEMSPACE_IR_SERIALIZATION_H

#include "IR/Module.h"
#include "llvm/Support/Error.h"

namespace memspace::ir {

std::string serialize(const Module &Unit);

/// Takes any bytes. What it returns has passed the verifier.
llvm::Expected<Module> deserialize(llvm::StringRef Bytes);

} // namespace memspace::ir

#endif // MEMSPACE_IR_SERIALIZATION_H
