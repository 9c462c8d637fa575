// The headers that are compiled into the program, so that it works wherever it is moved.
//
//   compat/    force-included: what toolkits since CUDA 4 removed, and what nvcc has but Clang not
//   runtime/   the CUDA runtime, for a machine with no toolkit
//   fallback/  stand-ins that are searched last, for headers that are often not installed
//   library/   <memspace/...>, for a project that does not bring it

#ifndef MEMSPACE_WORKSPACE_BUILTINHEADERS_H
#define MEMSPACE_WORKSPACE_BUILTINHEADERS_H

#include "llvm/ADT/StringMap.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"

namespace memspace::project {

/// Where the parser sees them. No such folder exists on disk.
inline constexpr llvm::StringLiteral BuiltinRoot = "/memspace-builtin";

/// The folder that holds them beside an exported database.
inline constexpr llvm::StringLiteral ExportedHeaders = "memspace-headers";

/// Their text, by their path below the root.
const llvm::StringMap<llvm::StringRef> &builtinHeaders();

/// Writes them below Directory, for other programs to read.
llvm::Error writeBuiltinHeaders(llvm::StringRef Directory);

} // namespace memspace::project

#endif // MEMSPACE_WORKSPACE_BUILTINHEADERS_H
