// What a name alone tells of a call, for code that has no declarations.

#ifndef MEMSPACE_CENSUS_NAMES_H
#define MEMSPACE_CENSUS_NAMES_H

#include "Model/ApiTable.h"
#include "Model/Operations.h"

namespace memspace::census {

inline std::optional<OperationKind> operationNamed(llvm::StringRef Name) {
  const std::optional<model::CallModel> Model = model::lookUpName(Name);
  return Model ? model::operationOf(*Model) : std::nullopt;
}

/// Unknown for a macro, and for what is no allocator.
inline model::Space spaceAllocatedBy(llvm::StringRef Name) {
  if (const std::optional<model::CallModel> Model = model::lookUpName(Name))
    for (const model::Effect &E : Model->Effects)
      if (E.Action == model::Verb::Allocate)
        return E.Space;
  return model::Space::Unknown;
}

/// Without its namespaces and classes.
inline llvm::StringRef lastName(llvm::StringRef Name) {
  return Name.substr(Name.rfind(':') + 1).ltrim();
}

} // namespace memspace::census

#endif // MEMSPACE_CENSUS_NAMES_H
