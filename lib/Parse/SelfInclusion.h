// Libraries of templates end grid.cuh with `#include "grid.cu"`, and start grid.cu with the header.
// Read on its own, grid.cu would define everything twice.

#ifndef MEMSPACE_PARSE_SELFINCLUSION_H
#define MEMSPACE_PARSE_SELFINCLUSION_H

#include "clang/Lex/PPCallbacks.h"

namespace clang {
class Preprocessor;
} // namespace clang

namespace memspace::project {

/// Keeps the user's headers from including the main file. It may still include itself.
std::unique_ptr<clang::PPCallbacks> readMainFileOnce(clang::Preprocessor &PP);

} // namespace memspace::project

#endif // MEMSPACE_PARSE_SELFINCLUSION_H
