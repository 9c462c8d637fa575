// The parts of the system's headers that cannot matter to the analysis, and take long to parse.

#ifndef MEMSPACE_PARSE_SHORTCUTS_H
#define MEMSPACE_PARSE_SHORTCUTS_H

#include "llvm/ADT/StringRef.h"
#include <memory>
#include <optional>
#include <string>

namespace clang {
class ASTConsumer;
class Preprocessor;
} // namespace clang

namespace memspace::project {

/// Has the parser skip the bodies that lowering does not need. PP must not have started yet.
std::unique_ptr<clang::ASTConsumer> skipSystemBodies(clang::Preprocessor &PP);

/// The text of a toolkit's header without the values of its large tables, if it has any. No
/// position changes.
std::optional<std::string> blankTables(llvm::StringRef Path, llvm::StringRef Text);

} // namespace memspace::project

#endif // MEMSPACE_PARSE_SHORTCUTS_H
