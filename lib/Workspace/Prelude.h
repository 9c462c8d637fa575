// The system headers that are read before a file, so that many files can share them precompiled.
//
// A file's prelude depends on that file alone, and it is read as text wherever no precompiled form
// is at hand. Precompiling, and so the cache and the other files of a run, cannot change a result.

#ifndef MEMSPACE_WORKSPACE_PRELUDE_H
#define MEMSPACE_WORKSPACE_PRELUDE_H

#include "Workspace/CompileFlags.h"

namespace memspace::project {

/// Bit N stands for preludeParts()[N]. The parts are read in that order.
using PartSet = uint32_t;

/// Clang's CUDA wrapper, which stands for what nvcc includes in every CUDA file.
constexpr PartSet CudaWrapperPart = 1;
/// The commonest headers of the C++ library.
constexpr PartSet LibraryPart = 2;
/// The runtime with what old toolkits had, for a C or C++ file.
constexpr PartSet HostRuntimePart = 4;
/// The parts without which a file may not parse. The others only save time.
constexpr PartSet EssentialParts = CudaWrapperPart | HostRuntimePart;

struct PreludePart {
  llvm::StringLiteral Name;
  llvm::StringLiteral Headers; ///< Separated by blanks.
  /// A file gets the part if it includes one of these. One that ends in `*` is a prefix.
  llvm::StringLiteral Triggers;
  unsigned Cost; ///< Roughly the milliseconds that it takes to parse.
  bool NeedsCuda;
};

llvm::ArrayRef<PreludePart> preludeParts();

/// The parts for a file that includes this system header.
PartSet partsForHeader(llvm::StringRef Name, Language Lang);

unsigned costOf(PartSet Parts);

/// The first Count members of Parts.
PartSet firstParts(PartSet Parts, unsigned Count);

} // namespace memspace::project

#endif // MEMSPACE_WORKSPACE_PRELUDE_H
