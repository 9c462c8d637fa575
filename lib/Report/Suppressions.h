// The comments with which clang-tidy's users silence a finding.

#ifndef MEMSPACE_REPORT_SUPPRESSIONS_H
#define MEMSPACE_REPORT_SUPPRESSIONS_H

#include "Finding/SourceFiles.h"
#include "Report/Globs.h"

namespace memspace::report {

/// The suppressing comments of one file: for their own line, the next line, or a block.
class Suppressions {
public:
  explicit Suppressions(const SourceFile &Source);

  bool covers(const Location &Where, llvm::StringRef Check) const;
  /// The lines of block comments that lack their partner, and so suppress nothing.
  llvm::ArrayRef<unsigned> unmatchedLines() const { return Unmatched; }

private:
  struct Range {
    size_t Begin;
    size_t End; ///< Included.
    CheckGlobs Checks;
  };

  void coverLine(unsigned Number, llvm::StringRef Checks);
  void cover(size_t Begin, size_t End, llvm::StringRef Checks);

  const SourceFile &Source;
  std::vector<Range> Ranges;
  std::vector<unsigned> Unmatched;
};

} // namespace memspace::report

#endif // MEMSPACE_REPORT_SUPPRESSIONS_H
