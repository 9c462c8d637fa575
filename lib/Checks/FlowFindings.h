// The findings that need no path: a member that is allocated and never released, and a parameter
// that is used as device memory and released as host memory.

#ifndef MEMSPACE_CHECKS_FLOWFINDINGS_H
#define MEMSPACE_CHECKS_FLOWFINDINGS_H

#include "Finding/Finding.h"
#include "Flow/Inference.h"

namespace memspace::checks {

/// Adds those that no path has shown yet, and sorts all the findings.
void addFlowFindings(const link::Program &Linked, const flow::Inference &Inferred,
                     std::vector<Finding> &Findings);

} // namespace memspace::checks

#endif // MEMSPACE_CHECKS_FLOWFINDINGS_H
