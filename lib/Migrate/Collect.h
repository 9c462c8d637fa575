// Gathers the facts of one translation unit.

#ifndef MEMSPACE_MIGRATE_COLLECT_H
#define MEMSPACE_MIGRATE_COLLECT_H

#include "Migrate/Facts.h"
#include "Project/Freshness.h"
#include "Project/SharedPreludes.h"

namespace memspace::migrate {

struct UnitFacts {
  Facts Found;
  std::vector<std::string> Errors; ///< See UnitReader::findErrors.
  bool Parsed = false;             ///< Without any error of Clang's own.
};

/// Its const methods may be called from several threads at once.
class UnitReader {
public:
  /// Precompiles what the units share. That forks, so no thread may have been started.
  UnitReader(const project::Workspace &Space, unsigned Jobs, std::string CacheDirectory);

  UnitFacts collectFacts(const project::Unit &Source) const { return read(Source, nullptr); }
  /// Clang's errors for Source with the files of Overlay replaced, and then the calls that the
  /// library refuses only when code is generated.
  std::vector<std::string> findErrors(const project::Unit &Source,
                                      const llvm::StringMap<std::string> &Overlay) const {
    return read(Source, &Overlay).Errors;
  }

private:
  UnitFacts read(const project::Unit &Source, const llvm::StringMap<std::string> *Overlay) const;

  const project::Toolchain &Tools;
  project::ParseOptions Parsing;
  project::Cache Store;
  project::FreshnessCheck Freshness;
  project::SharedPreludes Preludes;
};

} // namespace memspace::migrate

#endif // MEMSPACE_MIGRATE_COLLECT_H
