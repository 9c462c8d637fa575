// How the bytes of a source file are read. They reach Clang as they are, in any encoding.

#ifndef MEMSPACE_WORKSPACE_SOURCETEXT_H
#define MEMSPACE_WORKSPACE_SOURCETEXT_H

#include "llvm/ADT/StringRef.h"
#include <optional>
#include <string>

namespace memspace::project {

/// Why no compiler would read these bytes as source, if none would.
std::optional<std::string> whyNotSource(llvm::StringRef Text);

/// The text with the bytes blanked that only mislead Clang, if there are any: a DOS end of file,
/// and a backslash that ends a `//` comment right after a byte that is not UTF-8. That is the
/// second half of a character, and would hide the next line. No position changes.
std::optional<std::string> blankStrayBytes(llvm::StringRef Text);

} // namespace memspace::project

#endif // MEMSPACE_WORKSPACE_SOURCETEXT_H
