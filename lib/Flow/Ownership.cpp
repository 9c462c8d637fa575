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

/// For each class, the function that ends its objects. Null if part of that is out of sight.
static llvm::StringMap<const Routine *> findDestroyers(const Summaries &All) {
  llvm::DenseMap<const Routine *, const Routine *> EndingCaller;
  for (const Routine *Ending : All.Destroyers)
    for (const ir::Block &Block : Ending->Code->Blocks)
      for (const ir::Instruction &I : Block.Instructions)
        if (const Routine *Callee = All.Linked.calleeOf(*Ending, I))
          EndingCaller.try_emplace(Callee, Ending);
  for (const Routine *Ending : All.Destroyers)
    EndingCaller[Ending] = Ending;

  llvm::StringMap<const Routine *> Destroyers;
  for (const auto &[Field, Releaser] : All.Releasers) {
    const Routine *Ending = EndingCaller.lookup(Releaser);
    const bool HoldsGpuMemory =
        llvm::any_of(All.Flows.valuesOf(valueOfField(Field)),
                     [&](Term Value) { return gpuSourceOf(All.Flows, Value); });
    if (!Ending || !HoldsGpuMemory)
      continue;
    const auto Entry = Destroyers.try_emplace(ownerOf(All.Flows.fieldNames()[Field]), Ending).first;
    if ((Ending->Traits & link::CallsUnknown) != 0)
      Entry->second = nullptr;
  }
  return Destroyers;
}

std::vector<ForgottenMember> findForgottenMembers(const Summaries &All) {
  const Graph &Flows = All.Flows;
  const llvm::StringMap<const Routine *> Destroyers = findDestroyers(All);
  const bool HasMain =
      llvm::any_of(All.Linked.Routines, [](const Routine &R) { return R.isMain(); });
  std::vector<ForgottenMember> Found;
  for (const auto &[Id, Name] : llvm::enumerate(Flows.fieldNames())) {
    const Routine *Destroyer = Destroyers.lookup(ownerOf(Name));
    // In a program the interpreter sees whether the object ends before the process does.
    if (!Destroyer || (HasMain && Destroyer->HasCallers) || Flows.isGivenUp(valueOfField(Id)))
      continue;
    for (const Term Value : Flows.valuesOf(valueOfField(Id)))
      if (const Source *Made = gpuSourceOf(Flows, Value);
          Made && !Made->IsGivenUp && Made->Holders == 1)
        Found.push_back({Name, Made, Destroyer});
  }
  return Found;
}

} // namespace memspace::flow
