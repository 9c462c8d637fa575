// The comments with which clang-tidy's users silence a finding.

#ifndef MEMSPACE_CONFIG_SUPPRESSIONS_H
#define MEMSPACE_CONFIG_SUPPRESSIONS_H

#include "Finding/SourceFiles.h"
#include "llvm/ADT/ArrayRef.h"
#include <map>
#include <memory>

namespace memspace::config {

/// Applies the comments of all files to faults, which it must be given in order.
class CommentFilter {
public:
  explicit CommentFilter(SourceFiles &Sources);
  ~CommentFilter();

  /// A comment in an allocation or release wrapper covers one of its callers. The faults of the
  /// others are made to blame their calls, where each can have a comment of its own.
  bool suppresses(Finding &Fault);
  /// The block comments that lack their partner, and so suppress nothing.
  std::vector<Location> unmatched() const;

private:
  class FileComments;

  /// With MustName, only a comment that names memspace counts.
  bool covers(const Location &Where, llvm::ArrayRef<Location> Macros, llvm::StringRef Check,
              bool MustName);

  SourceFiles &Sources;
  std::map<std::pair<std::string, bool>, std::unique_ptr<FileComments>> ByFileAndMustName;
  std::map<std::pair<Location, std::string>, Location> CoveredCalls;
};

} // namespace memspace::config

#endif // MEMSPACE_CONFIG_SUPPRESSIONS_H
