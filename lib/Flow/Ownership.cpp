#include "Flow/Ownership.h"

namespace memspace::flow {

using link::Routine;

static Term valueOfField(size_t Id) { return {Term::Field, 1, false, static_cast<uint32_t>(Id)}; }

static const Source *gpuSourceOf(const Graph &Flows, Term Value) {
  if (Value.Root != Term::Block || Value.HasOffset)
    return nullptr;
  const Source &Made = Flows.source(Value);
  return Made.Space != model::Space::Host && Made.Family != link::ContainerFamily ? &Made : nullptr;
}

std::vector<ForgottenMember> findForgottenMembers(const Summaries &All) {
  const Graph &Flows = All.Flows;
  const bool HasMain =
      llvm::any_of(All.Linked.Routines, [](const Routine &R) { return R.isMain(); });
  std::vector<ForgottenMember> Found;
  for (const auto &[Id, Name] : llvm::enumerate(Flows.fieldNames())) {
    const auto Destroyers = All.Destroyers.lookup(ownerOf(Name));
    // An object of a program may be one of main's own, whose memory goes with the process.
    const auto IsUnclear = [&](const Routine *Each) {
      return (Each->Traits & link::CallsUnknown) != 0 ||
             (HasMain && Each->HasCallers && Each->has(ir::Function::Destructor));
    };
    if (Destroyers.empty() || llvm::any_of(Destroyers, IsUnclear) ||
        Flows.isGivenUp(valueOfField(Id)))
      continue;
    for (const Term Value : Flows.valuesOf(valueOfField(Id)))
      if (const Source *Made = gpuSourceOf(Flows, Value);
          Made && !Made->IsGivenUp && Made->Holders == 1)
        Found.push_back({Name, Made, Destroyers.front()});
  }
  return Found;
}

} // namespace memspace::flow
