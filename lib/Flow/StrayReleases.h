// Finds wrong releases of a member that holds host memory in some objects and GPU memory in others,
// and so has no fact.

#ifndef MEMSPACE_FLOW_STRAYRELEASES_H
#define MEMSPACE_FLOW_STRAYRELEASES_H

#include "Flow/Inference.h"
#include "Flow/Summary.h"

namespace memspace::flow {

/// The graph has been solved. A GPU call counts if it suits none of the member's allocations,
/// whichever object it is given.
std::vector<StrayRelease> findStrayReleases(const Summaries &All);

} // namespace memspace::flow

#endif // MEMSPACE_FLOW_STRAYRELEASES_H
