// The checks as a module of clang-tidy, for the plugin and for the clang-tidy in the command.

#ifndef MEMSPACE_TIDY_MODULE_H
#define MEMSPACE_TIDY_MODULE_H

namespace memspace::tidy {

/// Adds the checks to clang-tidy's registry.
void registerModule();

} // namespace memspace::tidy

#endif // MEMSPACE_TIDY_MODULE_H
