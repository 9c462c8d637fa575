// Summarises functions bottom-up, when they are first asked for.

#ifndef MEMSPACE_ENGINE_SUMMARY_SUMMARIES_H
#define MEMSPACE_ENGINE_SUMMARY_SUMMARIES_H

#include "Engine/Summary/Summary.h"
#include <mutex>

namespace memspace::engine {

class Summaries {
public:
  explicit Summaries(link::Program &Linked) : Linked(Linked), All(Linked.Routines.size()) {}

  /// For a function with a body. Any thread may ask, and the answer is the same whoever asks first.
  const Summary &of(const Routine &Function);

private:
  void solve(llvm::ArrayRef<const Routine *> Cycle);

  link::Program &Linked;
  std::mutex Busy;
  std::vector<std::unique_ptr<Summary>> All;
};

} // namespace memspace::engine

#endif // MEMSPACE_ENGINE_SUMMARY_SUMMARIES_H
