// The steps that one entry point may take, and how much care it can still afford.

#ifndef MEMSPACE_ENGINE_EXEC_BUDGET_H
#define MEMSPACE_ENGINE_EXEC_BUDGET_H

#include "IR/Limits.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include <algorithm>

namespace memspace::engine {

class Budget {
public:
  /// The store counts its own work in Steps too.
  Budget(uint64_t &Steps, uint64_t ForEntry)
      : Steps(Steps), Limit(std::min(ForEntry, UINT64_MAX / 4)) {
    Steps = 0;
  }

  void charge(uint64_t More) { Steps += More; }
  uint64_t spent() const { return Steps; }
  uint64_t part(uint64_t Divisor) const { return Limit / Divisor; }
  bool hasUsed(uint64_t Divisor) const {
    const uint64_t Free = std::min(Steps, part(limits::FewerPathsAfter));
    return Free + (Steps - Free) * Thrift > part(Divisor);
  }
  /// Once the entry has begun to save, hasUsed counts each step so many times.
  void beThrifty(uint64_t Times) { Thrift = Times; }
  /// No more calls are entered. The running functions get half as much again to finish.
  bool isExhausted() const { return Steps > Limit; }
  bool mustStop() const { return Steps > std::min({Limit + Limit / 2, TrialEnd, KernelEnd}); }
  limits::Paths pathLimits() const;

  enum class Outcome : uint8_t {
    Finished,
    TooLong,
    Crowded, ///< It was stopped early, for the sake of a trial around it.
  };
  /// Stops Run after that many steps, unless it calls `commit` first.
  Outcome trial(uint64_t Allowed, llvm::function_ref<void()> Run);
  /// Lifts the limits of all running trials, unless one has already dropped its paths.
  void commit() { TrialEnd = Steps <= TrialEnd ? UINT64_MAX : TrialEnd; }
  /// Whether Run ended within the steps of one launch.
  bool forKernel(llvm::function_ref<void()> Run);

private:
  uint64_t &Steps;
  const uint64_t Limit;
  uint64_t Thrift = 1;
  uint64_t TrialEnd = UINT64_MAX, KernelEnd = UINT64_MAX;
};

} // namespace memspace::engine

#endif // MEMSPACE_ENGINE_EXEC_BUDGET_H
