// The storage of vectors and their kin, which no call with a model allocates.

#ifndef MEMSPACE_ENGINE_EXEC_CONTAINERS_H
#define MEMSPACE_ENGINE_EXEC_CONTAINERS_H

#include "Model/Names.h"

namespace memspace::engine {

/// What messages name as its allocator.
inline llvm::StringRef containerAllocator(model::Space Kind) {
  static const std::string OnDevice = model::wordFor("device-container", model::Api::Library);
  return Kind == model::Space::Device ? llvm::StringRef(OnDevice) : "a standard container";
}

} // namespace memspace::engine

#endif // MEMSPACE_ENGINE_EXEC_CONTAINERS_H
