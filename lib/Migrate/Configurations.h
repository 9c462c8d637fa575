// Finds the flags with which a parse would reach code that the project's own flags leave out.

#ifndef MEMSPACE_MIGRATE_CONFIGURATIONS_H
#define MEMSPACE_MIGRATE_CONFIGURATIONS_H

#include "Migrate/Facts.h"

namespace memspace::migrate {

/// `-DNAME` and `-UNAME`, in order.
using MacroOptions = std::vector<std::string>;

/// The places of unchecked code that keep pointers raw, by the options that may switch them on.
/// Conditions that compare values or test the compiler's own macros are not attempted. The options
/// always turn `assert` on.
std::map<MacroOptions, std::set<Position>> findConfigurations(Facts &Found);

} // namespace memspace::migrate

#endif // MEMSPACE_MIGRATE_CONFIGURATIONS_H
