// Reads the template of a header that a build would generate, such as config.h.in, in its place.
// The lines that the build fills in are blanked, and `-D` options stand for those that are known.

#ifndef MEMSPACE_WORKSPACE_GUESS_HEADERTEMPLATE_H
#define MEMSPACE_WORKSPACE_GUESS_HEADERTEMPLATE_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include <optional>
#include <string>
#include <vector>

namespace memspace::project {

/// What a template's name adds to the header's.
inline constexpr llvm::StringLiteral TemplateSuffixes[] = {".in", ".cmake", ".cmake.in", ".cmakein",
                                                           ".meson"};

bool hasTemplateSuffix(llvm::StringRef Path);

/// A line that the build fills in.
struct TemplateOption {
  enum KindType : uint8_t {
    Probed,     ///< Autoconf's `#undef NAME`, or `#mesondefine NAME`.
    IfTrue,     ///< `#cmakedefine NAME VALUE`
    ZeroOrOne,  ///< `#cmakedefine01 NAME`
    Substituted ///< `#define NAME @VALUE@`
  };
  KindType Kind;
  llvm::StringRef Name;
  llvm::StringRef Value;
};

/// A zero byte follows Text, here and below.
std::vector<TemplateOption> optionsOfTemplate(llvm::StringRef Text);

/// The text without those lines. Elsewhere, `@NAME@` becomes `NAME`. No position changes.
std::optional<std::string> blankOptions(llvm::StringRef Text);

} // namespace memspace::project

#endif // MEMSPACE_WORKSPACE_GUESS_HEADERTEMPLATE_H
