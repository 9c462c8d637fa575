// Parses a translation unit as a plan would leave it, and finds the groups that break or change it.

#ifndef MEMSPACE_MIGRATE_CHECKEDUNIT_H
#define MEMSPACE_MIGRATE_CHECKEDUNIT_H

#include "Migrate/Collect.h"
#include "Migrate/Planner.h"

namespace memspace::migrate {

/// A unit that was analysed in full.
class CheckedUnit {
public:
  /// Read is what Reader found in Source, whose facts go into Found. Its meaning is taken.
  CheckedUnit(project::Unit Source, UnitFacts &Read, const UnitReader &Reader, Facts &Found);

  const project::Unit &source() const { return Source; }
  const std::set<FileId> &files() const { return Files; }
  /// From now on, parses no header ahead of its turn, though that is slower.
  void keepHeaderOrder();

  /// The first harm that Plan does, as in "not compile: ...". Different units may be asked at once.
  std::optional<std::string> firstHarm(const EditPlan &Plan);
  /// Leaves raw what causes Harm, which firstHarm gave for the plan that Types makes.
  void blame(llvm::StringRef Harm, Typing &Types);

private:
  void bisect(llvm::ArrayRef<SlotId> Groups, size_t Suspects, Typing &Types);

  project::Unit Source;
  const UnitReader &Reader;
  Facts &Found;
  std::set<FileId> Files;
  size_t OldErrors;
  Semantics Original;
  llvm::StringMap<std::string> Verified; ///< The last rewrite of its files that did no harm.
};

} // namespace memspace::migrate

#endif // MEMSPACE_MIGRATE_CHECKEDUNIT_H
