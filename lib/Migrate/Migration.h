// Rewrites a project from raw pointers to the library's typed ones.

#ifndef MEMSPACE_MIGRATE_MIGRATION_H
#define MEMSPACE_MIGRATE_MIGRATION_H

#include "Finding/AuditResult.h"
#include "Migrate/Declared.h"
#include "Migrate/Tally.h"
#include "Rewrite/FileChange.h"
#include "Workspace/Options.h"
#include "llvm/Support/Error.h"
#include <functional>

namespace memspace::migrate {

struct MigrationOptions {
  /// Only files in its Paths are rewritten.
  project::ProjectOptions Project;
  std::vector<DeclaredSpace> Spaces;
  unsigned Jobs = 0;          ///< Zero means one for each core.
  std::string CacheDirectory; ///< Empty means no cache.
  /// Called from any thread, with a stage's count of files, their total, and the one that ended.
  std::function<void(size_t, size_t, llvm::StringRef)> OnProgress;
};

struct Migration {
  std::vector<rewrite::FileChange> Changes; ///< By path. Together they keep every unit's meaning.
  std::vector<Note> Leftovers; ///< What stays raw and why, by place. A whole file has line 0.
  unsigned Allocations = 0;    ///< The calls in the paths that allocate GPU memory.
  unsigned Typed = 0;          ///< Those among them that are typed afterwards,
  unsigned TypedBefore = 0;    ///< and those that already were.
  Tally Checked;
  std::vector<Note> Unwrappings; ///< Each get() that is added and why, by place.
  std::vector<Note> Adoptions;   ///< Each raw pointer that is given a type and why, by place.
};

/// Audit is that of the same project, with its open findings alone. Nothing is written.
llvm::Expected<Migration> planMigration(const MigrationOptions &Options, const AuditResult &Audit);

} // namespace memspace::migrate

#endif // MEMSPACE_MIGRATE_MIGRATION_H
