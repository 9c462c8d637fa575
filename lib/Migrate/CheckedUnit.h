// Parses a translation unit as a plan would leave it, and finds the groups that break it.

#ifndef MEMSPACE_MIGRATE_CHECKEDUNIT_H
#define MEMSPACE_MIGRATE_CHECKEDUNIT_H

#include "Migrate/Collect.h"
#include "Migrate/Planner.h"

namespace memspace::migrate {

/// A unit that was analysed in full.
class CheckedUnit {
public:
  /// Read is what Reader found in Source, which goes into Found.
  CheckedUnit(project::Unit Source, const UnitFacts &Read, const UnitReader &Reader, Facts &Found);

  const project::Unit &source() const { return Source; }
  const std::set<FileId> &files() const { return Files; }
  /// From now on, parses no header ahead of its turn, though that is slower.
  void keepHeaderOrder();

  /// The first error that Plan adds, if it adds one. Different units may be asked at once.
  std::optional<std::string> firstError(const EditPlan &Plan);
  /// Leaves raw what causes Error, which firstError gave for the plan that Types makes.
  void blame(llvm::StringRef Error, Typing &Types);

private:
  void bisect(llvm::ArrayRef<SlotId> Groups, size_t Suspects, Typing &Types);

  project::Unit Source;
  const UnitReader &Reader;
  Facts &Found;
  std::set<FileId> Files;
  size_t OldErrors;
  llvm::StringMap<std::string> Verified; ///< The last rewrite of its files that had no new error.
};

} // namespace memspace::migrate

#endif // MEMSPACE_MIGRATE_CHECKEDUNIT_H
