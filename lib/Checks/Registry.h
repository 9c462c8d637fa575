// The list of checks, which drives the plugin, the command and the manual.

#ifndef MEMSPACE_CHECKS_REGISTRY_H
#define MEMSPACE_CHECKS_REGISTRY_H

#include "Finding/Catalog.h"

namespace memspace {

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
inline constexpr OptionInfo ModelsOption{"memspace.Models", OptionInfo::Declarations, ""};
inline constexpr OptionInfo ExcludeOption{"memspace.Exclude", OptionInfo::Paths, ""};
inline constexpr OptionInfo AllOptions[] = {AllowBytesOption, AllowWriteOnlyOption, FunctionsOption,
                                            ModelsOption, ExcludeOption};

inline constexpr Catalog FullCatalog{AllChecks, AllOptions};

} // namespace memspace

#endif // MEMSPACE_CHECKS_REGISTRY_H
