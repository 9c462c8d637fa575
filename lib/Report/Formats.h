// The forms in which a report is written. docs/reference/formats.md describes each.

#ifndef MEMSPACE_REPORT_FORMATS_H
#define MEMSPACE_REPORT_FORMATS_H

#include "Finding/SourceFiles.h"
#include "Report/Report.h"
#include "llvm/Support/raw_ostream.h"

namespace memspace::report {

using Writer = void (*)(llvm::raw_ostream &, const Report &, SourceFiles &);

/// In colour if the stream is a terminal that wants it.
void writeText(llvm::raw_ostream &OS, const Report &Result, SourceFiles &Sources);
void writeJson(llvm::raw_ostream &OS, const Report &Result, SourceFiles &Sources);
void writeSarif(llvm::raw_ostream &OS, const Report &Result, SourceFiles &Sources);
void writeHtml(llvm::raw_ostream &OS, const Report &Result, SourceFiles &Sources);
void writeGitHub(llvm::raw_ostream &OS, const Report &Result, SourceFiles &Sources);
void writeGitLab(llvm::raw_ostream &OS, const Report &Result, SourceFiles &Sources);

} // namespace memspace::report

#endif // MEMSPACE_REPORT_FORMATS_H
