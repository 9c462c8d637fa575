// Gathers the facts of one translation unit.

#ifndef MEMSPACE_MIGRATE_COLLECT_H
#define MEMSPACE_MIGRATE_COLLECT_H

#include "Audit/Freshness.h"
#include "Audit/SharedPreludes.h"
#include "IR/Module.h"
#include "Migrate/Semantics.h"

namespace memspace::migrate {

struct UnitFacts {
  Facts Found;
  Semantics Meaning;
  ir::Module Lowered; ///< Of the text as it is.
  /// Clang's, and then the calls that the library refuses only when code is generated.
  std::vector<std::string> Errors;
  bool Parsed = false;            ///< Without any error that is not excused.
  bool MayParseOtherwise = false; ///< It has errors, though no header is missing.
};

/// Its const methods may be called from several threads at once.
class UnitReader {
public:
  /// Precompiles what the units share. That forks, so no thread may have been started.
  UnitReader(const project::Workspace &Space, unsigned Jobs, std::string CacheDirectory);

  UnitFacts collectFacts(const project::Unit &Source) const {
    return read(Source, nullptr, nullptr);
  }
  /// The errors and the meaning of Source with the files of Overlay replaced, as Plan made them.
  UnitFacts readRewritten(const project::Unit &Source, const llvm::StringMap<std::string> &Overlay,
                          const EditPlan &Plan) const {
    return read(Source, &Overlay, &Plan);
  }

private:
  UnitFacts read(const project::Unit &Source, const llvm::StringMap<std::string> *Overlay,
                 const EditPlan *Plan) const;

  const project::Toolchain &Tools;
  project::ParseOptions Parsing;
  project::Cache Store;
  project::FreshnessCheck Freshness;
  project::SharedPreludes Preludes;
};

} // namespace memspace::migrate

#endif // MEMSPACE_MIGRATE_COLLECT_H
