// `__restrict__` on a typed pointer. It needs no path.

#ifndef MEMSPACE_CHECKS_IGNOREDRESTRICT_H
#define MEMSPACE_CHECKS_IGNOREDRESTRICT_H

#include "Finding/Finding.h"
#include "Link/Program.h"

namespace memspace::checks {

void addIgnoredRestricts(const link::Program &Linked, std::vector<Finding> &Findings);

} // namespace memspace::checks

#endif // MEMSPACE_CHECKS_IGNOREDRESTRICT_H
