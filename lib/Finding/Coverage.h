// How much of the audited text was seen.

#ifndef MEMSPACE_FINDING_COVERAGE_H
#define MEMSPACE_FINDING_COVERAGE_H

#include "Finding/Finding.h"
#include "Model/Operations.h"

namespace memspace {

enum class Coverage : uint8_t { Full, Partial, Failed };

/// Ordered from the least known to the most.
enum class OperationState : uint8_t {
  NotAnalysed, ///< A gap stands at its place.
  Unresolved,  ///< It was analysed, but a pointer comes from outside or was lost.
  Checked,     ///< It was analysed, and its pointers' spaces were known.
};

enum class GapCause : uint8_t {
  Error,           ///< The code does not compile here, or its flags are incomplete.
  SwitchedOff,     ///< The preprocessor skips it.
  UnusedTemplate,  ///< Nothing instantiates it.
  SkippedFunction, ///< Its function uses what the analyser cannot follow.
  NotRead,         ///< The database or the reader leaves its file out.
  Limit,           ///< A cap or a budget cut the analysis short.
};

/// An allocation, release, copy, launch or library call on GPU memory, in the audited text.
struct Operation {
  Location Where;
  OperationKind Kind = OperationKind::LibraryCall;
  std::string Callee;        ///< The call or the kernel, as in `cudaFree`.
  std::string Function = {}; ///< The function around it, if that is known.
  OperationState State = OperationState::NotAnalysed;
  std::string Reason = {};          ///< Why it is not checked, as a phrase.
  GapCause Cause = GapCause::Error; ///< If it was not analysed.

  template <typename Archive>
  friend void transfer(Archive &Bytes, Operation &Value) {
    auto &[Where, Kind, Callee, Function, State, Reason, Cause] = Value;
    Bytes(Where, Kind, Callee, Function, State, Reason, Cause);
  }
};

/// Something that was not analysed: one operation, or else a function or a file as a whole.
struct Gap {
  Location Where; ///< Line zero stands for the whole file.
  GapCause Cause = GapCause::Error;
  std::string Callee;   ///< Empty unless it is one call.
  std::string Function; ///< Empty if it is not known.
  std::string Reason;   ///< A phrase. It may hold line numbers, so it does not identify the gap.

  template <typename Archive>
  friend void transfer(Archive &Bytes, Gap &Value) {
    auto &[Where, Cause, Callee, Function, Reason] = Value;
    Bytes(Where, Cause, Callee, Function, Reason);
  }
};

struct OperationCounts {
  size_t Checked = 0, Unresolved = 0, NotAnalysed = 0;

  size_t total() const { return Checked + Unresolved + NotAnalysed; }
  void add(OperationState State) {
    if (State == OperationState::Checked)
      ++Checked;
    else
      ++(State == OperationState::Unresolved ? Unresolved : NotAnalysed);
  }
};

/// A source file, or a header that holds an operation. One with a gap is not Full.
struct FileResult {
  std::string Path; ///< An absolute path.
  Coverage Status = Coverage::Failed;
  /// The causes of its gaps, each once, and errors that stopped no operation.
  std::vector<std::string> Reasons;
  OperationCounts Operations = {};
  bool IsIncluded = false; ///< It was read only as a header of other files.
};

constexpr const char *nameOf(OperationKind Kind) {
  constexpr const char *Names[] = {"allocation", "release", "copy", "launch", "library-call"};
  return Names[static_cast<unsigned>(Kind)];
}

constexpr const char *nameOf(OperationState State) {
  constexpr const char *Names[] = {"not-analysed", "unresolved", "checked"};
  return Names[static_cast<unsigned>(State)];
}

/// Baselines hold these names.
constexpr const char *nameOf(GapCause Cause) {
  constexpr const char *Names[] = {
      "error", "switched-off", "unused-template", "skipped-function", "not-read", "limit"};
  return Names[static_cast<unsigned>(Cause)];
}

} // namespace memspace

#endif // MEMSPACE_FINDING_COVERAGE_H
