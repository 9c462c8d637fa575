// Finds the GPU operations in text that no parse has read.

#ifndef MEMSPACE_CENSUS_UNREADTEXT_H
#define MEMSPACE_CENSUS_UNREADTEXT_H

#include "Census/Survey.h"
#include "Census/TextScan.h"
#include "llvm/ADT/StringSet.h"
#include <map>

namespace memspace::census {

struct UnreadCalls {
  std::vector<Operation> Operations;
  std::vector<Gap> WrapperCalls; ///< Of the user's functions that take or give GPU memory.
};

class UnreadText {
public:
  /// A line of the file is switched off if every pass has skipped it.
  void addPass(const Inclusion &Pass) { Files[Pass.File].Passes.push_back(Pass.Skipped); }
  /// The file counts as a whole, unless some parse has read it. The first reason stays.
  void addFile(llvm::StringRef Path, GapCause Cause, llvm::StringRef Reason);

  /// What depends only on macros that the user has undefined is off on purpose, and does not count.
  void addUndefinedMacro(llvm::StringRef Name) { Undefined.insert(Name); }

  /// IsAudited says in which files to look. Macros count from all of them.
  UnreadCalls find(ScannedFiles &Texts, llvm::ArrayRef<std::string> Wrappers,
                   llvm::function_ref<bool(llvm::StringRef Path)> IsAudited) const;

private:
  struct File {
    std::vector<std::vector<SkippedRange>> Passes;
    GapCause Cause = GapCause::NotRead;
    std::string Reason;
  };
  std::map<std::string, File> Files;
  llvm::StringSet<> Undefined;
};

} // namespace memspace::census

#endif // MEMSPACE_CENSUS_UNREADTEXT_H
