// Says what is known of the pointers on one line, and where the others were lost.

#ifndef MEMSPACE_CHECKS_EXPLANATION_H
#define MEMSPACE_CHECKS_EXPLANATION_H

#include "Engine/Exec/Probe.h"
#include "Finding/Explanation.h"
#include "llvm/ADT/StringSet.h"

namespace memspace::checks {

/// A phrase that follows a pointer's name, as in "comes from the caller of 'f'", and its place.
Note describe(const engine::Source &LostAt);

class Explainer : public engine::Probe {
public:
  Explainer(Location Line, bool DumpsStates) : Line(std::move(Line)), DumpsStates(DumpsStates) {}

  bool watches(const engine::Routine &In, const ir::Instruction &I) const override;
  void onPath(const engine::Event &At) override;
  void onPointer(const engine::Event &At, const engine::Subject &Target,
                 const engine::Source &LostAt) override;
  std::vector<PointerFact> finish() { return std::move(Facts); }

private:
  const Location Line;
  const bool DumpsStates;
  std::vector<PointerFact> Facts;
  llvm::StringSet<> Told;
};

} // namespace memspace::checks

#endif // MEMSPACE_CHECKS_EXPLANATION_H
