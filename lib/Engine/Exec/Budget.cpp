#include "Engine/Exec/Budget.h"
#include "llvm/Support/SaveAndRestore.h"

namespace memspace::engine {

limits::Paths Budget::pathLimits() const {
  if (KernelEnd != UINT64_MAX)
    return limits::KernelPaths;
  if (hasUsed(limits::FewestPathsAfter))
    return limits::FewestPaths;
  return hasUsed(limits::FewerPathsAfter) ? limits::FewerPaths : limits::MostPaths;
}

Budget::Outcome Budget::trial(uint64_t Allowed, llvm::function_ref<void()> Run) {
  const uint64_t Outer = TrialEnd;
  // A nested trial leaves its caller some steps to finish with.
  const uint64_t Granted = std::min(Allowed, Outer > Steps ? (Outer - Steps) / 4 * 3 : 0);
  TrialEnd = Steps + Granted;
  Run();
  const bool Finished = Steps <= TrialEnd;
  if (TrialEnd != UINT64_MAX)
    TrialEnd = Outer;
  if (Finished)
    return Outcome::Finished;
  return Granted == Allowed ? Outcome::TooLong : Outcome::Crowded;
}

bool Budget::forKernel(llvm::function_ref<void()> Run) {
  const llvm::SaveAndRestore End(KernelEnd, Steps + limits::StepsPerKernel);
  Run();
  return Steps <= KernelEnd;
}

} // namespace memspace::engine
