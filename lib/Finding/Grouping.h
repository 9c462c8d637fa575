// Shows the faults that have one cause as one finding.

#ifndef MEMSPACE_FINDING_GROUPING_H
#define MEMSPACE_FINDING_GROUPING_H

#include "Finding/Finding.h"

namespace memspace {

/// By place, check and pointer, and then by how the place is reached.
void sortFaults(std::vector<Finding> &Faults);

/// Takes the sorted faults that every filter has let through, so that none hides behind one that is
/// filtered out. Each group is shown as its first fault, with the places of the others as notes.
std::vector<Finding> groupFindings(std::vector<Finding> Faults);

} // namespace memspace

#endif // MEMSPACE_FINDING_GROUPING_H
