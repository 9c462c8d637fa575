// The text of a baseline.

#ifndef MEMSPACE_REPORT_BASELINEFILE_H
#define MEMSPACE_REPORT_BASELINEFILE_H

#include "Report/Report.h"
#include "llvm/Support/Error.h"

namespace memspace::report {

inline constexpr int BaselineVersion = 2;

/// Sorted JSON with one line for each entry. Any line can be added or removed without touching
/// another, so two branches' changes merge.
std::string printBaseline(BaselineContents Contents);

/// Reads any version up to this one, and gives each entry once, sorted. An error is a phrase that
/// follows the file's name.
llvm::Expected<BaselineContents> parseBaseline(llvm::StringRef Bytes);

llvm::Expected<BaselineContents> readBaseline(llvm::StringRef Path);

} // namespace memspace::report

#endif // MEMSPACE_REPORT_BASELINEFILE_H
