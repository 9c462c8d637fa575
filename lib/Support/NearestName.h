// Tells users which name they probably meant.

#ifndef MEMSPACE_SUPPORT_NEARESTNAME_H
#define MEMSPACE_SUPPORT_NEARESTNAME_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"

namespace memspace {

/// The error "unknown <Kind> '<Name>'; did you mean '<nearest of Known>'?". Known is not empty.
llvm::Error unknownName(llvm::StringRef Kind, llvm::StringRef Name,
                        llvm::ArrayRef<llvm::StringRef> Known);

} // namespace memspace

#endif // MEMSPACE_SUPPORT_NEARESTNAME_H
