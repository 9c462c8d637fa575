// Tells which of a program's GPU operations were checked, and what the engine left out.

#ifndef MEMSPACE_CHECKS_ACCOUNTING_H
#define MEMSPACE_CHECKS_ACCOUNTING_H

#include "Checks/Analysis.h"
#include "Engine/Explorer.h"
#include <set>

namespace memspace::checks {

/// Fills in the Operations, Gaps and Wrappers of a result that has its findings. At the places in
/// Withheld a check saw a fault on some path, and could not be sure of it.
void account(engine::Program &Linked, const engine::Explorer &Search,
             const std::set<Location> &Withheld, AnalysisResult &Result);

} // namespace memspace::checks

#endif // MEMSPACE_CHECKS_ACCOUNTING_H
