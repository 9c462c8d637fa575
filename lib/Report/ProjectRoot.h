// Finds the folder that paths in baselines and reports are relative to.

#ifndef MEMSPACE_REPORT_PROJECTROOT_H
#define MEMSPACE_REPORT_PROJECTROOT_H

#include "Report/Report.h"

namespace memspace::report {

/// The top of the repository that holds the audited paths, which are absolute. Outside a repository
/// it is their common folder, or the folder above that in which the baseline's files are found.
std::string findProjectRoot(llvm::ArrayRef<std::string> Audited, const BaselineContents &Baseline);

/// The folder that an audit with no paths stands for: the working directory if that holds all the
/// files, and otherwise their common folder. Files that a build generates do not count.
std::string impliedFolder(const Report &Result, llvm::StringRef BuildDirectory);

} // namespace memspace::report

#endif // MEMSPACE_REPORT_PROJECTROOT_H
