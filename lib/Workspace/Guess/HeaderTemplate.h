// Reads the template of a header that CMake would generate, such as config.h.in, in its place.

#ifndef MEMSPACE_WORKSPACE_GUESS_HEADERTEMPLATE_H
#define MEMSPACE_WORKSPACE_GUESS_HEADERTEMPLATE_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include <optional>
#include <string>

namespace memspace::project {

/// What a template's name adds to the header's.
inline constexpr llvm::StringLiteral TemplateSuffixes[] = {".in", ".cmake", ".cmake.in",
                                                           ".cmakein"};

bool hasTemplateSuffix(llvm::StringRef Path);

/// Not if it is Autoconf's, whose options look like any other `#undef`.
bool isUsableTemplate(llvm::StringRef Path);

/// Directives that make any use of the template's options an error, since only the build knows
/// their values. Those that Macros, a list of -D and -U flags, decide are left out.
std::string forbidOptions(llvm::StringRef Path, llvm::ArrayRef<std::string> Macros);

/// The text with its `#cmakedefine` lines blanked, if it has any.
std::optional<std::string> blankOptions(llvm::StringRef Text);

} // namespace memspace::project

#endif // MEMSPACE_WORKSPACE_GUESS_HEADERTEMPLATE_H
