// What `memspace tidy` and the plugin tell each other, where clang-tidy has no means for it.

#ifndef MEMSPACE_TIDY_OUTCOME_H
#define MEMSPACE_TIDY_OUTCOME_H

#include "Finding/Finding.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/raw_ostream.h"

namespace memspace::tidy {

/// Names a file, to which the plugin appends records that each end in a zero byte.
inline constexpr const char *OutcomeVariable = "MEMSPACE_TIDY_OUTCOME";

/// Names a file that lists, with zero bytes between them, the sources whose header filter was
/// written for other checks.
inline constexpr const char *UnfilteredVariable = "MEMSPACE_TIDY_UNFILTERED";

inline bool showsAllHeaders(llvm::StringRef Source) {
  const std::optional<std::string> Path = llvm::sys::Process::GetEnv(UnfilteredVariable);
  if (!Path)
    return false;
  const auto List = llvm::MemoryBuffer::getFile(*Path);
  return List && llvm::is_contained(llvm::split((*List)->getBuffer(), '\0'), Source);
}

inline constexpr llvm::StringLiteral GapRecord = "gap";

/// clang-tidy shows every finding as a warning. Those with this record are no more than that.
inline std::string warningRecord(llvm::StringRef Check, llvm::StringRef Message) {
  return (Check + " " + Message).str();
}

inline void record(llvm::StringRef Record) {
  const std::optional<std::string> Path = llvm::sys::Process::GetEnv(OutcomeVariable);
  if (!Path)
    return;
  std::error_code Failure;
  llvm::raw_fd_ostream OS(*Path, Failure, llvm::sys::fs::OF_Append);
  if (Failure)
    llvm::report_fatal_error("cannot write '" + llvm::Twine(*Path) + "': " + Failure.message(),
                             /*gen_crash_diag=*/false);
  OS << Record << '\0';
}

inline void recordWarning(const Finding &F) { record(warningRecord(F.Check, F.Message)); }
inline void recordGap() { record(GapRecord); }

} // namespace memspace::tidy

#endif // MEMSPACE_TIDY_OUTCOME_H
