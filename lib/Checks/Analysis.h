// Runs every check on one program.

#ifndef MEMSPACE_CHECKS_ANALYSIS_H
#define MEMSPACE_CHECKS_ANALYSIS_H

#include "Checks/Registry.h"
#include "Finding/AllocationSite.h"
#include "Finding/Coverage.h"
#include "Finding/Explanation.h"
#include "IR/Limits.h"
#include "IR/Module.h"
#include "Model/ApiTable.h"
#include "llvm/ADT/ArrayRef.h"
#include <functional>

namespace memspace {

struct AnalysisOptions {
  /// The configured value of an option for findings in a file, already validated.
  std::function<std::optional<std::string>(llvm::StringRef File, llvm::StringRef Key)> Option;
  /// What the option memspace.Functions declares.
  const model::Declarations *Functions = nullptr;
  /// How many instructions may be interpreted from one entry point.
  uint64_t MaxSteps = limits::StepsPerEntry;
  /// How many entry points run at once. The result is the same for any number.
  unsigned Threads = 1;
  /// A file and a line whose pointers are to be explained.
  std::optional<Location> Explain;
  /// The explanation also dumps each path that comes to a call or a store on that line.
  bool DumpStates = false;
  /// If set, it holds the results of the entry points of an earlier analysis, or nothing, and gets
  /// those of this one. The files must be the same but for their contents, and so must the options.
  std::string *Memo = nullptr;
};

struct AnalysisResult {
  /// Sorted, from all checks: the caller keeps those of the checks that are on.
  std::vector<Finding> Findings;
  std::vector<AllocationSite> Allocations;
  std::vector<Operation> Operations; ///< Those that the IR holds.
  std::vector<Gap> Gaps;             ///< Code that was cut off. An operation has its own cause.
  /// The user's functions that take or give GPU memory, by their last names.
  std::vector<std::string> Wrappers;
  std::vector<PointerFact> Explanation;
};

/// Links the modules and interprets them. Repeatable, and safe to run on several threads with a
/// stack of 8 MiB each.
AnalysisResult analyzeProgram(llvm::ArrayRef<const ir::Module *> Modules,
                              const AnalysisOptions &Options);

} // namespace memspace

#endif // MEMSPACE_CHECKS_ANALYSIS_H
