// Stops a clang-tidy that the plugin was not built for.

#ifndef MEMSPACE_TIDY_VERSIONGUARD_H
#define MEMSPACE_TIDY_VERSIONGUARD_H

namespace memspace::tidy {

/// Ends the process with a message if its LLVM is of another major version. There the plugin would
/// list its checks, find nothing and let the run pass.
void requireMatchingLlvm();

} // namespace memspace::tidy

#endif // MEMSPACE_TIDY_VERSIONGUARD_H
