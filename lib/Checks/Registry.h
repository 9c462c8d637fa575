// The list of checks, which drives the plugin, the command and the manual.

#ifndef MEMSPACE_CHECKS_REGISTRY_H
#define MEMSPACE_CHECKS_REGISTRY_H

#include "Finding/Finding.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

namespace memspace {

struct CheckInfo {
  llvm::StringLiteral Name; ///< In full, as in `memspace-leak`. Its page is docs/checks/leak.md.
  Level Severity;           ///< The highest that it reports.
  bool OnByDefault;         ///< Otherwise it runs only when named, and no glob turns it on.
  llvm::StringLiteral Summary;
};

struct OptionInfo {
  enum TypeKind : uint8_t { Boolean, Count, Declarations };
  llvm::StringLiteral Key; ///< As in the CheckOptions of a .clang-tidy file.
  TypeKind Type;
  llvm::StringLiteral Default;
};

inline constexpr CheckInfo AllChecks[] = {
#define MEMSPACE_CHECK(Class, Name, Severity, OnByDefault, Summary)                                \
  {"memspace-" Name, Level::Severity, OnByDefault, Summary},
#include "Checks/Checks.def"
};

inline constexpr OptionInfo AllowBytesOption{"memspace-pinned-kernel-arg.AllowBytes",
                                             OptionInfo::Count, "0"};
inline constexpr OptionInfo AllowWriteOnlyOption{"memspace-pinned-kernel-arg.AllowWriteOnly",
                                                 OptionInfo::Boolean, "false"};
inline constexpr OptionInfo FunctionsOption{"memspace.Functions", OptionInfo::Declarations, ""};
inline constexpr OptionInfo AllOptions[] = {AllowBytesOption, AllowWriteOnlyOption,
                                            FunctionsOption};

} // namespace memspace

#endif // MEMSPACE_CHECKS_REGISTRY_H
