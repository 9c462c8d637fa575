// Finds the members and globals that hold GPU memory and that nothing releases, though their object
// ends or their siblings are released.

#ifndef MEMSPACE_FLOW_OWNERSHIP_H
#define MEMSPACE_FLOW_OWNERSHIP_H

#include "Flow/Inference.h"
#include "Flow/Summary.h"

namespace memspace::flow {

/// The graph has been solved. A member counts only if its whole life is in sight: no copy of its
/// pointer reaches a release or unknown code, and its destroyer calls nothing unknown.
std::vector<ForgottenMember> findForgottenMembers(const Summaries &All);

} // namespace memspace::flow

#endif // MEMSPACE_FLOW_OWNERSHIP_H
