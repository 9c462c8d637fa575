// Respells what nvcc accepts and Clang does not, in the parser's copy of a file.

#ifndef MEMSPACE_PARSE_NVCC_RESPELLING_H
#define MEMSPACE_PARSE_NVCC_RESPELLING_H

#include "llvm/ADT/StringRef.h"
#include <optional>
#include <string>

namespace memspace::project {

/// Text as Clang can read it, if it differs. No name or number moves, so edits by offset still fit
/// the file. Text must be followed by a zero.
///
///   k << <g, b >> >()            k <<< g, b >>> ()
///   k<<<{x, y}, b>>>()           k<<<(x, y), b>>>(), as only the operands' effects are analysed
///   extern const dim3 blockDim;  declares another name, as Clang gives this one a type of its own
///   float __restrict__ *p        float *p
std::optional<std::string> respellForClang(llvm::StringRef Text);

} // namespace memspace::project

#endif // MEMSPACE_PARSE_NVCC_RESPELLING_H
