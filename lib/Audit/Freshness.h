// Tells whether a cached result still holds, in whichever checkout it was made.

#ifndef MEMSPACE_AUDIT_FRESHNESS_H
#define MEMSPACE_AUDIT_FRESHNESS_H

#include "Parse/SourceFileSystem.h"
#include "Workspace/Workspace.h"

namespace memspace::project {

/// Path as the cache holds it: relative to Base, unless it belongs to the system.
std::string portablePath(const Workspace &Space, llvm::StringRef Path, llvm::StringRef Base);

/// The digest of all that is known to shape a unit's IR before it is parsed.
Digest keyOfUnit(const Workspace &Space, const Unit &Source);

std::string encodeDependencies(const Workspace &Space, const Dependencies &Read,
                               llvm::StringRef Base);

/// Compares dependencies with the disk, reading each file once.
class FreshnessCheck {
public:
  bool holds(llvm::StringRef Encoded, llvm::StringRef Base);

private:
  llvm::StringMap<std::optional<Digest>> Current;
};

} // namespace memspace::project

#endif // MEMSPACE_AUDIT_FRESHNESS_H
