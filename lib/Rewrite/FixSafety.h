// The one place that decides which suggested edits --fix applies.

#ifndef MEMSPACE_REWRITE_FIXSAFETY_H
#define MEMSPACE_REWRITE_FIXSAFETY_H

#include "Finding/Finding.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include <functional>

namespace memspace::rewrite {

/// The code that may use what a fault's edit changes.
struct FixScope {
  /// The sources and headers of the project around a file. The list must stay where it is.
  std::function<llvm::ArrayRef<std::string>(llvm::StringRef File)> FilesAround;
  /// Whether a file was compiled into a program that has this fault.
  std::function<bool(const Finding &Fault, llvm::StringRef File)> WasAnalysed;
};

/// Makes a fix of each suggestion that is right in every configuration and for every user of the
/// code, and gives the others their WhyNotFixed. Faults are sorted, and no filter has seen them.
void decideFixes(llvm::MutableArrayRef<Finding> Faults, const FixScope &Scope);

} // namespace memspace::rewrite

#endif // MEMSPACE_REWRITE_FIXSAFETY_H
