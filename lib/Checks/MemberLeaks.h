// Leaks that need no path: a member that its class allocates and never releases.

#ifndef MEMSPACE_CHECKS_MEMBERLEAKS_H
#define MEMSPACE_CHECKS_MEMBERLEAKS_H

#include "Finding/Finding.h"
#include "Flow/Inference.h"

namespace memspace::checks {

/// Adds those whose allocations have no leak among the findings yet, and sorts them all.
void addMemberLeaks(const flow::Inference &Inferred, std::vector<Finding> &Findings);

} // namespace memspace::checks

#endif // MEMSPACE_CHECKS_MEMBERLEAKS_H
