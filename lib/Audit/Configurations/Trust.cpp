#include "Audit/Configurations/Trust.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace memspace::project {

static std::vector<Location> stepsOf(const Finding &F) {
  std::vector<Location> Steps{F.Where, F.Trace.Origin, F.Trace.Call, F.Trace.Loss};
  for (const Note &Each : F.Notes)
    Steps.push_back(Each.Where);
  append_range(Steps, F.Trace.Macros);
  append_range(Steps, F.Trace.CallMacros);
  return Steps;
}

/// Nothing says that a build may have both, or only one, of two options:
///
///     #ifdef USE_MANAGED          #ifdef USE_PINNED
///     cudaMallocManaged(&p, n);   cudaMallocHost(&p, n);
///     #endif                      #endif
///
/// So the options of one step must include those of all the others.
static bool joinsSeparateOptions(ArrayRef<std::set<std::string>> Steps) {
  std::set<std::string> All;
  for (const std::set<std::string> &Each : Steps)
    All.insert(Each.begin(), Each.end());
  return !is_contained(Steps, All);
}

void keepTrusted(AnalysisResult &Result, const Settings &Chosen, const Switches &Project) {
  const auto OptionsAt = [&](const Location &Where) {
    return Project.optionsOf(Project.goalAt(Where));
  };
  const auto IsSwitchedOn = [&](const Location &Where) {
    return any_of(OptionsAt(Where),
                  [&](const std::string &Name) { return Chosen.count(Name) != 0; });
  };
  const std::string Phrase = describe(Chosen);

  std::set<Location> Doubted;
  std::vector<Finding> Kept;
  for (Finding &F : Result.Findings) {
    const std::vector<Location> Steps = stepsOf(F);
    std::vector<std::set<std::string>> Options;
    transform(Steps, std::back_inserter(Options), OptionsAt);
    // Without a step in the new code it is a repeat, or the work of a choice that no build makes.
    auto New = find_if(Steps, IsSwitchedOn);
    if (New == Steps.end() || joinsSeparateOptions(Options)) {
      Doubted.insert(F.Where);
      continue;
    }
    // Unrelated options share a configuration, and would bury the one that matters.
    Settings Own;
    for (const std::set<std::string> &Each : Options)
      copy_if(Chosen, std::inserter(Own, Own.end()),
              [&](const auto &Setting) { return Each.count(Setting.first) != 0; });
    F.Message += " (if " + describe(Own) + ")";
    F.Notes.push_back({*New, "this is compiled if " + describe(Own) +
                                 (Own == Chosen ? "" : "; it was analysed as if " + Phrase)});
    if (!F.Suggestions.empty())
      F.WhyNotFixed = "it was found in a configuration other than the one that was given";
    Kept.push_back(std::move(F));
  }
  Result.Findings = std::move(Kept);

  for (Operation &Each : Result.Operations)
    if (Each.State == OperationState::Checked && Doubted.count(Each.Where) != 0) {
      Each.State = OperationState::Unresolved;
      Each.Reason = "it is wrong if " + Phrase + ", which no build may choose";
    }
  erase_if(Result.Gaps, [&](const Gap &Each) { return !IsSwitchedOn(Each.Where); });
  erase_if(Result.Allocations, [&](const auto &Each) { return !IsSwitchedOn(Each.Where); });
  erase_if(Result.Explanation, [&](const auto &Each) { return !IsSwitchedOn(Each.Where); });
}

} // namespace memspace::project
