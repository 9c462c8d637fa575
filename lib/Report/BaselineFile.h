// The text of a baseline.

#ifndef MEMSPACE_REPORT_BASELINEFILE_H
#define MEMSPACE_REPORT_BASELINEFILE_H

#include "Report/Report.h"
#include "llvm/Support/Error.h"

namespace memspace::report {

inline constexpr int BaselineVersion = 1;

/// Sorted JSON with one line for each entry. Any line can be added or removed without touching
/// another, so two branches' changes merge.
std::string printBaseline(std::vector<BaselineEntry> Entries);

/// Gives each entry once, sorted. An error is a phrase that follows the file's name.
llvm::Expected<std::vector<BaselineEntry>> parseBaseline(llvm::StringRef Bytes);

llvm::Expected<std::vector<BaselineEntry>> readBaseline(llvm::StringRef Path);

} // namespace memspace::report

#endif // MEMSPACE_REPORT_BASELINEFILE_H
