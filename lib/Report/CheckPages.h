// The manual's page for each check, built into the program.

#ifndef MEMSPACE_REPORT_CHECKPAGES_H
#define MEMSPACE_REPORT_CHECKPAGES_H

#include "Finding/Catalog.h"
#include <string>

namespace memspace::report {

/// The Markdown of docs/checks/<name>.md, or of the check's summary if it has no page.
std::string checkPage(const CheckInfo &Check);

} // namespace memspace::report

#endif // MEMSPACE_REPORT_CHECKPAGES_H
