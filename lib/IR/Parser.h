// Reads the IR from text, so that the engine can be tested without Clang.

#ifndef MEMSPACE_IR_PARSER_H
#define MEMSPACE_IR_PARSER_H

#include "IR/Module.h"
#include "llvm/Support/Error.h"

namespace memspace::ir {

/// Reads what `memspace dump-ir --system --places` prints. What it returns has passed the verifier.
/// An error in the text starts with `Path:line:column:`, and one from the verifier with `Path:`.
///
/// Text that is written by hand may have `//` comments, and may leave things out:
/// - Without a `file` line it is its own source: Path is the main file, and whatever has no place
///   is where it stands in the text.
/// - Without `registers`, a function has those that it uses. Without `live`, a block keeps all.
/// - A call needs no `argument` or `callee` lines.
llvm::Expected<Module> parse(llvm::StringRef Text, llvm::StringRef Path);

} // namespace memspace::ir

#endif // MEMSPACE_IR_PARSER_H
