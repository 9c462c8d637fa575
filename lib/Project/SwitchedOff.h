// Notices GPU code that the preprocessor skips for want of a macro, as under `#ifdef USE_CUDA`.

#ifndef MEMSPACE_PROJECT_SWITCHEDOFF_H
#define MEMSPACE_PROJECT_SWITCHEDOFF_H

#include <memory>
#include <string>
#include <vector>

namespace clang {
class PPCallbacks;
class Preprocessor;
} // namespace clang

namespace memspace::project {

/// Adds each such macro to Macros once.
std::unique_ptr<clang::PPCallbacks> watchSwitchedOffCode(const clang::Preprocessor &PP,
                                                         std::vector<std::string> &Macros);

} // namespace memspace::project

#endif // MEMSPACE_PROJECT_SWITCHEDOFF_H
