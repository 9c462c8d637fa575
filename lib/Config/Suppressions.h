// The comments with which clang-tidy's users silence a finding.

#ifndef MEMSPACE_CONFIG_SUPPRESSIONS_H
#define MEMSPACE_CONFIG_SUPPRESSIONS_H

#include "Config/Globs.h"
#include "Finding/SourceFiles.h"
#include <map>

namespace memspace::report {

/// The suppressing comments of one file: for their own line, the next line, or a block.
class Suppressions {
public:
  explicit Suppressions(const SourceFile &Source);

  /// With MustName, only a comment that names memspace counts.
  bool covers(const Location &Where, llvm::StringRef Check, bool MustName = false);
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
  /// By check and MustName: where each range begins, and the furthest end up to that one.
  std::map<std::pair<std::string, bool>, std::map<size_t, size_t>> Reaches;
};

/// Applies the comments of all files to faults, which it must be given in order.
class CommentFilter {
public:
  explicit CommentFilter(SourceFiles &Sources) : Sources(Sources) {}

  /// A comment in an allocation or release wrapper covers one of its callers. The faults of the
  /// others are made to blame their calls, where each can have a comment of its own.
  bool suppresses(Finding &Fault);
  /// The block comments that lack their partner.
  std::vector<Location> unmatched() const;

private:
  bool covers(const Location &Where, llvm::ArrayRef<Location> Macros, llvm::StringRef Check,
              bool MustName);

  SourceFiles &Sources;
  std::map<std::string, Suppressions> ByFile;
  std::map<std::pair<Location, std::string>, Location> CoveredCalls;
};

} // namespace memspace::report

#endif // MEMSPACE_CONFIG_SUPPRESSIONS_H
