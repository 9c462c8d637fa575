// What the built-in models say about names, apart from what calls do.

#ifndef MEMSPACE_MODEL_NAMES_H
#define MEMSPACE_MODEL_NAMES_H

#include "Model/Effect.h"
#include "llvm/ADT/StringRef.h"
#include <optional>
#include <vector>

namespace memspace::model {

/// Starts the name of the call that stands for a framework's contract with one of its methods.
constexpr llvm::StringLiteral ContractPrefix = "override::";

/// Memory that one call releases, as one API knows it.
struct Family {
  llvm::StringRef Name;
  llvm::StringRef Release; ///< The call that messages and fixes name.
  llvm::SmallVector<llvm::StringRef> Others;
  bool TakesInteger = false;
};

/// Calls that release each other's memory share one family: `cudaFree` for `cuMemFree`.
llvm::StringRef familyOf(llvm::StringRef Release);

/// Null if the API has no call for that family.
const Family *findFamily(llvm::StringRef Name, Api Owner);

/// The call that releases a family in that API, or else the family's own name.
llvm::StringRef releaseOf(llvm::StringRef Name, Api Owner);

/// The calls that a fix may name.
std::vector<llvm::StringRef> offeredReleases();

/// What an API calls something that messages name, by its key under `words`. An API that has no
/// such word gets the CUDA runtime's, with its own prefix if it is `like` that.
std::string wordFor(llvm::StringRef Key, Api Owner);

/// What to do instead of giving device memory to a function that follows pointers on the host.
std::string adviceFor(llvm::StringRef Function, Api Owner);

/// Whether a model lists the name under that key of its `roles`.
bool hasRole(llvm::StringRef Role, llvm::StringRef Name);

/// The value of a library's constant, for code that is read without its header.
std::optional<int64_t> constantNamed(llvm::StringRef Name);

} // namespace memspace::model

#endif // MEMSPACE_MODEL_NAMES_H
