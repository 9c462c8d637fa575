// Counts the pointers that launches, copies and releases are given, and those that are checked.

#ifndef MEMSPACE_MIGRATE_TALLY_H
#define MEMSPACE_MIGRATE_TALLY_H

#include "Finding/Coverage.h"
#include "Migrate/Planner.h"

namespace memspace::migrate {

struct Share {
  unsigned Checked = 0, Total = 0;

  void add(bool IsChecked) {
    Checked += IsChecked;
    ++Total;
  }
};

struct Tally {
  Share LaunchArguments, CopyArguments, ReleaseArguments;
  Share Launches; ///< Those that are given a pointer. One is checked if all its pointers are.
  std::vector<Location> Unchecked; ///< The launches that are not.
};

/// Audited lists the operations in the text. One that no AST shows counts as one raw pointer.
Tally tally(const Facts &Found, const Typing &Types, llvm::ArrayRef<Crossing> Crossings,
            llvm::ArrayRef<Operation> Audited, llvm::function_ref<bool(llvm::StringRef)> IsInScope);

} // namespace memspace::migrate

#endif // MEMSPACE_MIGRATE_TALLY_H
