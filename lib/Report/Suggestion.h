// The words for a suggested edit that all formats share.

#ifndef MEMSPACE_REPORT_SUGGESTION_H
#define MEMSPACE_REPORT_SUGGESTION_H

#include "Finding/Finding.h"

namespace memspace::report {

/// One of F's suggestions, with the reason why it is no fix.
inline std::string describeSuggestion(const Finding &F, const Edit &Change) {
  return "suggestion: replace '" + Change.Original + "' with '" + Change.Replacement +
         "'; --fix does not apply it: " + F.WhyNotFixed;
}

} // namespace memspace::report

#endif // MEMSPACE_REPORT_SUGGESTION_H
