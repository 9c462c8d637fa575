// What a name alone tells of a call, for code that has no declarations.

#ifndef MEMSPACE_CENSUS_NAMES_H
#define MEMSPACE_CENSUS_NAMES_H

#include "Model/ApiTable.h"

namespace memspace::census {

/// Unknown for a macro, and for what is no allocator.
inline model::Space spaceAllocatedBy(llvm::StringRef Name) {
  if (const std::optional<model::CallModel> Model = model::lookUpName(Name))
    if (const model::Effect *Allocation = Model->find(model::Verb::Allocate))
      return Allocation->Space;
  return model::Space::Unknown;
}

/// Without its namespaces and classes.
inline llvm::StringRef lastName(llvm::StringRef Name) {
  return Name.substr(Name.rfind(':') + 1).ltrim();
}

} // namespace memspace::census

#endif // MEMSPACE_CENSUS_NAMES_H
