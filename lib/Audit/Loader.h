// Gets the IR of a workspace's units, from the cache or by parsing in worker processes.

#ifndef MEMSPACE_AUDIT_LOADER_H
#define MEMSPACE_AUDIT_LOADER_H

#include "Audit/Audit.h"
#include "Audit/Cache.h"
#include "Audit/LowerUnit.h"
#include "Audit/Programs.h"
#include "Workspace/Workspace.h"

namespace memspace::project {

struct LoadedUnit {
  Coverage Status = Coverage::Failed;
  std::vector<std::string> Reasons;
  census::Survey Seen;            ///< Its paths are relative to the unit's folder.
  Reading How = Reading::AsGiven; ///< readAs gives the unit as it parsed best.
  Symbols Links;
  std::vector<std::string> IncludedSources; ///< Relative to the unit's folder.
  std::string PackedModule;                 ///< Empty if it failed, or is a part of another unit.
};

struct LoadedProject {
  /// One for each unit of the workspace. None for those of other shards.
  std::vector<std::optional<LoadedUnit>> Units;
  size_t GivenUnits = 0;         ///< The units after these are variants.
  std::vector<Program> Programs; ///< Of the given units.
  /// For each fragment, the units that it is a part of.
  std::map<size_t, std::vector<size_t>> Includers;
  bool IsShare = false; ///< Only some units were loaded, and none is to be analysed.
  size_t Parsed = 0;
  size_t Cached = 0;
  size_t Precompiled = 0;
};

/// How a variant differs from its unit.
struct Variation {
  std::vector<std::string> Macros; ///< As in CompileFlags. They determine Overlay.
  llvm::StringMap<std::string> Overlay;
};

class ProjectLoader {
public:
  /// Loads the given units. Of Options it uses all but Project, the analysis and where the cache
  /// is.
  ProjectLoader(Workspace &Space, const AuditOptions &Options, Cache &Store);
  ~ProjectLoader();

  const Workspace &workspace() const;
  const LoadedProject &project() const;

  /// Adds a unit to the workspace, unless it has this one, and returns its index.
  size_t addVariant(size_t Given, Variation Changed);
  void loadVariants();

private:
  class Loader;
  std::unique_ptr<Loader> Own;
};

llvm::Expected<ir::Module> unpackModule(const Unit &Source, const LoadedUnit &Loaded);

} // namespace memspace::project

#endif // MEMSPACE_AUDIT_LOADER_H
