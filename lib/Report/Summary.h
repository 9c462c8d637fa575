// What an audit tells the person who ran it, whatever the format of its report.

#ifndef MEMSPACE_REPORT_SUMMARY_H
#define MEMSPACE_REPORT_SUMMARY_H

#include "Report/Report.h"
#include "Rewrite/Fixes.h"
#include "llvm/Support/raw_ostream.h"

namespace memspace::report {

/// "1 file", "2 files". Plural is needed where adding an `s` is wrong.
std::string counted(size_t Count, llvm::StringRef Singular, llvm::StringRef Plural = "");

/// Prints `memspace: <Message>` as one printable line.
void printRemark(llvm::raw_ostream &OS, const llvm::Twine &Message);

/// The remarks, each file's operations, the open gaps with their remedies, and the fixed entries of
/// the baseline. Long lists are cut short unless Verbose.
void printDetails(llvm::raw_ostream &OS, const Report &Result, bool Verbose);

/// For a run whose open gaps give it status 2: says so, and how to accept them.
void printGapStatus(llvm::raw_ostream &OS, const Report &Result);

/// Two lines: the GPU operations by state, and then how many findings, what was hidden, and how
/// many files were analysed.
void printTotals(llvm::raw_ostream &OS, const Report &Result);

/// "3 files: 2 full, 1 partial, 0 failed".
std::string describeCoverage(const Report &Result, llvm::StringRef Verb = "analysed");

/// What --write-baseline did with the present findings and with the old entries.
void printBaselineUpdate(llvm::raw_ostream &OS, llvm::StringRef Path, size_t Present,
                         const BaselineOutcome &Old);

void printFixes(llvm::raw_ostream &OS, const rewrite::FixOutcome &Outcome,
                llvm::StringRef WorkingDirectory);

} // namespace memspace::report

#endif // MEMSPACE_REPORT_SUMMARY_H
